// How values stand in the sentences that a person reads.
import { isRecord, stringifyJson } from './json.js';

const LONGEST_TEXT = 80;
const MOST_LISTED = 10;
const MOST_IDS = 5;

/** Without the characters that break a line, hide text or turn it around. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ').replace(/(?!\u200d)[\p{Cf}\p{Cs}]/gu, '');
}

export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

/** In quotes that it cannot break out of. */
export function quote(text: string, most: number = LONGEST_TEXT): string {
  return JSON.stringify(oneLine(shortened(text, most)));
}

export function plural(noun: string): string {
  return `${noun.replace(/([^aeiou])y$/, '$1ie').replace(/(?:s|x|ch|sh)$/, '$&e')}s`;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${amount === 1 ? noun : plural(noun)}`;
}

export function firstFew(
  entries: readonly string[],
  most: number = MOST_LISTED,
  total: number = entries.length,
): string {
  const first = entries.slice(0, most);
  return first.join(', ') + (total > first.length ? `, and ${total - first.length} more` : '');
}

/** "a, b and c". */
export function inWords(parts: readonly string[]): string {
  return [parts.slice(0, -1).join(', '), parts.at(-1)].filter(Boolean).join(' and ');
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** An id stands bare, where nothing in it could pass for words. */
export function shownId(id: unknown): string {
  return /^[0-9a-f-]{1,64}$/i.test(String(id)) ? String(id) : shown(id);
}

/** A caller may choose a field's name, so it stands bare only where it is one word. */
export function shownName(name: string): string {
  return /^\w[\w.-]{0,63}$/.test(name) ? name : quote(name);
}

export function shown(value: unknown, most: number = LONGEST_TEXT): string {
  // A caller's line break matters, so it shows as an escape.
  if (typeof value === 'string')
    return JSON.stringify(shortened(value, most).split(/\r?\n/).map(oneLine).join('\n'));
  if (value === undefined || value === null || (Array.isArray(value) && value.length === 0)) return '(none)';
  if (Array.isArray(value))
    return firstFew(
      value.slice(0, MOST_LISTED).map((item) => shown(item, most)),
      MOST_LISTED,
      value.length,
    );
  return oneLine(isRecord(value) ? shortened(stringifyJson(value), most) : String(value));
}

/** A question as the statement of what was done. A question mark within quotes is somebody's text. */
export function asStatement(sentence: string): string {
  return sentence.replace(/"(?:\\.|[^"\\])*"|\?/g, (found) => (found === '?' ? '.' : found));
}

/** 'the tag "a"', or 'the tags "a", "b"'. */
export function theNamed(noun: string, names: readonly unknown[]): string {
  return `the ${names.length === 1 ? noun : plural(noun)} ${firstFew(names.map((name) => shown(name)))}`;
}

/** "Chosen by id: 4, 7." */
export function chosenById(ids: readonly unknown[]): string {
  const distinct = [...new Set(ids)];
  return distinct.length > MOST_IDS ? 'Chosen by id.' : `Chosen by id: ${distinct.map(shownId).join(', ')}.`;
}

/** A batch gives no result of a call, so what a call leaves out must be a warning too. */
export function leftOutIds(ids: readonly unknown[], why: string): string[] {
  return ids.length > 0 ? [`Left out, as ${why}: ${firstFew(ids.map(shownId), MOST_IDS)}.`] : [];
}
