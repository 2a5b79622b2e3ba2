// What is known of a page beside its JSON. The marks are symbols, so no result or journal holds them.
import { identityOf } from '../json.js';
import type { Surveyor } from '../operation.js';
import type { Answer, ApiRequest } from '../upstream/endpoint.js';

/** Holds a page as the app sent it, on a copy whose items were changed. The next page follows from that. */
export const AS_SENT: unique symbol = Symbol('as sent');
const ONWARD: unique symbol = Symbol('onward');

/** What a survey found to follow a page. */
export interface Onward {
  total?: number | undefined;
  /** The paging parameter's next value. */
  next?: number | string;
  /** Why the rest cannot be reached. */
  stuck?: string;
}

export function onwardOf(reply: unknown): Onward | undefined {
  return Reflect.get(Object(reply), ONWARD);
}

function marked(page: object, marks: object): object {
  return Object.assign(Array.isArray(page) ? Object.assign([], page) : { ...page }, marks);
}

export function withOnward(page: object, onward: Onward): object {
  return marked(page, { [ONWARD]: onward });
}

export function withAsSent(page: unknown, reply: unknown): object {
  return marked(page as object, { [AS_SENT]: reply });
}

export function withMarksOf(reply: unknown, copy: unknown): unknown {
  const marks = Object.getOwnPropertySymbols(Object(reply)).map((mark) => [
    mark,
    Reflect.get(Object(reply), mark),
  ]);
  return marks.length === 0 ? copy : marked(copy as object, Object.fromEntries(marks));
}

/** What the surveys of one context share, so that a page that was looked at is not asked for again. */
export class Surveys {
  readonly #lists = new Map<string, { peeked: Map<string, Answer>; before: Surveyor['before'] }>();

  of(operation: string, ask: (request: ApiRequest) => Promise<Answer>): Surveyor {
    const list = this.#lists.get(operation) ?? { peeked: new Map<string, Answer>(), before: new Map() };
    this.#lists.set(operation, list);
    return {
      before: list.before,
      read: async (request) => list.peeked.get(identityOf(request)) ?? ask(request),
      async peek(request) {
        const answer = await ask(request);
        list.peeked.set(identityOf(request), answer);
        return answer;
      },
    };
  }
}
