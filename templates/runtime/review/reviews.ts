// What the server holds for the views that are open. A change that was made needs none: the journal has it.
import { randomBytes } from 'node:crypto';
import { VIEW_MS } from '../change/approvals.js';
import type { JsonObject } from '../contract.js';
import { stringifyJson } from '../json.js';
import type { Entry } from './rows.js';
import type { Sheet } from './sheet.js';

const MOST = { reviews: 200, chars: 30_000_000 };

export interface Review {
  readonly id: string;
  /** The call that an approval makes again, and its digest. */
  call: { tool: string; args: JsonObject; digest: string };
  /** It was the view that asked, as for an undo, so no model waits for the answer. */
  isOwn: boolean;
  /** Where it stands. */
  sheet: Sheet;
  entries: Entry[];
  /** While it runs. */
  stop?: AbortController | undefined;
}

export class Reviews {
  /** The least recently changed comes first. */
  readonly #held = new Map<string, { review: Review; chars: number; expires: number }>();

  open(call: Review['call'], sheet: Sheet, isOwn: boolean): Review {
    return { id: randomBytes(16).toString('base64url'), call, isOwn, sheet, entries: [] };
  }

  get(id: string): Review | undefined {
    const held = this.#held.get(id);
    return held && (held.expires > Date.now() || held.review.stop) ? held.review : undefined;
  }

  /** The questions about this call that nobody has answered in their view. */
  waitingOn(digest: string): Review[] {
    return [...this.#held.values()].flatMap(({ review }) =>
      review.call.digest === digest && review.sheet.state === 'question' ? review : [],
    );
  }

  /** Gives the sheet with the review's id. */
  update(review: Review, sheet: Sheet, entries: Entry[] = []): Sheet {
    Object.assign(review, { sheet: { ...sheet, review: review.id }, entries });
    const chars = stringifyJson([review.call, sheet, entries]).length;
    this.#held.delete(review.id);
    this.#held.set(review.id, { review, chars, expires: Date.now() + VIEW_MS });
    let total = [...this.#held.values()].reduce((sum, held) => sum + held.chars, 0);
    for (const [id, oldest] of this.#held) {
      const fits = this.#held.size <= MOST.reviews && total <= MOST.chars && oldest.expires > Date.now();
      if (fits || id === review.id) break;
      if (oldest.review.stop) continue;
      this.#held.delete(id);
      total -= oldest.chars;
    }
    return review.sheet;
  }
}
