// `URL` and `URLSearchParams` for a script, as shells around Node's. QuickJS has neither, and its extension
// for them does not compile on Node 20.

type UrlRequest =
  | { href: string; base?: string | undefined; set?: [part: string, value: string] }
  | { query: string | [string, string][]; method: string; args: string[] };

const PARTS = [
  'href',
  'origin',
  'protocol',
  'username',
  'password',
  'host',
  'hostname',
  'port',
  'pathname',
  'search',
  'hash',
];
const METHODS = [
  'append',
  'delete',
  'get',
  'getAll',
  'has',
  'set',
  'sort',
  'toString',
  'entries',
  'keys',
  'values',
];

export const URL_MEMBERS = { parts: PARTS, methods: METHODS };

/** Runs outside the sandbox. Gives a URL's parts, or a query's new text and the method's result. */
export function answerAboutUrl(request: UrlRequest): unknown {
  if ('href' in request) {
    const url = URL.parse(request.href, request.base);
    if (url && request.set && PARTS.includes(request.set[0])) Reflect.set(url, ...request.set);
    return url && Object.fromEntries(PARTS.map((part) => [part, Reflect.get(url, part)]));
  }
  const params = new URLSearchParams(request.query);
  const result = METHODS.includes(request.method)
    ? Reflect.get(params, request.method).apply(params, request.args)
    : undefined;
  return {
    query: String(params),
    result: result instanceof Object ? [...(result as Iterable<unknown>)] : result,
  };
}

/** Runs inside the sandbox. It goes there as text, so it uses nothing else of this file. */
export function setUpUrls(host: (request: string) => string, { parts, methods }: typeof URL_MEMBERS): void {
  const ask = <Answer>(request: UrlRequest): Answer => JSON.parse(host(JSON.stringify(request)));
  /** A URL's parts; for a query, the URL that it belongs to, or a stand-alone `search`. */
  const states = new WeakMap<object, Record<string, string>>();
  const stateOf = (object: object): Record<string, string> => states.get(object) ?? {};

  class Query {
    declare entries: () => Iterator<[string, string]>;
    constructor(init: unknown = '') {
      const isText = typeof init !== 'object' || init === null;
      const pairs = isText
        ? []
        : Symbol.iterator in init
          ? [...(init as Iterable<unknown[]>)]
          : Object.entries(init);
      const query = isText
        ? String(init)
        : pairs.map(([name, value]): [string, string] => [String(name), String(value)]);
      states.set(this, { search: ask<{ query: string }>({ query, method: 'toString', args: [] }).query });
    }
    get size(): number {
      return [...this].length;
    }
    forEach(visit: (value: string, name: string) => void): void {
      for (const [name, value] of this) visit(value, name);
    }
    [Symbol.iterator](): Iterator<[string, string]> {
      return this.entries();
    }
  }
  for (const method of methods) {
    Reflect.set(Query.prototype, method, function (this: Query, ...args: unknown[]): unknown {
      const owner = stateOf(this);
      const given = args.filter((value) => value !== undefined).map(String);
      const { query, result } = ask<{ query: string; result: unknown }>({
        query: owner.search ?? '',
        method,
        args: given,
      });
      if (['append', 'delete', 'set', 'sort'].includes(method)) owner.search = query;
      return ['entries', 'keys', 'values'].includes(method) ? (result as unknown[]).values() : result;
    });
  }

  class Address {
    constructor(href: unknown, base?: unknown) {
      const found = ask<Record<string, string> | null>({
        href: String(href),
        base: base === undefined ? base : String(base),
      });
      if (!found) throw new TypeError(`Invalid URL: ${String(href).slice(0, 200)}`);
      states.set(this, found);
    }
    static parse(href: unknown, base?: unknown): Address | null {
      return Address.canParse(href, base) ? new Address(href, base) : null;
    }
    static canParse(href: unknown, base?: unknown): boolean {
      return ask({ href: String(href), base: base === undefined ? base : String(base) }) !== null;
    }
    get searchParams(): Query {
      const query = new Query();
      states.set(query, this as unknown as Record<string, string>);
      return query;
    }
    toString(): string | undefined {
      return stateOf(this).href;
    }
    toJSON(): string | undefined {
      return stateOf(this).href;
    }
  }
  for (const part of parts) {
    Object.defineProperty(Address.prototype, part, {
      get(this: Address): string | undefined {
        return stateOf(this)[part];
      },
      set(this: Address, value: unknown): void {
        const changed =
          part === 'href'
            ? stateOf(new Address(value))
            : ask<Record<string, string>>({ href: String(this), set: [part, String(value)] });
        states.set(this, changed);
      },
    });
  }
  Object.assign(globalThis, { URL: Address, URLSearchParams: Query });
}
