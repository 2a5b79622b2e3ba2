// Reads a long text by slice, by passage or by section, small enough for the result.

import type { TextFormat, TextPart } from '../runtime/declared.js';
import { ToolError } from '../runtime/errors.js';
import type { Context } from '../runtime/handler.js';
import type { LongText } from '../runtime/tool.js';
import { htmlToText } from './text/html.js';
import type { sections as markdown, Section } from './text/outline.js';
import { findPassages } from './text/passages.js';
import { emptySlice, sliceText } from './text/slices.js';

const MOST_FOUND_CHARS = 4000;
const NO_MATCH = 'No match. find takes literal text, not a question or a pattern: try one distinctive word.';

interface Asked {
  find?: string;
  offset?: number;
  max_chars?: number;
  outline?: boolean;
  section?: string;
}

type Span = Pick<Section, 'offset' | 'length'>;

const refusal = (message: string): ToolError => new ToolError('invalid-input', message);

function partWithin(text: string, span: Span, asked: Asked, room: number, isWrapped?: boolean): TextPart {
  const offset = Math.max(asked.offset ?? 0, span.offset);
  if (offset > text.length)
    throw refusal(`offset is past the end: the text has ${text.length} characters. Give a smaller offset.`);
  const maxChars = Math.min(asked.max_chars ?? room, room);
  const upToEnd = text.slice(0, span.offset + span.length);
  if (asked.find === undefined) {
    const slice = sliceText(upToEnd, { offset, maxChars, maxJsonChars: room });
    return { ...slice, total_chars: text.length, partial: slice.text !== text };
  }
  const found = findPassages(upToEnd.slice(span.offset), asked.find, {
    isWrapped,
    offset: offset - span.offset,
    // As JSON, each passage takes more room than its characters.
    maxChars: Math.min(maxChars, MOST_FOUND_CHARS, Math.ceil(room / 4)),
  });
  return {
    ...found,
    passages: found.passages.map((passage) => ({ ...passage, offset: passage.offset + span.offset })),
    next_offset: found.next_offset === null ? null : found.next_offset + span.offset,
    total_chars: text.length,
    partial: true,
    ...(found.match_count === 0 && { hint: NO_MATCH }),
  };
}

export function longText(
  rule: { field?: string; format?: TextFormat },
  sections?: typeof markdown,
): LongText {
  const reader =
    (asked: Asked, room: Context['room']): ReturnType<LongText['reader']> =>
    (source, { format = rule.format, beside, isWrapped } = {}) => {
      const { outline, section, find, offset }: Asked = sections ? asked : {};
      if (outline && (find ?? section ?? offset) !== undefined)
        throw refusal('outline cannot be combined with find, section or offset. Ask for it first.');
      if (format !== 'markdown' && (outline || section !== undefined))
        throw refusal('Only Markdown has an outline, and this is HTML or plain text. Use find or offset.');
      const text = format === 'html' ? htmlToText(source) : source;
      if (outline)
        return { outline: sections?.outlineOf(text) ?? [], total_chars: text.length, partial: true };
      const origin = format === 'html' ? ({ converted_from: 'html' } as const) : {};
      const span = section === undefined ? undefined : sections?.sectionOf(text, section, offset);
      const left = room({ ...beside, ...origin, ...emptySlice(text) });
      return {
        ...partWithin(text, span ?? { offset: 0, length: text.length }, asked, left, isWrapped),
        ...origin,
      };
    };
  return { ...rule, reader };
}
