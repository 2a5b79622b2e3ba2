// What a bulk change adds to and removes from one list of each record.
import type { Write } from '../../runtime/handler.js';
import type { Members, RecordKind } from '../../runtime/operation.js';
import { parsePath, valueAt } from '../../runtime/paths.js';
import { finderOf } from '../../runtime/records/lists.js';
import { caseless, idKey } from '../../runtime/records/tree.js';
import { shown } from '../../runtime/words.js';
import type { BulkArgument, Job } from './rule.js';

export interface ListEdit {
  field: string;
  /** What its items name. */
  kind: RecordKind | undefined;
  noun: string;
  /** Set for a list that has operations of its own. */
  members: Members | undefined;
  add: unknown[];
  /** Each as the caller wrote it, and as the list would hold it. A member that does not exist is missing. */
  remove: { said: unknown; item: unknown; isMissing: boolean }[];
  removesOthers: boolean;
  /** Equal for two items that are one. */
  keyOf(item: unknown): unknown;
  /** Create the members that are new. */
  writes: Write[];
}

export interface ListChange {
  edit: ListEdit;
  had: unknown[];
  gained: unknown[];
  lost: unknown[];
}

/** `tags` for `tags[].name`. */
export const listName = (field: string): string => String(parsePath(field)[0]);

async function editOf(job: Job, own: BulkArgument[]): Promise<ListEdit> {
  const { args, context, kinds, target, within } = job;
  const nameFor = (role: string): string => own.find((one) => one.role === role)?.name ?? '';
  const itemsOf = (role: string): unknown[] =>
    [args[nameFor(role)] ?? []].flat().map((item) => (typeof item === 'string' ? item.trim() : item));
  const field = own.find(({ role }) => role !== 'replace')?.field ?? '';
  const members = target.kind.members?.[field];
  const kind = kinds[members?.kind ?? own.find(({ record }) => record)?.record ?? ''];
  const keyOf = (item: unknown): unknown =>
    !members && kind?.match === 'caseless' && typeof item === 'string' ? caseless(item) : idKey(item);
  const finder = members && kind && finderOf(kind, context);
  const identified = (said: unknown[]): Promise<ListEdit['remove']> =>
    context.map(said, async (one) => {
      const record = await finder?.find(one as string, within);
      return {
        said: one,
        isMissing: Boolean(finder) && !record,
        item: record ? valueAt(record, kind?.id ?? '') : finder ? caseless(String(one)) : one,
      };
    });

  const [added, remove] = [await identified(itemsOf('add')), await identified(itemsOf('remove'))];
  const both = added.find(({ item }) => remove.some((other) => keyOf(other.item) === keyOf(item)));
  if (both)
    throw context.refuse(
      `${shown(both.said)} is in both ${nameFor('add')} and ${nameFor('remove')}. Keep it in one.`,
    );
  const { ids, writes } = (await finder?.ensure(itemsOf('add') as string[], context.write, within)) ?? {
    ids: itemsOf('add'),
    writes: [],
  };
  const add = ids.filter((item, index) => ids.findIndex((other) => keyOf(other) === keyOf(item)) === index);
  return {
    field,
    kind,
    noun: kind?.noun ?? own[0]?.noun ?? 'item',
    members,
    add,
    remove,
    removesOthers: args[nameFor('replace')] === true,
    keyOf,
    writes,
  };
}

/** The lists that this call edits. */
export async function listEdits(job: Job): Promise<ListEdit[]> {
  const editing = job.rule.arguments.filter(({ role }) => ['add', 'remove', 'replace'].includes(role));
  const edits = await job.context.map([...new Set(editing.map(({ field }) => listName(field)))], (name) =>
    editOf(
      job,
      editing.filter(({ field }) => listName(field) === name),
    ),
  );
  return edits.filter(({ add, remove, removesOthers }) => add.length + remove.length > 0 || removesOthers);
}

export function changeTo(edit: ListEdit, had: unknown[]): ListChange {
  const { add, remove, removesOthers, keyOf } = edit;
  const among = (items: unknown[]): ((item: unknown) => boolean) => {
    const keys = new Set(items.map(keyOf));
    return (item) => keys.has(keyOf(item));
  };
  const [isHeld, isAdded, isRemoved] = [among(had), among(add), among(remove.map(({ item }) => item))];
  return {
    edit,
    had,
    gained: add.filter((item) => !isHeld(item)),
    lost: had.filter((item) => !isAdded(item) && (removesOthers || isRemoved(item))),
  };
}
