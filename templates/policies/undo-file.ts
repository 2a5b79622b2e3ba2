// Undo for a write that erases a file: the history keeps the file, and the inverse write uploads it.
import { readFile } from 'node:fs/promises';
import { HOLDS_CREDENTIAL } from '../runtime/change/undoability.js';
import { PlannedWrite, referencesIn } from '../runtime/change/writes.js';
import { isOutage, messageOf, ToolError } from '../runtime/errors.js';
import { digest } from '../runtime/fingerprint.js';
import type { Context } from '../runtime/handler.js';
import { stringifyJson } from '../runtime/json.js';
import type { FileRoom, Saved, Subject, UndoPolicy } from '../runtime/operation.js';
import { buildFrom, type ValueSource, valueAt, withValue } from '../runtime/paths.js';
import { isDownload } from '../runtime/results/files.js';
import type { ApiRequest } from '../runtime/upstream/endpoint.js';
import { leaveAlone } from './undo.js';

export interface FileRule {
  /** The read that downloads the file, and its parameters from the record's address. */
  read: string;
  with: Record<string, ValueSource>;
  /** Where the file goes in the inverse request. */
  to: string;
  /** Spares the download of a file that is too large. */
  size?: string | undefined;
}

const LARGEST_FILE = 20_000_000;

/** The bytes that are set aside for a file, or why it is not kept. */
type Verdict = number | string;

interface Allotment {
  room: FileRoom;
  left: number;
  verdicts: Map<string, Promise<Verdict>>;
  /** Files take their turns, so that a second plan of the same call gives the room to the same ones. */
  latest: Promise<unknown>;
}

const allotments = new WeakMap<object, Allotment>();

function allotmentOf(room: FileRoom): Allotment {
  const own = allotments.get(room.owner) ?? {
    room,
    left: room.free(),
    verdicts: new Map(),
    latest: Promise.resolve(),
  };
  allotments.set(room.owner, own);
  return own;
}

const megabytes = (bytes: number): string => `${Math.ceil(bytes / 100_000) / 10} MB`;
const tooLarge = (size: string): string =>
  `The file has ${size}, and the history keeps files of up to ${megabytes(LARGEST_FILE)}.`;

function misfit(bytes: number, { left }: Allotment): string | undefined {
  if (bytes > LARGEST_FILE) return tooLarge(megabytes(bytes));
  return bytes > left
    ? 'The history has no room for more files until those that it holds are a day old.'
    : undefined;
}

function holdsCredential(bytes: Uint8Array, room: FileRoom): boolean {
  return room.holdsCredential(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1'));
}

async function keptBytes({ file }: Saved): Promise<Buffer> {
  const bytes = file && (await readFile(file.path).catch(() => undefined));
  if (bytes && digest(bytes) === file?.digest) return bytes;
  throw leaveAlone('The copy of its file in the history is damaged or cannot be read, so nothing was sent.');
}

export function keepingFile(rule: FileRule, inverse: UndoPolicy): UndoPolicy {
  const addressOf = ({ operation, request }: Subject): ApiRequest =>
    operation.current?.request(request) ?? request;

  async function download(address: ApiRequest, context: Context): Promise<Uint8Array> {
    const reply = await context.read[rule.read]?.(buildFrom(address, rule.with), { maxBytes: LARGEST_FILE });
    if (reply === null) return new Uint8Array();
    if (isDownload(reply) && !reply.partial) return reply.bytes;
    throw new ToolError('upstream-unavailable', 'The app did not send the whole file.');
  }

  async function judge(subject: Subject, allotment: Allotment): Promise<Verdict> {
    const recorded = rule.size === undefined ? undefined : valueAt(subject, rule.size);
    const known = typeof recorded === 'number' ? misfit(recorded, allotment) : undefined;
    if (known !== undefined) return known;
    let bytes: Uint8Array;
    try {
      bytes = await download(addressOf(subject), allotment.room.context());
    } catch (error) {
      if (error instanceof ToolError && error.tooLarge) return tooLarge(`over ${megabytes(LARGEST_FILE)}`);
      // The next try may get it, so passing trouble is no reason to erase it for good.
      if (isOutage(error)) throw notKept(error);
      return 'The app does not give out the file, so no copy can be kept.';
    }
    const obstacle = holdsCredential(bytes, allotment.room)
      ? HOLDS_CREDENTIAL
      : misfit(bytes.length, allotment);
    if (obstacle === undefined) allotment.left -= bytes.length;
    return obstacle ?? bytes.length;
  }

  function verdictOn(subject: Subject, room: FileRoom): Promise<Verdict> {
    const allotment = allotmentOf(room);
    const key = stringifyJson([rule.read, addressOf(subject)]);
    const verdict = allotment.verdicts.get(key) ?? allotment.latest.then(() => judge(subject, allotment));
    allotment.verdicts.set(key, verdict);
    allotment.latest = Promise.allSettled([allotment.latest, verdict]);
    return verdict;
  }

  return {
    ...inverse,
    file: {
      async obstacle(subject, room) {
        // The same change makes this record, so there is no file yet.
        if (referencesIn(subject.request).length > 0) return undefined;
        const verdict = await verdictOn(subject, room);
        return typeof verdict === 'string' ? verdict : undefined;
      },
      async fetch(subject, room, context) {
        const bytes = await download(addressOf(subject), context).catch((error: unknown) => {
          throw notKept(error);
        });
        if (bytes.length === (await verdictOn(subject, room)) && !holdsCredential(bytes, room)) return bytes;
        throw leaveAlone('Its file changed in the app just now, so it was left alone. Try again.');
      },
      async mismatch(address, { file }, context) {
        return digest(await download(address, context)) === file?.digest
          ? undefined
          : 'The app took the write, but the file that it gives is not the one that was kept.';
      },
    },
    async revert(operation, saved, context) {
      const [write] = (await inverse.revert?.(operation, saved, context)) ?? [];
      if (!write) return [];
      const upload = {
        filename: 'file',
        ...Object(valueAt(write.request, rule.to)),
        data_base64: (await keptBytes(saved)).toString('base64'),
      };
      return [new PlannedWrite(write.operation, withValue(write.request, rule.to, upload) as ApiRequest)];
    },
  };
}

function notKept(error: unknown): ToolError {
  return new ToolError(
    error instanceof ToolError ? error.kind : 'upstream-unavailable',
    `No copy of the file could be kept for undo, so it was not deleted. ${messageOf(error)}`,
  );
}
