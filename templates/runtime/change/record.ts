import type { JsonObject } from '../contract.js';
import { ToolError } from '../errors.js';
import { digest, fingerprint } from '../fingerprint.js';
import type { Context } from '../handler.js';
import { FORMAT_VERSION, type Header, type Intent, type Outcome, type Stop } from '../journal/format.js';
import type { Journal } from '../journal/journal.js';
import { stringifyJson } from '../json.js';
import { fieldOf } from '../paths.js';
import { asRecordId, idAt } from '../records/address.js';
import type { Call, Step } from './change.js';
import { describeWrite } from './describe.js';
import { type Edit, editsOf } from './edits.js';
import { fileRoomOf, obstaclesOf, prepareUndo } from './undoability.js';
import { type PlannedWrite, ReplyField, referencesIn } from './writes.js';

export type Position = Pick<Intent, 'call' | 'tool' | 'stage' | 'item' | 'unit'>;

interface Effective extends Position {
  index: number;
  obstacle: string | undefined;
  doubt: string | undefined;
}

export interface Entry {
  /** Never rejects: the write has happened, whatever becomes of its record. */
  done(reply: unknown, context: Context): Promise<void>;
  failed(outcomeUnknown: boolean): void;
}

/** The chains of each call, in the order of the calls. */
export function chainsOf<Write>(
  writes: readonly Write[],
  positionOf: (write: Write) => Position,
): { first: Write[]; each: Write[][]; last: Write[] }[] {
  const calls = new Map<unknown, { first: Write[]; each: Map<unknown, Write[]>; last: Write[] }>();
  for (const write of writes) {
    const { call, stage, item } = positionOf(write);
    const own = calls.get(call) ?? { first: [], each: new Map<unknown, Write[]>(), last: [] };
    calls.set(call, own);
    if (stage === 'each') own.each.set(item, [...(own.each.get(item) ?? []), write]);
    else own[stage].push(write);
  }
  // Records are sent several at a time, so their writes may be stored in another order than they were chosen in.
  const turnOf = ([write]: Write[]): number => positionOf(write as Write).unit ?? 0;
  return [...calls.values()].map((own) => ({
    ...own,
    each: [...own.each.values()].sort((a, b) => turnOf(a) - turnOf(b)),
  }));
}

/** Journals the writes of one change. */
export class Recorder {
  readonly #call: Call;
  readonly #header: Omit<Header, 'time'>;
  /** How to note again what a new record looks like, after a later write has completed it. */
  readonly #created = new Map<PlannedWrite, { index: number; settle: (context: Context) => Promise<void> }>();
  /** The writes that were done, or may have been. */
  readonly #effective = new Map<PlannedWrite, Effective>();
  #id: string | undefined;
  #count = 0;

  constructor(call: Call, header: Pick<Header, 'summary' | 'undoes' | 'isRedo'>, units: number) {
    const { listing, caller, upstream } = call;
    const about = {
      tool: listing.name,
      ...header,
      client: caller.client,
      ...(units > 1 && { units, pid: process.pid }),
    };
    this.#call = call;
    this.#header = { format: FORMAT_VERSION, ...upstream.secrets.scrubValue(about) };
  }

