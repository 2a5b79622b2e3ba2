// Undo by sending the earlier values of the touched fields through the same operation.
import { readCurrent, touchedBy } from '../runtime/change/check.js';
import { PlannedWrite } from '../runtime/change/writes.js';
import type { JsonObject } from '../runtime/contract.js';
import { fingerprint } from '../runtime/fingerprint.js';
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
  valueAt,
} from '../runtime/paths.js';
import { addressAfter, asRecordId } from '../runtime/records/address.js';
import type { ApiRequest } from '../runtime/upstream/endpoint.js';
import {
  bodyBack,
  bodyBackFromFormat1,
  changedBesides,
  type Earlier,
  type EarlierInFormat1,
  earlierValues,
  type Mark,
  marksAfter,
} from './earlier-values.js';
import { leaveAlone } from './undo.js';
import { type EmptyRule, filled, withEmptyLists } from './undo-empty.js';
import { misspelling, rounding } from './undo-proof.js';

/** These belong to one request, where the other headers may pick the record. */
const SPENT_HEADER = /^if-|idempoten|request-?id/i;

interface Rule {
  caveat?: string;
  /** Where the body's fields come from, for those that a read spells in another way. */
  with?: Record<string, ValueSource>;
  /** Fields that a read spells in another way, and that `with` leaves out. */
  unmapped?: string[];
  /** Fields that cannot be written back. */
  except?: string[];
  /** The fields of the body that say which record is meant. */
  picks?: string[];
  /** Where a record implies the rule: the fields that undo also puts back if the app changes them unasked. */
  others?: string[];
  /** For an app that may ignore an empty value. */
  empty?: EmptyRule;
}

interface Place {
  target: ApiRequest;
  /** Where the record is once the write has changed the name that picks it. */
  moved?: ApiRequest | undefined;
  /** For a record that is picked by name, since another may take that. */
  id?: string | number | undefined;
}

type Before = Place & (Earlier | EarlierInFormat1);
type After = { marks: Mark[]; besides?: Earlier | undefined; moved?: ApiRequest | undefined };

function leavesOf(value: unknown, path: string[]): string[] {
  if (!isRecord(value)) return value === undefined || path.length === 0 ? [] : [formatPath(path)];
  const inner = Object.entries(value).flatMap(([name, child]) => leavesOf(child, [...path, name]));
  return inner.length > 0 || path.length === 0 ? inner : [formatPath(path)];
}

function placeOf({ request, current }: Subject, now: unknown, picks: string[] | undefined): Place {
  const { path, query, header, cookie } = request;
  const kept = Object.entries(header ?? {}).filter(([name]) => !SPENT_HEADER.test(name));
  const body = picks && pick(request.body, picks).value;
  const target = {
    path,
    query,
    cookie,
    ...(body && { body }),
    ...(kept.length > 0 && { header: Object.fromEntries(kept) }),
  };
  const [moved, id] = [addressAfter(target, current, now), asRecordId(fieldOf(current, 'id'))];
  const isById = Object.values({ ...path, ...query, ...body })
    .map(String)
    .includes(String(id));
  return { target, moved: moved === target ? undefined : moved, id: isById ? undefined : id };
}

const setsOf = ({ target }: Operation): string[] => target?.kind.sets ?? [];

