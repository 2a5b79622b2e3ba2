// Follows an undo as it is sent: reads each record back, and notes in the journal what is undone.
import type { Skipped } from '../change/change.js';
import { addressOf, editsOf } from '../change/edits.js';
import { readBack, UNREADABLE } from '../change/verify.js';
import { type PlannedWrite, withReplies } from '../change/writes.js';
import { messageOf } from '../errors.js';
import type { Context } from '../handler.js';
import type { NewId, RecordedWrite } from '../journal/format.js';
import type { Journal } from '../journal/journal.js';
import type { Operation } from '../operation.js';
import { fieldOf } from '../paths.js';
import { asRecordId, idAt, nameIn } from '../records/address.js';
import { requestDigest } from './outcomes.js';
import type { Reversal, Undoing, Way } from './reversal.js';
import { idOf, recordsOf } from './stored.js';

export class Ledger {
  /** Those that were written, read back and found to match. */
  readonly restored = new Set<RecordedWrite>();
  /** Those whose effect was gone already. */
  readonly needless = new Set<RecordedWrite>();
  /** Those whose outcome is unknown, and of which the app shows nothing so far. */
  readonly unapplied = new Set<RecordedWrite>();
  /** Those that no later undo would take up again. */
  readonly settled = new Set<RecordedWrite>();
  readonly skipped = new Map<Skipped, RecordedWrite>();
  readonly notRestored: Skipped[] = [];
  readonly newIds: NewId[] = [];
  readonly #undoing: Undoing;
  readonly #journal: Journal;

  constructor(undoing: Undoing, journal: Journal) {
    this.#undoing = undoing;
    this.#journal = journal;
  }

  /** Call it once the reversal is certain to be sent, or to need nothing sent. */
  async follow({ ways }: Reversal, context: Context): Promise<void> {
    for (const way of ways) {
      const { recorded, saved, writes, skipped, isUnknowable } = way;
      for (const entry of skipped) this.skipped.set(entry, recorded);
      const found = writes.filter(({ sent }) => sent);
      const newIds = (await context.map(found, (write) => this.#newIdsFrom(write, recorded, context))).flat();
      if (found.length < writes.length) this.#watch(way, newIds);
      else if (isUnknowable) this.#pass(recorded);
      else if (skipped.length > 0) continue;
      else if (saved?.happened || found.length > 0) this.#revert(recorded, newIds, this.needless);
      // It may still land, so it is not marked as undone.
      else this.#pass(recorded, this.unapplied);
    }
  }

  #pass(recorded: RecordedWrite, among?: Set<RecordedWrite>): void {
    among?.add(recorded);
    this.settled.add(recorded);
    if (!recorded.passed) this.#journal.note(this.#undoing.change.id, { passed: recorded.intent.intent });
  }

  #revert(recorded: RecordedWrite, newIds: NewId[], among: Set<RecordedWrite> | undefined): void {
    among?.add(recorded);
    this.settled.add(recorded);
    this.#journal.note(this.#undoing.change.id, {
      reverted: recorded.intent.intent,
      ...(newIds.length > 0 && { newIds }),
    });
    if (recorded.intent.file && among === this.restored)
      this.#journal.dropFile(this.#undoing.change.id, recorded.intent.intent);
  }

  #operationOf({ operation }: PlannedWrite): Operation {
    return this.#undoing.call.shared.operations[operation] as Operation;
  }

  #watch(way: Way, newIds: NewId[]): void {
    const { recorded, writes } = way;
    const { call, change } = this.#undoing;
    const doubts: string[] = [];
    for (const write of writes.filter(({ sent }) => !sent)) {
      const operation = this.#operationOf(write);
      const tried = (time: number | null): void => {
        if (operation.endpoint.effect === 'create')
          this.#journal.note(change.id, {
            tried: recorded.intent.intent,
            request: requestDigest(write),
            time,
          });
      };
      write.watcher = {
        sending: () => tried(Date.now()),
        refused: () => tried(null),
        done: async (request, current, context) => {
          try {
            newIds.push(...(await this.#newIdsFrom(write, recorded, context)));
            doubts.push(
              ...[
                (await readBack({ operation, request, current, write }, context, call.shared)) ?? [],
              ].flat(),
            );
          } catch (error) {
            doubts.push(`It was sent, but could not be read back. ${messageOf(error)}`);
          }
          if (writes.every(({ sent }) => sent)) await this.#conclude(way, doubts, newIds, context);
        },
      };
    }
  }

  /** Asked after the last write, since that too may lose the file. */
  async #fileMismatch({ operation, saved, writes: [write] }: Way, context: Context): Promise<string[]> {
    const keeper = operation?.undo?.file;
    if (!keeper || !saved || !write) return [];
    try {
      const address = addressOf({ operation: this.#operationOf(write), request: write.request, write });
      return [
        (address ? await keeper.mismatch(withReplies(address), saved, context) : UNREADABLE) ?? [],
      ].flat();
    } catch (error) {
      return [`It was sent, but its file could not be read back. ${messageOf(error)}`];
    }
  }

  async #conclude(way: Way, doubts: string[], newIds: NewId[], context: Context): Promise<void> {
    const { recorded, operation, saved, writes } = way;
    if (doubts.length === 0) doubts.push(...(await this.#fileMismatch(way, context)));
    const [reason] = doubts;
    // A hook may have had to spell the way back otherwise than a read shows it.
    const isRestored =
      reason === undefined ||
      (saved && (await operation?.undo?.isRestored?.(operation, saved, context).catch(() => false)));
    if (isRestored) return this.#revert(recorded, newIds, this.restored);
    this.notRestored.push({ id: idOf(recorded, this.#undoing.call.shared), reason });
    // Sending it again would make a second copy, or prove no more.
    const isFinal =
      doubts.every((doubt) => doubt === UNREADABLE) ||
      writes.some((write) => this.#operationOf(write).endpoint.effect === 'create');
    if (isFinal) this.#revert(recorded, newIds, undefined);
  }

  /** Pairs the records that a write has created with those that the recorded one had deleted. */
  async #newIdsFrom(write: PlannedWrite, recorded: RecordedWrite, context: Context): Promise<NewId[]> {
    const { shared } = this.#undoing.call;
    const operation = this.#operationOf(write);
    const deleted = recordsOf(recorded, shared).filter(
      ({ effect, id }) => effect === 'delete' && id !== undefined,
    );
    if (operation.endpoint.effect !== 'create' || deleted.length === 0) return [];
    const replies = [write.sent?.reply].flat();
    const [edit] =
      replies.length === 1
        ? await editsOf({ operation, request: write.request, write }, context, shared)
        : [];
    const found = deleted.flatMap(({ kind, id: was, name }): NewId[] => {
      const own = shared.kinds[kind];
      if (operation.target && operation.target.kind !== own) return [];
      const isOnlyOne = deleted.length === 1 && replies.length === 1;
      const reply = isOnlyOne
        ? replies[0]
        : replies.find((record) => name !== undefined && nameIn(own, record) === name);
      const now = asRecordId(
        isOnlyOne && edit && own ? withReplies(idAt(own, edit.address)) : fieldOf(reply, own?.id ?? 'id'),
      );
      const previous = this.#undoing.newIds.idNow(kind, was as NewId['was']);
      return now === undefined || String(now) === String(previous) ? [] : [{ kind, was: previous, now }];
    });
    for (const newId of found) this.#undoing.newIds.add(newId);
    this.newIds.push(...found);
    return found;
  }
}
