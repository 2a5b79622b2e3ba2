import { isRecord } from '../json.js';
import type { Secrets } from '../secrets.js';

const MAX_CHARS = 300;
const MAX_DEPTH = 4;
const MAX_ITEMS = 8;
const MESSAGE_KEYS = ['error_description', 'detail', 'message', 'msg', 'error', 'errorMessage', 'title'];
const LIST_KEYS = ['errors', 'errorMessages'];
const TRACE_KEY = /stack|trace/i;

const STACK_FRAME =
  /\s+at (?:async |new )?(?:[\w$.<>[\]]+ ?\(|node:|\S+\.[a-z]+:\d+).*|Traceback \(most recent.*/;
const INSTALL_PATH =
  /(?<![\w:/.])(?:file:\/\/|[A-Za-z]:\\|\/(?:home|Users|usr|opt|var|srv|etc|tmp|app|root|data|mnt|snap|nix|Applications)\/|\/\S{0,200}?\/(?:node_modules|site-packages)\/)[^\s"')]*/g;
const HTML_TAG = /<\/?[a-z!][^<>]*>/gi;

function firstLine(text: string): string {
  return /\S.*/.exec(text)?.[0].trim() ?? '';
}

function joined(sentences: string[]): string {
  return [...new Set(sentences.filter((sentence) => sentence !== ''))].slice(0, MAX_ITEMS).join('; ');
}

/** Complaints by field, such as `{ url: ["Enter a valid URL."] }`. */
function fieldMessages(fields: Record<string, unknown>, depth: number): string {
  return joined(
    Object.entries(fields).map(([field, value]) => {
      const words = TRACE_KEY.test(field) ? '' : wordsIn(value, depth + 1);
      return words && `${firstLine(field)}: ${words}`;
    }),
  );
}

function wordsIn(value: unknown, depth: number): string {
  if (typeof value === 'string') return firstLine(value);
  if (depth > MAX_DEPTH) return '';
  if (Array.isArray(value)) return joined(value.slice(0, MAX_ITEMS).map((item) => wordsIn(item, depth + 1)));
  if (!isRecord(value)) return '';
  // A list of sentences under `title` or `message` is a complaint about a field of that name.
  const isFieldList = (item: unknown): boolean => Array.isArray(item) && typeof item[0] === 'string';
  if (Object.values(value).every(isFieldList)) return fieldMessages(value, depth);
  const message = MESSAGE_KEYS.map((key) => wordsIn(value[key], depth + 1)).find((words) => words !== '');
  const words = joined([message ?? '', ...LIST_KEYS.map((key) => wordsIn(value[key], depth + 1))]);
  if (words === '') return fieldMessages(value, depth);
  const field = Array.isArray(value.loc) ? value.loc.join('.') : value.field;
  return typeof field === 'string' ? `${firstLine(field)}: ${words}` : words;
}

/** What a failing reply says, from the usual shapes of an error. Empty when it says nothing. */
export function failureWords(body: unknown, envelope: string | undefined): string {
  const inside = envelope !== undefined && isRecord(body) ? body[envelope] : undefined;
  return (typeof inside === 'string' ? firstLine(inside) : '') || wordsIn(body, 0);
}

/** What a success says about itself. A record's own fields, such as its title, are not a message. */
export function successWords(body: unknown, payload: unknown): string {
  if (typeof payload === 'string') return firstLine(payload);
  return isRecord(body) ? wordsIn([body.error, body.errors, body.message], 0) : '';
}

/** The app's words, fit to be quoted: short, and with no secret, markup, stack trace or install path. */
export function quotable(words: string, secrets: Pick<Secrets, 'scrub'>): string {
  // Scrubbed before it is cut, or the first half of a secret would get through.
  const clean = secrets
    .scrub(words)
    .slice(0, MAX_CHARS * 4)
    .replace(STACK_FRAME, '')
    .replace(HTML_TAG, ' ')
    .replace(INSTALL_PATH, '[path]')
    .replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ')
    .replace(/[\s:]+$/, '')
    .trim();
  const characters = [...clean];
  return characters.length > MAX_CHARS ? `${characters.slice(0, MAX_CHARS).join('')}…` : clean;
}
