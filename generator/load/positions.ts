// Where in a file a value was written. Only a diagnostic asks, so the slower parser that knows runs only then.
import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseAllDocuments,
} from 'yaml';
import type { Place, Pointer } from '../source.js';

interface Entry {
  /** The key, or in a list the item. */
  written: Node;
  value: unknown;
}

export function startOf(file: string): Place {
  return { file, line: 1, column: 1, excerpt: '' };
}

/** Counted here, since a text with a syntax error needs no second parse. */
function linesOf(text: string): LineCounter {
  const lines = new LineCounter();
  lines.addNewLine(0);
  for (const { index, 0: lineBreak } of text.matchAll(/\r\n?|\n/g))
    lines.addNewLine(index + lineBreak.length);
  return lines;
}

function entryIn(node: unknown, key: string, document: Document): Entry | undefined {
  const resolved = (value: unknown): unknown => (isAlias(value) ? value.resolve(document) : value);
  const collection = resolved(node);
  if (isSeq(collection)) {
    const item = collection.items[Number(key)];
    return isNode(item) ? { written: item, value: item } : undefined;
  }
  if (!isMap(collection)) return undefined;
  const pair = collection.items.find((item) => isScalar(item.key) && String(item.key.value) === key);
  if (pair) return { written: pair.key as Node, value: pair.value };
  const merged = resolved(collection.get('<<', true));
  return (isSeq(merged) ? merged.items : [merged])
    .map((source) => entryIn(source, key, document))
    .find(Boolean);
}

/** Turns offsets and pointers into places. It does no work until it is asked. */
export class Positions {
  #lines: LineCounter | undefined;
  #documents: Document[] | undefined;

  constructor(
    private readonly file: string,
    private readonly text: string,
  ) {}

  at(offset: number): Place {
    this.#lines ??= linesOf(this.text);
    const { line, col: column } = this.#lines.linePos(offset);
    const excerpt = this.text.slice(offset - column + 1, this.#lines.lineStarts[line]).trimEnd();
    return { file: this.file, line, column, excerpt };
  }

  locate(pointer: Pointer): Place {
    // The text has been judged already, so this parse need not look for repeated keys.
    this.#documents ??= parseAllDocuments(this.text, { uniqueKeys: false, prettyErrors: false });
    const document = this.#documents.find(({ contents }) => !isScalar(contents) || contents.value !== null);
    if (!document?.contents) return this.at(0);
    let found: Entry = { written: document.contents, value: document.contents };
    for (const key of pointer) {
      const entry = entryIn(found.value, String(key), document);
      if (!entry) break;
      found = entry;
    }
    return this.at(found.written.range?.[0] ?? 0);
  }
}
