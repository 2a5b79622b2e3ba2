// Which members each record of a bulk change has, found with as few reads as can be.
import { ReplyField } from '../../runtime/change/writes.js';
import type { JsonObject } from '../../runtime/contract.js';
import type { BulkOptions } from '../../runtime/declared.js';
import type { RecordId } from '../../runtime/handler.js';
import { finderOf } from '../../runtime/records/lists.js';
import { idKey } from '../../runtime/records/tree.js';
import type { ListEdit } from './lists.js';
import type { Job } from './rule.js';

/** It may leave out the members that the edit does not concern. */
export type MemberReader = (edit: ListEdit, id: RecordId) => Promise<unknown[]> | unknown[];

type Holders = Map<unknown, Set<unknown>>;

/** For each member that the edit names, the records that have it. Undefined when each record must be asked. */
async function holdersIn(
  { field, add, remove, removesOthers, writes }: ListEdit,
  chosen: number,
  options: BulkOptions<JsonObject>,
): Promise<Holders | undefined> {
  if (removesOthers) return undefined;
  const isNew = (member: unknown): boolean =>
    member instanceof ReplyField && writes.some((write) => write === member.write);
  const existing = [
    ...add.filter((member) => !isNew(member)),
    ...remove.filter(({ isMissing }) => !isMissing).map(({ item }) => item),
  ];
  const holders: Holders = new Map();
  for (const member of existing) {
    const ids = await options.holders?.({ list: field, id: member as RecordId }, chosen);
    if (!ids) return undefined;
    holders.set(member, new Set(ids.map(idKey)));
  }
  return holders;
}

export async function memberReader(
  { target, context, within }: Job,
  lists: ListEdit[],
  chosen: number,
  options: BulkOptions<JsonObject>,
): Promise<MemberReader> {
  const known = new Map<ListEdit, Holders | undefined>();
  for (const edit of lists) if (edit.members) known.set(edit, await holdersIn(edit, chosen, options));
  return (edit, id) => {
    const holders = known.get(edit);
    if (!holders) return finderOf(target.kind, context).memberIds(edit.field, id, within);
    return [...holders].filter(([, ids]) => ids.has(idKey(id))).map(([member]) => member);
  };
}