  /** Rejects when the intent cannot be stored, and then the write must not be sent. */
  async intend(
    step: Step,
    completesNewRecord: boolean,
    position: Position,
    context: Context,
  ): Promise<Entry> {
    const { operation, request, write } = step;
    const journal = operation.undo && this.#call.journal;
    const index = this.#count++;
    const [reference] =
      completesNewRecord && operation.undo?.restores ? referencesIn(write.request.path) : [];
    const parent = reference && this.#created.get(reference.write);
    const saved = await prepareUndo({ ...step, ofNewRecord: parent !== undefined }, context, this.#call);
    const file =
      journal && saved.obstacle === undefined
        ? await operation.undo?.file?.fetch(step, fileRoomOf(this.#call, journal), context)
        : undefined;
    const edits = journal ? await editsOf(step, context, this.#call.shared) : [];
    if (journal) {
      const records = (await describeWrite(step, edits, this.#call)).map(
        ({ key, address, undoNeeds, awaits, ...record }) => record,
      );
      const about = {
        operation: write.operation,
        ...position,
        path: request.path,
        records,
        probe: probeOf(step),
      };
      const intent = {
        intent: index,
        ...journal.secrets.scrubValue(about),
        partOf: parent?.index,
        file: file && { bytes: file.length, digest: digest(file) },
        ...saved,
      };
      this.#store(journal, intent, file);
    }
    const hasFile = file !== undefined;
    const effective: Effective = { ...position, index, obstacle: saved.obstacle, doubt: saved.doubt };
    const happened = (): void => void this.#effective.set(write, effective);
    return {
      failed: (outcomeUnknown) => {
        if (outcomeUnknown) happened();
        if (journal) this.#note(journal, { outcome: index, state: outcomeUnknown ? 'unknown' : 'failed' });
        if (hasFile && !outcomeUnknown) journal?.dropFile(this.#id as string, index);
      },
      done: async (reply, afterwards) => {
        happened();
        if (!journal) return;
        const isUndoable = saved.obstacle === undefined && !parent;
        const why = isUndoable ? await operation.undo?.lateObstacle?.(step, reply, afterwards) : undefined;
        effective.obstacle ??= why;
        if (isUndoable && why === undefined)
          effective.doubt ??= await operation.undo?.lateDoubt?.(step, reply, afterwards);
        const outcome = {
          outcome: index,
          state: 'done',
          record: asRecordId(fieldOf(reply, 'id')),
          ids: newIdsOf(edits),
          strands: this.#strand(write) ?? (why === undefined ? undefined : { intents: [index], why }),
        } as const;
        const saves = isUndoable && why === undefined;
        const settle = async (fresh: Context): Promise<void> =>
          this.#note(journal, { ...outcome, ...(saves && (await saveAfter(step, reply, fresh))) });
        if (operation.endpoint.effect === 'create') this.#created.set(write, { index, settle });
        await settle(afterwards);
        await parent?.settle(afterwards);
      },
    };
  }

  get storedAs(): string | undefined {
    return this.#effective.size > 0 ? this.#id : undefined;
  }

  /** The result's word on undo. Empty when nothing was written. */
  report(): JsonObject {
    const lost = chainsOf([...this.#effective.values()], (write) => write).flatMap((chains) => [
      ...obstaclesOf(chains, ({ obstacle }) => obstacle).values(),
    ]);
    const reasons = [...new Set(lost)].join(' ');
    // Beside a complete undo, the bare reasons would read as its own failure.
    const about = this.#header.undoes === undefined ? '' : 'Should this undo be undone in turn: ';
    const { size } = this.#effective;
    if (lost.length === size) return size > 0 ? { cannot_undo: about + reasons } : {};
    const partly = `${about}${lost.length} of its ${size} writes cannot be undone. ${reasons}`;
    const doubts = new Set(
      [...this.#effective.values()].flatMap(({ doubt }) => (about ? [] : (doubt ?? []))),
    );
    const reservations = [...(lost.length > 0 ? [partly] : []), ...doubts].join(' ');
    return { change_id: this.#id, ...(reservations !== '' && { cannot_undo: reservations }) };
  }

  close(stopped: Stop | undefined): void {
    const { journal } = this.#call;
    if (this.#id === undefined || !journal) return;
    if (this.#effective.size > 0) {
      if (this.#header.units)
        journal.note(this.#id, { ended: true, stopped: journal.secrets.scrubValue(stopped) });
      return;
    }
    try {
      journal.remove(this.#id);
    } catch {
      // A change whose writes all failed is never listed, so one left behind does no harm.
    }
  }

  #strand({ strands }: PlannedWrite): Outcome['strands'] {
    if (!strands) return undefined;
    const sent = strands.writes.flatMap((write) => this.#effective.get(write) ?? []);
    for (const write of sent) write.obstacle ??= strands.why;
    return { intents: sent.map(({ index }) => index), why: strands.why };
  }

  #store(journal: Journal, intent: Intent, file: Uint8Array | undefined): void {
    let isIntended = false;
    try {
      if (this.#id !== undefined) journal.append(this.#id, intent);
      else this.#id = journal.begin({ ...this.#header, time: new Date().toISOString() }, intent);
      isIntended = true;
      if (file) journal.keepFile(this.#id, intent.intent, file);
    } catch (error) {
      if (isIntended) {
        journal.dropFile(this.#id as string, intent.intent);
        this.#note(journal, { outcome: intent.intent, state: 'failed' });
      }
      const { code = 'an error' } = error as NodeJS.ErrnoException;
      throw new ToolError(
        'upstream-unavailable',
        `The undo history cannot be stored (${code}), so this write was not sent. Set ${journal.setting} to a writable folder, or to "off".`,
      );
    }
  }

  #note(journal: Journal, outcome: Outcome): void {
    const isSafe = !journal.secrets.foundIn(stringifyJson(outcome));
    journal.note(
      this.#id as string,
      isSafe ? outcome : { outcome: outcome.outcome, state: outcome.state, strands: outcome.strands },
    );
  }
}

/** A restoring write needs none: its own fields show whether it happened. */
function probeOf({ operation, request, current }: Step): Intent['probe'] {
  const { hooks, undo, target } = operation;
  if (undo?.restores) return undefined;
  if (hooks?.isDone) return { request: { ...request } };
  if (target?.effect !== 'delete' || !operation.current) return undefined;
  return { request: { ...operation.current.request(request) }, print: fingerprint(current) };
}

function newIdsOf(edits: Edit[]): Outcome['ids'] {
  const ids = edits.map(({ kind, address }) => idAt(kind, address));
  if (!ids.some((id) => id instanceof ReplyField)) return undefined;
  return ids.map((id) => asRecordId(id instanceof ReplyField ? id.value : id) ?? null);
}

async function saveAfter(step: Step, reply: unknown, context: Context): Promise<Partial<Outcome>> {
  const { operation, request, current } = step;
  try {
    const policy = await operation.undo?.after?.(step, reply, context);
    return { policy, hook: await operation.hooks?.saveAfter?.({ ...context, request, current, reply }) };
  } catch {
    // Undo then compares the record with the stored intent.
    return {};
  }
}