export function restoreFields(rule: Rule = {}): UndoPolicy {
  const { caveat, with: sources, unmapped = [], except = [], picks, others, empty } = rule;
  const view = (record: unknown): unknown => {
    const mapped = sources ? overlay(record, buildFrom({ current: record }, sources).body) : record;
    return empty ? withEmptyLists(mapped, empty) : mapped;
  };
  const asBody = (sources ?? empty) && view;
  const untouched = ({ request }: Subject): string[] =>
    (others ?? []).filter((field) => valueAt(request.body, field) === undefined);
  const filling = (value: null | '', { request: { body }, current }: Subject): string[] =>
    empty ? filled(value, view(current), body, leavesOf(body, []), empty) : [];

  async function stateAfter(
    subject: Subject,
    reply: unknown,
    context: Context,
  ): Promise<{ stored: unknown; moved: ApiRequest | undefined }> {
    const { operation, request, current } = subject;
    const lacks = (paths: string[]): boolean => pick(view(reply), paths).missing.length > 0;
    const isWhole = !lacks(touchedBy(subject));
    const { target, moved } = placeOf(subject, isWhole ? reply : request.body, picks);
    // A reply may spell a field otherwise than the read does, and only the read is compared later.
    const isChanged = (field: string): boolean =>
      fingerprint(pick(view(reply), [field]).value) !== fingerprint(pick(view(current), [field]).value);
    const stored =
      isWhole && !untouched(subject).some(isChanged)
        ? reply
        : await readCurrent(operation.current as Current, moved ?? target, context);
    return { stored: view(stored), moved };
  }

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
      const more =
        after?.besides && (await bodyBack(view(record), after.besides, undefined, setsOf(operation)));
      return { address, record, body: more ? { ...more, ...body } : body };
    }
    throw leaveAlone('It no longer exists.');
  }

  return {
    caveat,
    restores: true,
    asBody,
    obstacle(subject) {
      const { operation, request, current } = subject;
      const among = (names: string[]): string[] =>
        touchedBy(subject).filter((path) => names.includes(String(parsePath(path)[0])));
      const [foreign, oneWay] = [among(unmapped), among(except)];
      if (oneWay.length > 0) return `The earlier ${oneWay.join(', ')} cannot be written back.`;
      if (foreign.length > 0) return `The app shows ${foreign.join(', ')} in another form than it takes.`;
      if (current === undefined) return undefined;
      // An app that merges objects itself would keep a new key, whatever undo sent.
      const isReplaced = operation.merge && (!empty || operation.endpoint.method === 'PUT');
      const { missing } = pick(view(current), isReplaced ? touchedBy(subject) : leavesOf(request.body, []));
      if (missing.length > 0) return `The app does not show the earlier ${missing.join(', ')}.`;
      const unset = filling(null, subject);
      return unset.length === 0 ? undefined : `The API has no way to unset ${unset.join(', ')} again.`;
    },
    doubt(subject) {
      const texts = subject.operation.endpoint.method === 'PUT' ? [] : filling('', subject);
      return texts.length === 0
        ? undefined
        : `Undo will try to empty ${texts.join(', ')} again, but cannot if the app ignores an empty text.`;
    },
    async before(subject): Promise<Before> {
      const { operation, request, current } = subject;
      const earlier = await earlierValues(view(current), request.body, touchedBy(subject), setsOf(operation));
      return { ...placeOf(subject, request.body, picks), ...earlier };
    },
    async lateObstacle(subject, reply, context) {
      if (!others || !sources) return undefined;
      const after = await stateAfter(subject, reply, context).catch(() => undefined);
      return after && misspelling(subject.request.body, after.stored, Object.keys(sources));
    },
    async lateDoubt(subject, reply, context) {
      if (!others) return undefined;
      const { operation, request, current } = subject;
      const after = await stateAfter(subject, reply, context).catch(() => undefined);
      const sent = overlay(operation.merge ? view(current) : {}, request.body);
      return after && rounding(view(current), sent, after.stored, others);
    },
    async after(subject, reply, context): Promise<After> {
      const { operation, request, current } = subject;
      const { stored, moved } = await stateAfter(subject, reply, context);
      return {
        marks: await marksAfter(stored, view(current), request.body, touchedBy(subject), setsOf(operation)),
        besides: await changedBesides(view(current), stored, untouched(subject), setsOf(operation)),
        moved,
      };
    },
    async revert(operation, saved, context) {
      const { address, record, body } = await wayBack(operation, saved, context);
      if (!body) return [];
      const write = new PlannedWrite(
        operation.endpoint.id,
        { ...address, body: overlay(address.body, body) },
        { seen: record },
      );
      write.replaces = true;
      return [write];
    },
    isRestored: async (operation, saved, context) =>
      (await wayBack(operation, saved, context)).body === undefined,
  };
}
