// What passes between a script and the server. Between the two lie the sandbox and a thread, so all of it is JSON.
import type { MessagePort } from 'node:worker_threads';

/** The script's name in a stack trace. */
export const SCRIPT_FILE = 'script';

/** The arguments by which a list goes on. */
export const PAGING_NAME =
  /^(?:page|offset|cursor|after|start|skip|marker|(?:next|page|continuation)_?(?:token|number|index))$/i;

/** The call that a result came from. */
export interface Source {
  name: string;
  fields: string | undefined;
}

/** A script has read `key` of the records at `path`, and none of them has it. */
export interface Miss extends Source {
  path: string[];
  key: string;
  present: string[];
}

export type Request =
  | { kind: 'call' | 'all'; name: string; args: unknown; stack: string }
  /** The next page of the list that `all` began. */
  | { kind: 'more' }
  | { kind: 'describe'; name: string }
  | ({ kind: 'miss' } & Miss)
  | { kind: 'log'; text: string };

export type Response = { value?: unknown } | { error: string; kind: string };

export interface Page {
  items: unknown[];
  /** Where the tool's own result has them. */
  path: string[];
  isLast: boolean;
}

export type Outcome =
  /** No `json` for a script that returns nothing. */
  | { ended: 'well'; json?: string | undefined }
  | { ended: 'thrown'; message: string; stack: string }
  | { ended: 'stuck' | 'out of memory' };

export interface Job {
  code: string;
  names: string[];
  /** What `Date.now()` gives throughout. It seeds `Math.random()` too. */
  time: number;
  memoryBytes: number;
  /** Takes a Request as text and gives a Response as text. The worker sleeps on `bell` meanwhile. */
  port: MessagePort;
  bell: Int32Array;
}

export function lineIn(stack: string): number | undefined {
  const [, line] = new RegExp(`[ (]${SCRIPT_FILE}:(\\d+)`).exec(stack) ?? [];
  return line === undefined ? undefined : Number(line);
}
