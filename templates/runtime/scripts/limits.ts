// What one script may use. Each limit lies above a job on 50,000 records.
import type { ServerInfo, Settings } from '../contract.js';
import { ToolError } from '../errors.js';
import { scriptSetting } from '../settings.js';

export const MEMORY_MB = 512;
export const MOST_AT_ONCE = 4;
/** A write script keeps its replies, so that it plans on one state of the app. */
export const KEPT_MB = 500;
export const MOST_RETURNED_CHARS = 20_000_000;
export const MOST_LOGGED_CHARS = 5000;
/** The whole run may take so many times as long as its own computing. */
export const WAITING_FACTOR = 60;

export interface Limit {
  most: number;
  /** How to get more, as the end of a sentence. */
  orRaise: string;
}

export function limitOf(
  info: ServerInfo,
  settings: Settings,
  key: 'scriptSeconds' | 'scriptRequests',
): Limit {
  const { value, name } = scriptSetting(info, settings, key);
  return { most: value, orRaise: name === undefined ? '' : `, or raise ${name}` };
}

/** Ends the script. Unlike a failed call, the script cannot catch it. */
export function overLimit(what: string, advice: string): ToolError {
  return new ToolError(
    'invalid-input',
    `The script ${what}, and was stopped. Nothing was changed. ${advice}.`,
  );
}
