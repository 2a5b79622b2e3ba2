// A script's globals. This runs inside the sandbox, where it goes as text, so it uses no import.
import type { createGuards } from './guards.js';
import type { Page, Request, Response, Source } from './protocol.js';

type Body = () => Promise<unknown>;

interface Vocabulary {
  tools: string[];
  /** The pattern of the arguments that a loop over pages leaves undefined at first. */
  paging: string;
}

/** Defines the script's globals, and gives the function that runs it and writes its return value as JSON. */
export function setUpGuest(
  host: (request: string) => string,
  { tools, paging }: Vocabulary,
  guardsWith: typeof createGuards,
): (body: Body) => Promise<unknown> {
  const { parse, stringify } = JSON;

  const plain = (key: string, value: unknown): unknown => {
    if (value instanceof Promise) throw new TypeError(`${key || 'The value'} is a promise. Await it first.`);
    if (value instanceof Map) return Object.fromEntries(value);
    if (value instanceof Set) return [...value];
    if (value instanceof Error) return value.message;
    return typeof value === 'bigint' ? String(value) : value;
  };
  // JSON would drop these or make them null, and a filter that is left out selects everything.
  const exact = (key: string, value: unknown): unknown => {
    if (value === undefined && !new RegExp(paging, 'i').test(key))
      throw new TypeError(`The argument ${key} is undefined. If it is to be left out, leave out its key.`);
    const isLost = typeof value === 'function' || (typeof value === 'number' && !Number.isFinite(value));
    if (!isLost) return plain(key, value);
    throw new TypeError(
      `The argument ${key} is ${typeof value === 'number' ? value : 'a function'}. Pass an id as you got it.`,
    );
  };

  const ask = (request: Request): unknown => {
    const response: Response = parse(host(stringify(request, 'args' in request ? exact : undefined)));
    if ('error' in response)
      throw Object.assign(new Error(response.error), { name: 'ToolError', kind: response.kind });
    return response.value;
  };
  const call = (kind: 'call' | 'all', name: string, args: unknown): unknown =>
    ask({ kind, name, args, stack: new Error().stack ?? '' });
  const guards = guardsWith((miss) => ask({ kind: 'miss', ...miss }));
  const sourceOf = (name: string, args: unknown): Source => ({
    name,
    fields: Object.hasOwn(Object(args), 'fields') ? String(Object(args).fields ?? '') : undefined,
  });
  const everyItem = (name: string, args: unknown): unknown[] => {
    const items: unknown[] = [];
    for (let page = call('all', name, args) as Page; ; page = ask({ kind: 'more' }) as Page) {
      for (const item of page.items) items.push(item);
      if (page.isLast) return guards.result(items, sourceOf(name, args), page.path);
    }
  };
  /** An unknown name goes to the server too, which knows the nearest. */
  const byName = (run: (name: string, args: unknown) => unknown): object =>
    new Proxy(Object.fromEntries(tools.map((name) => [name, true])), {
      get: (_, name) =>
        typeof name === 'string' && !['then', 'toJSON'].includes(name)
          ? (args: unknown = {}): Promise<unknown> =>
              guards.promise(new Promise((resolve) => resolve(run(name, args))))
          : undefined,
    });
  const log = (...values: unknown[]): void => {
    const texts = values.map((value) =>
      typeof value === 'object' ? stringify(value, plain) : String(value),
    );
    ask({ kind: 'log', text: texts.join(' ') });
  };

  Object.assign(globalThis, {
    tools: byName((name, args) => guards.result(call('call', name, args), sourceOf(name, args), [])),
    all: byName(everyItem),
    describe: (name: unknown) => ask({ kind: 'describe', name: String(name) }),
    console: { log, info: log, warn: log, error: log, debug: log },
  });
  return async (body) => stringify(await body(), plain);
}
