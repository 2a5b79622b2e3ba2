import { createHash } from 'node:crypto';
import { SEARCH_TOOLS } from '../../templates/runtime/engine/search-listings.js';

const LONGEST_NAME = 50;
const HASH_LENGTH = 6;
const LONGEST_STEM = LONGEST_NAME - HASH_LENGTH - 1;
/** A client object with one of these would be awaited, or would lose a method of its own. */
const RESERVED_IDS = new Set(['then', 'close', ...Object.getOwnPropertyNames(Object.prototype)]);

interface Nameable {
  operationId: string | undefined;
  method: string;
  path: string;
}

export function singular(noun: string): string {
  return noun.replace(/ies$/, 'y').replace(/(x|ch|sh|ss)es$|([^su])s$/, '$1$2');
}

export function snakeCase(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/([A-Z])([A-Z](?!s(?![a-z]))[a-z])/g, '$1_$2')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean)
    .join('_');
}

function countsOf(names: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

function hashOf({ method, path }: Nameable): string {
  return createHash('sha256').update(`${method} ${path}`).digest('hex').slice(0, HASH_LENGTH);
}

function routeName(method: string, path: string): string {
  return snakeCase(`${method} ${path.replaceAll('{', ' by ')}`);
}

/** A route's end says most, so its inner variables go first, and then its first words. */
function shortRouteName({ method, path }: Nameable): string {
  const [verb, ...words] = routeName(method, path.replace(/\{[^{}]*\}(?=\/.)/g, '')).split('_');
  while (words.length > 1 && [verb, ...words].join('_').length > LONGEST_STEM) words.shift();
  return [verb, ...words].join('_');
}

/**
 * A name depends on its own operation only, unless another wants the same one. Then neither gets it, so
 * that a name never moves from one operation to another.
 */
export function nameOperations<Operation extends Nameable>(
  operations: Operation[],
): (Operation & { id: string; toolName: string; isNameCut: boolean })[] {
  const declared = operations.map(({ operationId = '' }) => snakeCase(operationId));
  const declaredCounts = countsOf(declared);
  const wanted = operations.map(({ method, path }, index) => {
    const name = declared[index] ?? '';
    return name !== '' && declaredCounts.get(name) === 1 ? name : routeName(method, path);
  });
  const wantedCounts = countsOf([...wanted, ...SEARCH_TOOLS, '']);
  const named = operations.map((operation, index) => {
    const name = wanted[index] ?? '';
    const isFree = wantedCounts.get(name) === 1 && name.length <= LONGEST_NAME;
    const isFromRoute = name !== declared[index];
    const stem = isFromRoute && name.length > LONGEST_STEM ? shortRouteName(operation) : name;
    const toolName = isFree ? name : `${stem.slice(0, LONGEST_STEM).replace(/_$/, '')}_${hashOf(operation)}`;
    const { operationId = '' } = operation;
    const isOwn = /^[A-Za-z]\w{0,150}$/.test(operationId) && !isFromRoute;
    const camel = toolName
      .replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase())
      .replace(/^\d/, 'op$&');
    return { ...operation, toolName, isNameCut: isFromRoute && !isFree, id: isOwn ? operationId : camel };
  });
  const idCounts = countsOf(named.map(({ id }) => id));
  return named.map((operation) =>
    idCounts.get(operation.id) === 1 && !RESERVED_IDS.has(operation.id)
      ? operation
      : { ...operation, id: `${operation.id}_${hashOf(operation)}` },
  );
}
