// Real specs write a path in their framework's syntax as often as in OpenAPI's.

export interface PathTemplate {
  /** With plain `{name}` variables and no fragment. It may end in a query. */
  path: string;
  /** The variables of `path`, and whether each may span segments. */
  variables: Map<string, boolean>;
  /** Names from `{?a,b}`, which are ordinary query parameters. */
  optionalQuery: string[];
  /** Names whose value the path's own query gives. */
  fixedQuery: string[];
}

interface Declared {
  path: string[];
  query: string[];
}

const BRACES = /\{((?:[^{}]|\{[^{}]*\})+)\}/g;
/** `{+name}`, `{/name}`, `{name*}`, `{name:[0-9]+}`, `{name=shelves/*}`. */
const DECORATED = /^([+*/.]*)\s*([^:=*+?{}]*[^:=*+?{}\s])\s*([^{}]?|[:=].*)$/s;
/** Express's `:name`, and Flask's `<name>` or `<int:name>`. */
const BRACELESS = /(?<=\/):([\w-]+)|<(?:\w+:)?([\w-]+)>/g;

export function readPathTemplate(written: string, declared: Declared): PathTemplate {
  const optionalQuery: string[] = [];
  const spanning = new Set<string>();
  const plain = written
    .replace(BRACELESS, (whole, a?: string, b?: string) =>
      declared.path.includes(a ?? b ?? '') ? `{${a ?? b}}` : whole,
    )
    .replace(BRACES, (whole, inner: string) => {
      if (/^[?&]/.test(inner)) {
        optionalQuery.push(...(inner.match(/[^?&,*\s]+/g) ?? []));
        return '';
      }
      const [, before = '', bare, after = ''] = DECORATED.exec(inner) ?? [];
      const name = declared.path.includes(inner) ? inner : bare;
      if (name === undefined) return whole;
      if (/[+*]/.test(before) || /^[+*]$|^=.*(?:\/|\*\*)|^:\s*\(?\.[+*]/.test(after)) spanning.add(name);
      return `${name === inner ? '' : before.replace(/[+*]/g, '')}{${name}}`;
    });

  // A fragment is never sent. Specs add one to describe a path twice.
  const [, route = '', query = ''] = /^((?:\{[^{}]+\}|[^?#])*)(?:\?([^#]*))?/.exec(plain) ?? [];
  const pairs = query.split('&').filter((pair) => {
    const [name = '', value = ''] = pair.split('=');
    const repeatsParameter = declared.query.includes(name) && /^(?:\{[^{}]*\})?$/.test(value);
    return pair !== '' && !repeatsParameter;
  });
  const path = route.replace(/^\/?/, '/') + (pairs.length > 0 ? `?${pairs.join('&')}` : '');
  const names = [...path.matchAll(/\{([^{}]+)\}/g)].map(([, name = '']) => name);
  return {
    path,
    variables: new Map(names.map((name) => [name, spanning.has(name)])),
    optionalQuery,
    fixedQuery: pairs.map((pair) => pair.replace(/=.*/s, '')),
  };
}
