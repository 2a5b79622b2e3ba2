// What a bulk change does to one record.
import { PlannedWrite } from '../../runtime/change/writes.js';
import type { JsonObject } from '../../runtime/contract.js';
import type { RecordId } from '../../runtime/handler.js';
import { identityOf } from '../../runtime/json.js';
import { valueAt, withValue } from '../../runtime/paths.js';
import { addressWith, readRecord } from '../../runtime/records/address.js';
import { finderOf } from '../../runtime/records/lists.js';
import type { ApiRequest } from '../../runtime/upstream/endpoint.js';
import { shownId } from '../../runtime/words.js';
import { memberWrite } from '../members.js';
import { changeTo, type ListChange, type ListEdit, listName } from './lists.js';
import type { MemberReader } from './members.js';
import { EDITING, type Job, namesOf } from './rule.js';

export interface Edits {
  /** The values to set, by the body's field. */
  sets: Map<string, unknown>;
  lists: ListEdit[];
  membersOf: MemberReader;
  /** The records as they were found need no second read. */
  showsAll: boolean;
}

export interface RecordChange {
  id: RecordId;
  record: JsonObject;
  /** The fields of `sets` that differ. */
  differing: string[];
  lists: ListChange[];
  /** The write of the tool's own operation. */
  own: PlannedWrite | undefined;
  writes: PlannedWrite[];
}

const differs = (held: unknown, value: unknown): boolean =>
  held === undefined || identityOf(held) !== identityOf(value);

function heldIn(view: unknown, field: string, id: RecordId, { context, target }: Job): unknown[] {
  const items = valueAt(view, field);
  if (items === null) return [];
  const isPlain = (item: unknown): boolean =>
    item !== undefined && (typeof item !== 'object' || 'standIn' in Object(item));
  if (Array.isArray(items) && items.every(isPlain)) return items;
  throw context.refuse(
    `The app does not show the ${listName(field)} of ${target.kind.noun} ${shownId(id)} as they are written, so an edit could erase some. Nothing was changed.`,
    'upstream-unavailable',
  );
}

export function requestFor({ target, request }: Job, id: RecordId, body: unknown): ApiRequest {
  const source = target.address[target.kind.key.at(-1) ?? ''] as string;
  return withValue({ ...request, body }, source, id) as ApiRequest;
}

/** A tool with nothing to set sends its operation as it is, and so does a delete. */
function isPlainAction(job: Job, sets: Edits['sets']): boolean {
  return job.target.effect === 'delete' || (sets.size === 0 && namesOf(job, ...EDITING) === '');
}

function actionOn(job: Job, id: RecordId, record: JsonObject): PlannedWrite | undefined {
  const { target, operation, request } = job;
  const results = target.effect === 'delete' ? [] : Object.entries(target.to ?? {});
  const isDone = results.length > 0 && results.every(([field, value]) => !differs(record[field], value));
  return isDone ? undefined : new PlannedWrite(operation.endpoint.id, requestFor(job, id, request.body));
}

async function changeFrom(
  job: Job,
  record: JsonObject,
  { sets, lists, membersOf }: Edits,
): Promise<RecordChange> {
  const { target, operation, within, rule } = job;
  const view = operation.undo?.asBody?.(record) ?? record;
  const id = valueAt(record, target.kind.id) as RecordId;
  const changes: ListChange[] = [];
  for (const edit of lists) {
    const had = edit.members ? await membersOf(edit, id) : heldIn(view, edit.field, id, job);
    changes.push(changeTo(edit, had));
  }

  const differing = [...sets]
    .filter(([field, value]) => differs(valueAt(view, field), value))
    .map(([field]) => field);
  // Elsewhere, a field that is left out may be erased.
  const isPartial = operation.merge !== undefined || operation.endpoint.method === 'PATCH';
  const values = [...sets].filter(
    ([field]) => !isPartial || differing.includes(field) || rule.required.includes(listName(field)),
  );
  const edited = changes.filter(({ edit, gained, lost }) => !edit.members && gained.length + lost.length > 0);
  for (const { edit, had, gained, lost } of edited)
    values.push([edit.field, [...had.filter((item) => !lost.includes(item)), ...gained]]);
  const body = values.reduce<unknown>((built, [field, value]) => withValue(built, field, value), undefined);

  const own = isPlainAction(job, sets)
    ? actionOn(job, id, record)
    : differing.length + edited.length > 0
      ? new PlannedWrite(operation.endpoint.id, requestFor(job, id, body), { seen: record })
      : undefined;
  const address = addressWith(target.kind, id, within);
  const joinings = changes.flatMap(({ edit: { members }, gained, lost }) =>
    members
      ? [
          ...gained.map((member) => memberWrite(members.add, address, member)),
          ...lost.map((member) => memberWrite(members.remove, address, member)),
        ]
      : [],
  );
  return { id, record, differing, lists: changes, own, writes: [...joinings, ...(own ? [own] : [])] };
}

/** A list or a look-up may show less of a record than its own read, and a write is computed from that. */
export async function changeOf(job: Job, found: JsonObject, edits: Edits): Promise<RecordChange> {
  const { target, context, within, rule } = job;
  const { kind } = target;
  const fields = [
    ...edits.sets.keys(),
    ...edits.lists.filter(({ members }) => !members).map(({ field }) => field),
  ];
  const isShown = fields.every((field) => valueAt(found, listName(field)) !== undefined);
  const draft = isShown ? await changeFrom(job, found, edits) : undefined;
  if (draft && edits.showsAll) return draft;
  const id = valueAt(found, kind.id) as RecordId;
  // An id from a list counts only once it has picked the same record.
  if (rule.list && draft?.writes.length !== 0) await finderOf(kind, context).byId(id, within);
  if (draft && !(draft.own && (rule.list || kind.lookUp?.get))) return draft;
  const whole = kind.get && (await readRecord(kind, addressWith(kind, id, within), context));
  return changeFrom(job, (whole ?? found) as JsonObject, edits);
}
