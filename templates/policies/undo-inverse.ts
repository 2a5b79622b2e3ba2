// Undo by another operation, such as the delete of what was created.
import { readCurrent } from '../runtime/change/check.js';
import { PlannedWrite } from '../runtime/change/writes.js';
import { fingerprint, orderedPrint } from '../runtime/fingerprint.js';
import type { Context } from '../runtime/handler.js';
import type { Current, Operation, Saved, UndoPolicy } from '../runtime/operation.js';
import { buildFrom, fieldOf, pick, takeFrom, type ValueSource } from '../runtime/paths.js';
import type { ApiRequest } from '../runtime/upstream/endpoint.js';
import { editedSince, leaveAlone } from './undo.js';
import { withoutEmptyLists } from './undo-empty.js';
import { hasOtherKey, isTheNewRecord } from './undo-proof.js';

interface Rule {
  operation: string;
  with: Record<string, ValueSource>;
  /** The inverse deletes, so a record that is already gone needs nothing. */
  deletes?: boolean;
  /** A record implies it, so nobody has vouched for the key. */
  guessed?: boolean;
  caveat?: string;
}

interface Opposite {
  request?: ApiRequest | undefined;
  /** A fingerprint of the watched fields. */
  watched?: string | undefined;
  /** Absent in journal format 1, whose fingerprints ignore the order of lists. */
  ordered?: true;
}

export function inverseWrite(rule: Rule, watch?: { fields: string[]; current: Current }): UndoPolicy {
  const keys = Object.values(rule.with).flatMap((source) =>
    typeof source === 'string' && source.startsWith('reply.') ? source.slice('reply.'.length) : [],
  );
  const requestFrom = (scope: object): ApiRequest | undefined => {
    const fromReply = Object.values(rule.with).filter(
      (source) => typeof source === 'string' && /^reply\b/.test(source),
    );
    return fromReply.every((source) => takeFrom(scope, source) !== undefined)
      ? buildFrom(scope, rule.with)
      : undefined;
  };
  const printOf = (record: unknown, { target }: Operation, ordered: boolean): string | undefined => {
    if (!watch || record === undefined) return undefined;
    const { value: watched } = pick(record, watch.fields);
    const value = rule.guessed ? withoutEmptyLists(watched) : watched;
    return ordered ? orderedPrint(value, target?.kind.sets) : fingerprint(value);
  };
  const read = async (request: ApiRequest, context: Context): Promise<unknown> =>
    watch && context.orMissing(readCurrent(watch.current, request, context));
  const opened = (
    saved: Saved,
  ): { before: Opposite; after: Opposite | undefined; request: ApiRequest | undefined } => {
    const [before, after] = [saved.before as Opposite, saved.after as Opposite | undefined];
    const request = after?.request ?? before.request;
    return { before, after, request: request && saved.repoint(rule.operation, request) };
  };
  return {
    caveat: rule.caveat,
    obstacle: () => undefined,
    async lateObstacle({ request, current }, reply, context) {
      if (!watch || !rule.deletes) return undefined;
      const by = keys.length > 0 ? `its ${keys.join(' and ')}` : 'its address';
      const opposite = requestFrom({ ...request, current, reply });
      if (!opposite) return rule.guessed ? `The reply does not give ${by}.` : undefined;
      if (rule.guessed && fieldOf(request.body, 'id') !== undefined)
        return 'The call gave the id, so it may have replaced a record that was there before.';
      const record = await read(opposite, context).catch(() => undefined);
      const creation = { body: request.body, reply, record, keys };
      if (rule.guessed && record === undefined) return `The new record could not be read by ${by}.`;
      const isOther = rule.guessed ? !isTheNewRecord(creation) : hasOtherKey(creation);
      return isOther ? `Reading the new record by ${by} gives what may be another record.` : undefined;
    },
    before: ({ operation, request, current }): Opposite => ({
      request: requestFrom({ ...request, current }),
      watched: printOf(current, operation, true),
      ordered: true,
    }),
    async after({ operation, request, current }, reply, context): Promise<Opposite> {
      const opposite = requestFrom({ ...request, current, reply });
      // Without the read, the request is still the only way back.
      const record = opposite && (await read(opposite, context).catch(() => reply));
      const isWhole = pick(record, watch?.fields ?? []).missing.length === 0 || record !== reply;
      return { request: opposite, watched: isWhole ? printOf(record, operation, true) : undefined };
    },
    async revert(operation, saved, context) {
      const { before, after, request } = opened(saved);
      // Without proof of what happened, the opposite write could duplicate or remove the wrong thing.
      if (!request || (!saved.happened && before.watched === undefined))
        throw leaveAlone(
          'What became of this write was not recorded, so check the record and change it by hand.',
        );
      if (watch) {
        if (before.watched !== undefined && before.watched === after?.watched) return [];
        const now = printOf(await read(request, context), operation, before.ordered === true);
        if (
          now === undefined &&
          rule.guessed &&
          keys.some((key) => key !== 'id' && watch.fields.includes(key))
        )
          throw leaveAlone('No record has that name now. It was deleted or renamed since.');
        if (now === undefined && rule.deletes) return [];
        if (now === undefined) throw leaveAlone('It no longer exists.');
        if (now === before.watched) return [];
        if (after && after.watched === undefined && before.watched === undefined)
          throw leaveAlone(
            'It could not be read after the change, so an edit since would go unseen. Remove it by hand.',
          );
        if (after?.watched !== undefined && now !== after.watched) throw editedSince();
      }
      return [new PlannedWrite(rule.operation, request)];
    },
    async isRestored(operation, saved, context) {
      const { before, request } = opened(saved);
      if (!request || before.watched === undefined) return false;
      return printOf(await read(request, context), operation, before.ordered === true) === before.watched;
    },
  };
}
