// Undo by sending the earlier values of the touched fields through the same operation.
import { readCurrent, touchedBy } from '../runtime/change/check.js';
import { PlannedWrite } from '../runtime/change/writes.js';
import type { JsonObject } from '../runtime/contract.js';
import type { Context } from '../runtime/handler.js';
import { isRecord } from '../runtime/json.js';
import type { Current, Operation, Saved, Subject, UndoPolicy } from '../runtime/operation.js';
import {
  buildFrom,
  fieldOf,
  formatPath,
  overlay,
  parsePath,
  pick,
  type ValueSource,
} from '../runtime/paths.js';
import { addressAfter, asRecordId } from '../runtime/records.js';
import type { ApiRequest } from '../runtime/upstream/endpoint.js';
import {
  bodyBack,
  bodyBackFromFormat1,
  type Earlier,
  type EarlierInFormat1,
  earlierValues,
  type Mark,
  marksAfter,
} from './earlier-values.js';
import { leaveAlone } from './undo.js';

/** These belong to one request, where the other headers may pick the record. */
const SPENT_HEADER = /^if-|idempoten|request-?id/i;

interface Rule {
  caveat?: string;
  /** Where the body's fields come from, for those that a read spells in another way. */
  with?: Record<string, ValueSource>;
  /** Fields that a read spells in another way, and that `with` leaves out. */
  unmapped?: string[];
}

interface Place {
  target: ApiRequest;
  /** Where the record is once the write has changed the name that picks it. */
  moved?: ApiRequest | undefined;
  /** For a record that is picked by name, since another may take that. */
  id?: string | number | undefined;
}

type Before = Place & (Earlier | EarlierInFormat1);
type After = { marks: Mark[]; moved?: ApiRequest | undefined };

function leavesOf(value: unknown, path: string[]): string[] {
  if (!isRecord(value)) return value === undefined || path.length === 0 ? [] : [formatPath(path)];
  const inner = Object.entries(value).flatMap(([name, child]) => leavesOf(child, [...path, name]));
  return inner.length > 0 || path.length === 0 ? inner : [formatPath(path)];
}

function placeOf({ request, current }: Subject, now: unknown): Place {
  const { path, query, header, cookie } = request;
  const kept = Object.entries(header ?? {}).filter(([name]) => !SPENT_HEADER.test(name));
  const target = { path, query, cookie, ...(kept.length > 0 && { header: Object.fromEntries(kept) }) };
  const [moved, id] = [addressAfter(target, current, now), asRecordId(fieldOf(current, 'id'))];
  const isById = Object.values({ ...path, ...query })
    .map(String)
    .includes(String(id));
  return { target, moved: moved === target ? undefined : moved, id: isById ? undefined : id };
}

const setsOf = ({ target }: Operation): string[] => target?.kind.sets ?? [];

export function restoreFields({ caveat, with: sources, unmapped = [] }: Rule = {}): UndoPolicy {
  const asBody =
    sources && ((record: unknown): unknown => overlay(record, buildFrom({ current: record }, sources).body));
  const view = asBody ?? ((record: unknown): unknown => record);

  async function wayBack(
    operation: Operation,
    saved: Saved,
    context: Context,
  ): Promise<{ address: ApiRequest; record: object; body: JsonObject | undefined }> {
    const [before, after] = [saved.before as Before, saved.after as After | undefined];
    const { target, id } = before;
    for (const place of new Set([(after ?? before).moved ?? target, target])) {
      const address = saved.repoint(operation.endpoint.id, place);
      const record = await context.orMissing(readCurrent(operation.current as Current, address, context));
      if (
        record === undefined ||
        (id !== undefined && address === place && asRecordId(fieldOf(record, 'id')) !== id)
      )
        continue;
      const body =
        'was' in before
          ? await bodyBack(view(record), before, after?.marks, setsOf(operation))
          : bodyBackFromFormat1(record, before, after);
      return { address, record, body };
    }
    throw leaveAlone('It no longer exists.');
  }

  return {
    caveat,
    restores: true,
    asBody,
    obstacle(subject) {
      const { operation, request, current } = subject;
      const foreign = touchedBy(subject).filter((path) => unmapped.includes(String(parsePath(path)[0])));
      if (foreign.length > 0) return `The app shows ${foreign.join(', ')} in another form than it takes.`;
      if (current === undefined) return undefined;
      // An app that merges objects itself would keep a new key, whatever undo sent.
      const { missing } = pick(
        view(current),
        operation.merge ? touchedBy(subject) : leavesOf(request.body, []),
      );
      return missing.length === 0 ? undefined : `The app does not show the earlier ${missing.join(', ')}.`;
    },
    async before(subject): Promise<Before> {
      const { operation, request, current } = subject;
      const earlier = await earlierValues(view(current), request.body, touchedBy(subject), setsOf(operation));
      return { ...placeOf(subject, request.body), ...earlier };
    },
    async after(subject, reply, context): Promise<After> {
      const { operation, request, current } = subject;
      const fields = touchedBy(subject);
      const isWhole = pick(view(reply), fields).missing.length === 0;
      const { target, moved } = placeOf(subject, isWhole ? reply : request.body);
      const stored = isWhole
        ? reply
        : await readCurrent(operation.current as Current, moved ?? target, context);
      return {
        marks: await marksAfter(view(stored), view(current), request.body, fields, setsOf(operation)),
        moved,
      };
    },
    async revert(operation, saved, context) {
      const { address, record, body } = await wayBack(operation, saved, context);
      if (!body) return [];
      const write = new PlannedWrite(operation.endpoint.id, { ...address, body }, { seen: record });
      write.replaces = true;
      return [write];
    },
    isRestored: async (operation, saved, context) =>
      (await wayBack(operation, saved, context)).body === undefined,
  };
}
