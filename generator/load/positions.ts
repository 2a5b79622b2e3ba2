import yaml from 'js-yaml';
import type { Place, Pointer } from '../source.js';
import { MAX_DEPTH, MAX_VALUES } from './limits.js';

/** YAML 1.2's core types, so that dates and `no` stay text, plus `<<` merge keys. */
export const YAML_OPTIONS = {
  schema: yaml.CORE_SCHEMA.extend({
    implicit: [
      new yaml.Type('tag:yaml.org,2002:merge', { kind: 'scalar', resolve: (text) => text === '<<' }),
    ],
  }),
  // The parser spends up to two of its levels on a scalar.
  maxDepth: MAX_DEPTH + 2,
  maxTotalMergeKeys: MAX_VALUES / 4,
};

interface Span {
  start: number;
  end: number;
  value: unknown;
  children: Span[];
}

interface Outline {
  root: Span | undefined;
  /** Where each collection was written, which is not where an alias names it. */
  written: Map<unknown, Span>;
}

const BLANKS_AND_COMMENTS = /(?:\s|#.*)*/y;
const COLON = /[ \t]*:/y;

export function startOf(file: string): Place {
  return { file, line: 1, column: 1, excerpt: '' };
}

/** Turns offsets and pointers into places. It does no work until it is asked. */
export class Positions {
  #lineStarts: number[] | undefined;
  #outline: Outline | undefined;
  readonly #keys = new Map<Span, Map<string, Span>>();

  constructor(
    private readonly file: string,
    private readonly text: string,
  ) {}

  at(offset: number): Place {
    this.#lineStarts ??= [0, ...Array.from(this.text.matchAll(/\r\n?|\n/g), (m) => m.index + m[0].length)];
    const starts = this.#lineStarts;
    let low = 0;
    for (let high = starts.length - 1; low < high; ) {
      const middle = Math.ceil((low + high) / 2);
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    const start = starts[low] ?? 0;
    const excerpt = this.text.slice(start, starts[low + 1]).trimEnd();
    return { file: this.file, line: low + 1, column: offset - start + 1, excerpt };
  }

  locate(pointer: Pointer): Place {
    this.#outline ??= outline(this.text);
    let found = this.#outline.root;
    let value = found?.value;
    for (const key of pointer) {
      const span = this.#entry(value, String(key));
      if (!span) break;
      found = span;
      value = (value as Record<string, unknown>)[key];
    }
    BLANKS_AND_COMMENTS.lastIndex = found?.start ?? 0;
    BLANKS_AND_COMMENTS.test(this.text);
    return this.at(found ? BLANKS_AND_COMMENTS.lastIndex : 0);
  }

  #entry(collection: unknown, key: string): Span | undefined {
    const span = this.#outline?.written.get(collection);
    if (!span) return undefined;
    if (Array.isArray(collection)) {
      // An empty item leaves no span, and would shift the others.
      return span.children.length === collection.length ? span.children[Number(key)] : undefined;
    }
    const keys = this.#keysOf(span);
    const merge = keys.get('<<');
    if (keys.has(key) || !merge) return keys.get(key);
    const merged = [span.children[span.children.indexOf(merge) + 1]?.value].flat();
    return merged.map((source) => this.#entry(source, key)).find(Boolean);
  }

  #keysOf(span: Span): Map<string, Span> {
    let keys = this.#keys.get(span);
    if (!keys) {
      const written = span.children.filter(({ end }) => {
        COLON.lastIndex = end;
        return COLON.test(this.text);
      });
      keys = new Map(written.map((child) => [String(child.value), child]));
      this.#keys.set(span, keys);
    }
    return keys;
  }
}

/** A second parse that listens to the parser: several times faster than building a syntax tree. */
function outline(text: string): Outline {
  const top: Span = { start: 0, end: 0, value: undefined, children: [] };
  const open = [top];
  const written = new Map<unknown, Span>();
  const listener = (event: yaml.EventType, state: yaml.State): void => {
    if (event === 'open') {
      open.push({ start: state.position, end: 0, value: undefined, children: [] });
      return;
    }
    const span = open.pop() ?? top;
    span.end = state.position;
    span.value = state.result;
    // An alias has no entries, and the parser wraps some values in a second span.
    if (span.children.some(({ value }) => value !== span.value)) written.set(span.value, span);
    open.at(-1)?.children.push(span);
  };
  try {
    yaml.loadAll(text, null, { ...YAML_OPTIONS, json: true, listener });
  } catch {
    // JSON allows a few characters that YAML does not. Places then fall back to the file's start.
  }
  return { root: top.children.find(({ value }) => value !== null), written };
}
