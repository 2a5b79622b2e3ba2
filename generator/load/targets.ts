import type { Pointer } from '../source.js';
import type { Document, Documents } from './documents.js';
import { childOf, parseRef, refOf, valueAt } from './pointer.js';

/** A position in one of the spec's files. */
export interface Origin {
  document: Document;
  pointer: Pointer;
}

const MAX_HOPS = 50;
const identifiers = new WeakMap<Document, Map<string, Pointer>>();

/** Where a `$ref` written at `from` leads, or undefined if nothing is there. */
export async function findTarget(
  ref: string,
  from: Origin,
  documents: Documents,
  budget = { hops: MAX_HOPS },
): Promise<Origin | undefined> {
  if (budget.hops-- === 0) return undefined;
  const hash = ref.indexOf('#');
  const address = hash < 0 ? ref : ref.slice(0, hash);
  const fragment = hash < 0 ? '#' : ref.slice(hash);
  const identified = address === '' ? undefined : identifiersOf(from.document).get(address);
  const document = identified
    ? from.document
    : await documents.open(address, from.document, () => from.document.locate([...from.pointer, '$ref']));
  if (!document) return undefined;

  const keys = parseRef(fragment);
  if (!keys) {
    const pointer = identifiersOf(document).get(fragment);
    return pointer && { document, pointer };
  }
  const start = identified ?? (address === '' ? enclosingResource(from, keys) : []);
  let at: Origin | undefined = { document, pointer: start };
  for (const key of keys) {
    // The way may lead through another $ref, as when `components.schemas` is kept in its own file.
    while (at && childOf(valueOfOrigin(at), key) === undefined) {
      const onward = refOf(valueOfOrigin(at));
      at = onward === undefined ? undefined : await findTarget(onward, at, documents, budget);
    }
    if (!at) return undefined;
    at = { document: at.document, pointer: [...at.pointer, key] };
  }
  return at;
}

export function valueOfOrigin({ document, pointer }: Origin): unknown {
  return valueAt(document.value, pointer);
}

/** A JSON Schema pasted into a spec still says `#/$defs/x` and means its own `$defs`. */
function enclosingResource({ document, pointer }: Origin, keys: Pointer): Pointer {
  if (keys[0] !== '$defs' && keys[0] !== 'definitions') return [];
  for (let length = 0; length <= pointer.length; length++) {
    const ancestor = pointer.slice(0, length);
    if (valueAt(document.value, [...ancestor, ...keys]) !== undefined) return ancestor;
  }
  return [];
}

/** The schemas that name themselves with `$id` or `$anchor`. */
function identifiersOf(document: Document): Map<string, Pointer> {
  const known = identifiers.get(document);
  if (known) return known;
  const found = new Map<string, Pointer>();
  const pointer: string[] = [];
  const visit = (value: object): void => {
    for (const [key, child] of Object.entries(value)) {
      if (typeof child === 'string' && key === '$id') found.set(child, [...pointer]);
      if (typeof child === 'string' && key === '$anchor') found.set(`#${child}`, [...pointer]);
      if (typeof child !== 'object' || child === null) continue;
      pointer.push(key);
      visit(child);
      pointer.pop();
    }
  };
  visit(Object(document.value));
  identifiers.set(document, found);
  return found;
}
