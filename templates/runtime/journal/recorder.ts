import { obstacleOf, type Step } from '../call/step.js';
import { referencesIn } from '../change/writes.js';
import type { JsonObject } from '../contract.js';
import { ToolError } from '../errors.js';
import type { Context, Planned } from '../handler.js';
import { stringifyJson } from '../json.js';
import { fieldOf } from '../paths.js';
import { FORMAT_VERSION, type Header, type Intent, type Outcome } from './format.js';
import type { Journal } from './journal.js';

export type Position = Pick<Intent, 'stage' | 'item'>;

export interface Entry {
  /** Never rejects: the write has happened, whatever becomes of its record. */
  done(reply: unknown, context: Context): Promise<void>;
  failed(outcomeUnknown: boolean): void;
}

const HOLDS_CREDENTIAL = 'The earlier content holds a credential, which is never stored.';

/** Journals the writes of one call, as one change. */
export class Recorder {
  readonly #journal: Journal | undefined;
  readonly #header: Omit<Header, 'time'>;
  /** How to note again what a new record looks like, after a later write has completed it. */
  readonly #created = new Map<Planned, { index: number; settle: (context: Context) => Promise<void> }>();
  #id: string | undefined;
  #count = 0;
  #effective = false;
  #obstacle: string | undefined;

  constructor(
    journal: Journal | undefined,
    tool: string,
    { undoes, isRedo }: Pick<Header, 'undoes' | 'isRedo'>,
  ) {
    this.#journal = journal;
    this.#header = { format: FORMAT_VERSION, tool, undoes, isRedo };
  }

  /** Rejects when the intent cannot be stored, and then the write must not be sent. */
  async intend(step: Step, position: Position, context: Context): Promise<Entry> {
    const { operation, request, current, write } = step;
    const { undo, hooks } = operation;
    const journal = undo && this.#journal;
    const index = this.#count++;
    const [reference] = step.ofNewRecord && undo?.restores ? referencesIn(write.request.path) : [];
    const parent = reference && this.#created.get(reference.write);
    const settled = { ...step, deferred: false, ofNewRecord: parent !== undefined };
    let obstacle = undo && !journal ? 'The undo history is off.' : await obstacleOf(settled, context);

    if (journal) {
      const saves = obstacle === undefined && !parent;
      const before = saves && {
        policy: undo.before?.(step),
        hook: await hooks?.saveBefore?.({ ...context, request, current }),
      };
      if (journal.secrets.foundIn(stringifyJson(before))) obstacle = HOLDS_CREDENTIAL;
      const about = journal.secrets.scrubValue({
        operation: write.operation,
        ...position,
        path: request.path,
      });
      this.#store(journal, {
        intent: index,
        ...about,
        obstacle,
        partOf: parent?.index,
        ...(!obstacle && before),
      });
    }

    const happened = (): void => {
      this.#effective = true;
      this.#obstacle ??= obstacle;
    };
    return {
      failed: (outcomeUnknown) => {
        if (outcomeUnknown) happened();
        if (journal) this.#note({ outcome: index, state: outcomeUnknown ? 'unknown' : 'failed' });
      },
      done: async (reply, afterwards) => {
        happened();
        if (!journal) return;
        const settle = async (fresh: Context): Promise<void> =>
          this.#note({
            outcome: index,
            state: 'done',
            ...(await saveAfter(step, reply, fresh, !obstacle && !parent)),
          });
        if (operation.endpoint.effect === 'create') this.#created.set(write, { index, settle });
        await settle(afterwards);
        await parent?.settle(afterwards);
      },
    };
  }

  /** The result's word on undo. Empty when nothing was written. */
  report(): JsonObject {
    if (!this.#effective) return {};
    return this.#obstacle === undefined ? { change_id: this.#id } : { cannot_undo: this.#obstacle };
  }

  close(): void {
    try {
      if (this.#id !== undefined && !this.#effective) this.#journal?.remove(this.#id);
    } catch {
      // A change whose writes all failed is never listed, so one left behind does no harm.
    }
  }

  #store(journal: Journal, intent: Intent): void {
    try {
      if (this.#id !== undefined) journal.append(this.#id, intent);
      else this.#id = journal.begin({ ...this.#header, time: new Date().toISOString() }, intent);
    } catch (error) {
      const { code = 'an error' } = error as NodeJS.ErrnoException;
      throw new ToolError(
        'upstream-unavailable',
        `The undo history cannot be stored (${code}), so this write was not sent. Set ${journal.setting} to a writable folder, or to "off".`,
      );
    }
  }

  #note(outcome: Outcome): void {
    const { secrets } = this.#journal as Journal;
    const safe = secrets.foundIn(stringifyJson(outcome))
      ? { outcome: outcome.outcome, state: outcome.state }
      : outcome;
    try {
      this.#journal?.append(this.#id as string, safe);
    } catch {
      // Undo then takes the outcome as unknown, and compares the record with the stored intent.
    }
  }
}

async function saveAfter(
  step: Step,
  reply: unknown,
  context: Context,
  saves: boolean,
): Promise<Partial<Outcome>> {
  const { operation, request, current } = step;
  const id = fieldOf(reply, 'id');
  const record = typeof id === 'string' || typeof id === 'number' ? id : undefined;
  if (!saves) return { record };
  try {
    const policy = await operation.undo?.after?.(step, reply, context);
    return {
      record,
      policy,
      hook: await operation.hooks?.saveAfter?.({ ...context, request, current, reply }),
    };
  } catch {
    return { record };
  }
}
