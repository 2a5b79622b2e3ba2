// Texts and numbers, in the keywords that every client takes.
import type { JsonSchema } from '../schema/json-schema.js';
import { BASE64_PATTERN } from '../schema/upload.js';
import { type Note, noted } from './notes.js';

const INT32 = 2 ** 31 - 1;
/** Such a bound only tells how the app stores a number. */
const STORAGE_LIMITS = [INT32, INT32 + 1, Number.MAX_SAFE_INTEGER];
const PATTERN_NOTES = new Map([
  ['\\S', 'Not blank.'],
  [BASE64_PATTERN, 'Padded base64.'],
]);

type Bound = 'minimum' | 'maximum' | 'minLength' | 'maxLength' | 'minItems';

export function bounded(schema: JsonSchema, bounds: Partial<Record<Bound, number | undefined>>): JsonSchema {
  const result = { ...schema };
  const notes: Note[] = [];
  for (const [keyword, bound] of Object.entries(bounds) as [Bound, number | undefined][]) {
    if (bound === undefined || STORAGE_LIMITS.includes(Math.abs(bound))) continue;
    if (Math.abs(bound) < INT32) result[keyword] = bound;
    else notes.push(`Its ${keyword} is ${bound}.`);
  }
  return noted(result, notes);
}

export function listedText(schema: JsonSchema): JsonSchema {
  const { format, pattern, minLength, maxLength, contentEncoding, contentMediaType } = schema;
  const isListed = format === 'date-time';
  const forms = [!isListed && format, contentMediaType, contentEncoding].filter(Boolean);
  return noted(bounded({ type: 'string', ...(isListed && { format }) }, { minLength, maxLength }), [
    forms.length > 0 && `Format: ${forms.map((form) => (form === 'byte' ? 'base64' : form)).join(', ')}.`,
    pattern !== undefined && (PATTERN_NOTES.get(pattern) ?? `Matches /${pattern}/.`),
  ]);
}

export function listedNumber(schema: JsonSchema, type: 'number' | 'integer'): JsonSchema {
  const { exclusiveMinimum: above, exclusiveMaximum: below, multipleOf } = schema;
  const isWhole = type === 'integer';
  const floors = [schema.minimum, isWhole && above !== undefined ? Math.floor(above) + 1 : above];
  const ceilings = [schema.maximum, isWhole && below !== undefined ? Math.ceil(below) - 1 : below];
  const bounds = { minimum: tightest(floors, Math.max), maximum: tightest(ceilings, Math.min) };
  return noted(bounded({ type }, bounds), [
    !isWhole && above !== undefined && `Above ${above}.`,
    !isWhole && below !== undefined && `Below ${below}.`,
    multipleOf !== undefined && `A multiple of ${multipleOf}.`,
  ]);
}

function tightest(bounds: (number | undefined)[], pick: (...bounds: number[]) => number): number | undefined {
  const given = bounds.filter((bound) => bound !== undefined);
  return given.length > 0 ? pick(...given) : undefined;
}
