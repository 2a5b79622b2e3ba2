// How large a message may be. The official clients close the connection at 10 MiB.
import type { Caller, Settings } from '../contract.js';

/** Leaves room for the protocol's envelope. */
export const MOST_MESSAGE_BYTES = 10_000_000;
/** A result goes as text and as structure, and a character takes up to three bytes in each. */
const MOST_CHARS = Math.floor(MOST_MESSAGE_BYTES / 6);

export function bytesOf(message: unknown): number {
  return Buffer.byteLength(JSON.stringify(message));
}

export function fitsMessage(message: unknown, { local }: Pick<Caller, 'local'> = {}): boolean {
  return local === true || bytesOf(message) <= MOST_MESSAGE_BYTES;
}

/** The budget, lowered so that a result within it always fits a message. */
export function charsFor({ maxResultChars }: Settings, { local }: Pick<Caller, 'local'> = {}): number {
  return local ? maxResultChars : Math.min(maxResultChars, MOST_CHARS);
}

export function tooLarge(what: string, message: unknown): string {
  const megabytes = (bytes: number): string => `${Math.ceil(bytes / 100_000) / 10} MB`;
  return `${what} would take ${megabytes(bytesOf(message))}, and a client takes ${megabytes(MOST_MESSAGE_BYTES)} in one message.`;
}
