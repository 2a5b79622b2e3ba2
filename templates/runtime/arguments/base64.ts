// Arguments that the caller gives as text and the app takes in base64. A request holds them as the app does, so that
// merging and undo need not know. Whatever is shown to a person, or must see the words, turns them back.
import type { JsonObject } from '../contract.js';
import { ToolError } from '../errors.js';
import { isRecord } from '../json.js';
import { fieldOf } from '../paths.js';
import type { Tool } from '../tool.js';
import { argumentsOf } from './check.js';

/** A value that is no text, such as null, stays as it is. */
export function inBase64<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.map(inBase64) as Value;
  if (typeof value !== 'string') return value;
  // Buffer would store U+FFFD in its place without a word.
  if (/\p{Cs}/u.test(value))
    throw new ToolError('invalid-input', 'The text holds half of a surrogate pair. Send whole characters.');
  return Buffer.from(value).toString('base64') as Value;
}

/** The base64 that a call's arguments become. */
export function encodedIn(tool: Tool, args: JsonObject): Set<unknown> {
  const values = argumentsOf(tool).flatMap(([name, { encode }]) => (encode ? fieldOf(args, name) : []));
  return new Set(inBase64(values.filter((value) => typeof value === 'string' && value !== '')));
}

/** A stored value may be a picture, which stays in base64. */
function textOf(base64: string): string {
  const text = Buffer.from(base64, 'base64').toString();
  return inBase64(text) === base64.replace(/\s/g, '') ? text : base64;
}

/** `value` with text in each place where `written` holds an encoded argument. */
export function decoded<Value>(
  value: Value,
  encoded?: ReadonlySet<unknown>,
  written: unknown = value,
): Value {
  if (!encoded?.size) return value;
  if (typeof value === 'string') return (encoded.has(written) ? textOf(value) : value) as Value;
  const within = (child: unknown, key: string | number): unknown =>
    decoded(
      child,
      encoded,
      (Array.isArray(written) ? written[Number(key)] : fieldOf(written, String(key))) ?? null,
    );
  if (Array.isArray(value)) return value.map(within) as Value;
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, within(child, key)])) as Value;
}
