import type { Pointer } from '../source.js';

export const MAX_BYTES = 64 * 1024 * 1024;
export const MAX_DEPTH = 200;
/** Counted with every alias and every inlined `$ref` written out. */
export const MAX_VALUES = 4_000_000;
export const MAX_FILES = 10_000;
export const FETCH_TIMEOUT_MS = 60_000;

export interface Problem {
  code: string;
  message: string;
  hint: string;
}

export const TOO_LARGE: Problem = {
  code: 'too-large',
  message: `The document is larger than the limit of ${MAX_BYTES / 1024 / 1024} MB.`,
  hint: 'Cut it down to the operations that you need.',
};

export const TOO_DEEP: Problem = {
  code: 'too-deep',
  message: `The document nests deeper than the limit of ${MAX_DEPTH} levels.`,
  hint: 'Give deeply nested schemas a name and point to them with $ref.',
};

export const TOO_MANY_VALUES: Problem = {
  code: 'too-many-values',
  message: `With its aliases written out, the document passes the limit of ${MAX_VALUES.toLocaleString('en')} values or ${MAX_BYTES / 1024 / 1024} MB.`,
  hint: 'Share repeated parts with $ref instead of YAML aliases.',
};

const CIRCULAR_ALIAS: Problem = {
  code: 'circular-alias',
  message: 'A YAML alias points to a value that contains it.',
  hint: 'Write a recursive schema with $ref.',
};

interface Extent {
  values: number;
  characters: number;
  depth: number;
}

/** Measures what aliases would expand to, visiting each shared value once. */
export function findExcess(root: unknown): { problem: Problem; pointer: Pointer } | undefined {
  const measured = new Map<object, Extent | 'open'>();
  const pointer: string[] = [];

  function measure(node: object): Extent | Problem {
    const known = measured.get(node);
    if (known) return known === 'open' ? CIRCULAR_ALIAS : known;
    if (pointer.length > MAX_DEPTH) return TOO_DEEP;
    measured.set(node, 'open');
    const extent: Extent = { values: 1, characters: 0, depth: 1 };
    for (const [key, child] of Object.entries(node)) {
      if (typeof child !== 'object' || child === null) {
        extent.values += 1;
        extent.characters += typeof child === 'string' ? child.length : 0;
        continue;
      }
      pointer.push(key);
      const inner = measure(child);
      if ('code' in inner) return inner;
      pointer.pop();
      extent.values += inner.values;
      extent.characters += inner.characters;
      extent.depth = Math.max(extent.depth, inner.depth + 1);
    }
    if (extent.depth > MAX_DEPTH) return TOO_DEEP;
    if (extent.values > MAX_VALUES || extent.characters > MAX_BYTES) return TOO_MANY_VALUES;
    measured.set(node, extent);
    return extent;
  }

  const result = typeof root === 'object' && root !== null ? measure(root) : undefined;
  return result && 'code' in result ? { problem: result, pointer } : undefined;
}
