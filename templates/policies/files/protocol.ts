// What passes between the server and a decoder's thread.
import { parentPort, workerData } from 'node:worker_threads';
import type { Unreadable } from '../../runtime/declared.js';

/** Base64 makes this 933 kB, so the whole message stays under 1 MB. */
export const MOST_PICTURE_BYTES = 700_000;
/** Claude refuses a picture with a longer side. */
export const LONGEST_SIDE = 8000;
export const MOST_TEXT_CHARS = 8_000_000;

export interface PdfPage {
  text: string;
  /** Some of its text may be missing. */
  isFaulty: boolean;
}

export interface PdfText {
  pages: PdfPage[];
  /** A font needs one of Adobe's CJK character maps, which would add a megabyte to each server. */
  lacksCharacterMap: boolean;
}

export interface DocxText {
  text: string;
  /** It embeds another document, which Word converts only on opening. */
  hasForeignPart: boolean;
}

export interface Scaled {
  bytes: Uint8Array;
  width: number;
  height: number;
  /** What shows through, if the picture has transparent parts. */
  background?: 'white' | 'black' | undefined;
}

/** Its message is for the model, and quotes nothing from the file. */
export class Undecodable extends Error {
  readonly why: Unreadable;

  constructor(why: Unreadable, message: string) {
    super(message);
    this.why = why;
  }
}

export function damaged(what: string): Undecodable {
  const advice = 'Have the user check that it opens, or attach it again.';
  return new Undecodable('damaged', `The file is damaged, or is not a ${what}. ${advice}`);
}

export function locked(): Undecodable {
  return new Undecodable(
    'locked',
    'The file is locked with a password. Ask the user for a copy without one.',
  );
}

export function overLimit(what: string): Undecodable {
  return new Undecodable(
    'too_large',
    `The file ${what}, which is the limit. Ask the user for a smaller one.`,
  );
}

export function tooMuchText(): Undecodable {
  return overLimit(`has over ${MOST_TEXT_CHARS} characters`);
}

export type Outcome<Value> = { value: Value } | { why: Unreadable; message: string };

/** The body of a decoder's thread. Whatever a library throws means that the file is not what it should be. */
export async function answerWith<Value>(
  what: string,
  decode: (bytes: Uint8Array) => Promise<Value> | Value,
): Promise<void> {
  let outcome: Outcome<Value>;
  try {
    outcome = { value: await decode(workerData) };
  } catch (error) {
    const { why, message } = error instanceof Undecodable ? error : damaged(what);
    outcome = { why, message };
  }
  parentPort?.postMessage(outcome);
}
