// The words for what a listed schema has no keyword for.
import type { JsonSchema } from '../schema/json-schema.js';

export type Note = string | false | undefined;

/** A longer rule, or list of names, would cost more than the refusal that it might prevent. */
const LONGEST_RULE = 400;

export function quoted(values: unknown[]): string {
  return values.map((value) => JSON.stringify(value)).join(', ');
}

/** The schema with the notes as its description, ahead of what it says already. */
export function noted(schema: JsonSchema, notes: Note[]): JsonSchema {
  const texts = [...new Set([...notes, schema.description].flatMap((note) => (note || '').trim() || []))];
  if (texts.length === 0) return schema;
  return { ...schema, description: texts.reduce((text, next) => `${closed(text)} ${next}`) };
}

function closed(text: string): string {
  return /[.!?:]$/.test(text) ? text : `${text}.`;
}

export function annotationNotes({
  title,
  description = '',
  deprecated,
  default: preset,
}: JsonSchema): Note[] {
  const stated = /\bdefaults?(?: to| is|:)? ["`]?([^\s"`]*[^\s"`.,;])/i.exec(description)?.[1];
  const isNew = preset !== undefined && stated !== String(preset);
  return [deprecated && 'Deprecated.', title, description, isNew && `Default ${quoted([preset])}.`];
}

export function choiceNote(values: unknown[]): string {
  return `${values.length === 1 ? 'Only' : 'One of'} ${quoted(values)}.`;
}

/** Models read JSON Schema well, so a rare keyword is quoted instead of explained. */
export function ruleNote(schema: JsonSchema, keywords: readonly (keyof JsonSchema)[]): Note {
  const rules = keywords.flatMap((keyword) => (keyword in schema ? [[keyword, schema[keyword]]] : []));
  if (rules.length === 0) return undefined;
  const text = JSON.stringify(Object.fromEntries(rules));
  const isReadable = text.length <= LONGEST_RULE && !text.includes('"$ref"');
  return isReadable ? `Must fit ${text}.` : 'More rules apply.';
}

export function fieldsNote(lead: string, names: string[], required: string[]): Note {
  if (names.length === 0) return undefined;
  const all = [
    ...names.filter((name) => required.includes(name)).map((name) => `${quoted([name])} (required)`),
    ...names.filter((name) => !required.includes(name)).map((name) => quoted([name])),
  ];
  let length = 0;
  const shown = all.filter((entry) => {
    length += entry.length;
    return length <= LONGEST_RULE;
  });
  const more = shown.length < all.length ? [`${all.length - shown.length} more`] : [];
  return `${lead} ${[...shown, ...more].join(', ')}.`;
}
