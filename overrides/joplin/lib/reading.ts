import type { Context } from '../../../generated/joplin/handlers.js';
import {
  emptySlice,
  type FoundPassages,
  findPassages,
  sliceText,
  type TextSlice,
} from '../../common/text.js';

export interface ReadingArguments {
  find?: string | undefined;
  offset?: number | undefined;
  max_chars?: number | undefined;
}

export interface Span {
  offset: number;
  length: number;
}

export type Reading =
  { text: string } | TextSlice | (FoundPassages & { text?: undefined; partial: true; hint?: string });

const NO_MATCH = 'No match. find takes literal text, not a question or a pattern: try one distinctive word.';

/**
 * The passages or the slice that was asked for, small enough to fit the result budget beside `rest`.
 * Offsets count from the start of the whole text, also within a span.
 */
export function readText(
  context: Context,
  text: string,
  args: ReadingArguments,
  rest: object,
  span: Span = { offset: 0, length: text.length },
): Reading {
  const offset = Math.max(args.offset ?? 0, span.offset);
  if (offset > text.length) {
    throw context.refuse(
      `offset is past the end: the text has ${text.length} characters. Give a smaller one.`,
    );
  }
  const room = context.room({ ...rest, ...emptySlice(text) });
  const maxChars = Math.min(args.max_chars ?? room, room);
  const upToEnd = text.slice(0, span.offset + span.length);
  if (args.find !== undefined) {
    const found = findPassages(upToEnd.slice(span.offset), args.find, {
      offset: offset - span.offset,
      maxChars: Math.min(maxChars, Math.ceil(room / 2)),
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
  const slice = sliceText(upToEnd, { offset, maxChars, maxJsonChars: room });
  return slice.text === text ? { text } : { ...slice, total_chars: text.length, partial: true };
}
