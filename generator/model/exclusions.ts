// Which operations server.yaml leaves out without naming them: by a pattern, by a tag, or by `unlisted: exclude`.
import { type At, suggestion } from '../at.js';
import type { Overrides } from '../overrides/load.js';
import { listOf, type RawOperation, textIn } from './spec-reader.js';

const TAG = /^tag:\s*(.*)$/is;

/** `get  /pets` and `GET /pets` are one route. */
export function normalName(name: string): string {
  return name.trim().replace(/^([\w*]+)\s+(?=[/*])/, (_, method: string) => `${method.toUpperCase()} `);
}

export function isPattern(key: string): boolean {
  return key.includes('*') || TAG.test(key.trim());
}

/** Only `*` is special: a glob library would take the braces of `/pets/{id}` for alternatives. */
function matcherOf(glob: string): (name: string) => boolean {
  const pieces = glob.split(/\*+/).map((piece) => piece.replace(/[\\^$.+?()[\]{}|]/g, '\\$&'));
  const pattern = new RegExp(`^${pieces.join('.*')}$`, 's');
  return (name) => pattern.test(name);
}

function tagsOf({ value }: RawOperation): string[] {
  return listOf(value.tags).flatMap((tag) => textIn(tag) ?? []);
}

function namesOf({ id, operationId = id, method, path }: RawOperation): string[] {
  return [id, operationId, `${method} ${path}`, path];
}

/** The operations that a key of `exclude` covers. To cover none is an error. */
export function matchesOf(key: string, operations: RawOperation[], at: At): RawOperation[] {
  const [, tag] = TAG.exec(key.trim()) ?? [];
  const matches = matcherOf(tag ?? normalName(key));
  const found = operations.filter((one) => (tag === undefined ? namesOf(one) : tagsOf(one)).some(matches));
  if (found.length > 0) return found;
  at.error(
    'unmatched-exclusion',
    tag === undefined
      ? `No operation matches ${JSON.stringify(key)}.`
      : `No operation has the tag ${JSON.stringify(tag)}.`,
    tag === undefined
      ? 'Correct it, or remove it. It must match a whole id, path or "METHOD /path", in the same letter case.'
      : suggestion(tag, operations.flatMap(tagsOf)),
    { topic: 'stale-exclusion', name: key },
  );
  return [];
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/**
 * Every text by which an override may be using an operation. It is known before any operation is described, so the
 * rest of a large spec costs nothing and warns of nothing. A text that only looks like a name never makes a tool.
 */
export function mentionsIn({ server, operations }: Overrides): string[] {
  const values = [
    { ...server?.value, exclude: undefined },
    ...operations.map(({ value }) => ({ ...value, operation: undefined })),
  ];
  return textsIn(values).map(normalName);
}
