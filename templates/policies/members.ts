// A list of other records that operations of its own keep, such as the tags of a note.
import { PlannedWrite, referencesIn } from '../runtime/change/writes.js';
import type { Context, Foreseen, OperationHooks, RecordId } from '../runtime/handler.js';
import type { MemberWrite, Operation, RecordKind } from '../runtime/operation.js';
import { buildFrom, valueAt, withValue } from '../runtime/paths.js';
import { addressWith, asRecordId, idAt, nameIn } from '../runtime/records/address.js';
import { finderOf } from '../runtime/records/lists.js';
import { idKey } from '../runtime/records/tree.js';
import type { Planner } from '../runtime/tool.js';
import type { ApiRequest } from '../runtime/upstream/endpoint.js';
import { quote } from '../runtime/words.js';

export interface Membership {
  owner: RecordKind;
  member: RecordKind;
  field: string;
  side: 'list' | 'add' | 'remove';
  /** The operation declares no undo of its own. */
  undoes?: boolean;
}

interface Joining {
  address: ApiRequest;
  id: RecordId;
  memberIds: RecordId[];
}

const has = (ids: readonly unknown[], id: unknown): boolean => ids.map(idKey).includes(idKey(id));

const without = (ids: RecordId[], others: RecordId[]): RecordId[] => ids.filter((id) => !has(others, id));

const sideOf = ({ owner, field, side }: Membership): MemberWrite =>
  owner.members?.[field]?.[side] as MemberWrite;

export function memberWrite(rule: MemberWrite, address: ApiRequest, memberId: unknown): PlannedWrite {
  const request = withValue(
    buildFrom(address, rule.with),
    rule.member,
    rule.takesList ? [memberId] : memberId,
  );
  return new PlannedWrite(rule.operation, request as ApiRequest);
}

/** Reads a request backwards, to the record and the members that it is about. */
function joiningIn(membership: Membership, request: ApiRequest): Joining {
  const { with: sources, member } = sideOf(membership);
  const backwards = Object.entries(sources).flatMap(([to, from]) =>
    typeof from === 'string' ? [[from, to]] : [],
  );
  const address = buildFrom(request, Object.fromEntries(backwards));
  const memberIds = member === undefined ? [] : [valueAt(request, member) ?? []].flat();
  return { address, id: idAt(membership.owner, address) as RecordId, memberIds: memberIds as RecordId[] };
}

/** The members that the write would really add or remove. */
async function changedBy(membership: Membership, request: ApiRequest, context: Context): Promise<RecordId[]> {
  const { address, id, memberIds } = joiningIn(membership, request);
  const present = await finderOf(membership.owner, context).memberIds(membership.field, id, address);
  return memberIds.filter((memberId) => has(present, memberId) !== (membership.side === 'add'));
}

function readOwner({ owner }: Membership, { id, address }: Joining, { read }: Context): Promise<unknown> {
  return (read[owner.get as string] as Context['read'][string])(addressWith(owner, id, address));
}

/** A write that changed nothing would give undo a member to take away. */
export function unlessSo(membership: Membership): Planner {
  return async (_args, context) => {
    const { request } = context;
    const { operation, member, takesList } = sideOf(membership);
    // The members of a record that does not exist may come as an empty list.
    await readOwner(membership, joiningIn(membership, request), context);
    const changed = await changedBy(membership, request, context);
    const narrowed = takesList ? (withValue(request, member, changed) as ApiRequest) : request;
    return { writes: changed.length > 0 ? [new PlannedWrite(operation, narrowed)] : [] };
  };
}

async function told(membership: Membership, request: ApiRequest, context: Context): Promise<Foreseen[]> {
  const { owner, member, side } = membership;
  const { id, address, memberIds } = joiningIn(membership, request);
  const details = await context.map(memberIds, async (memberId) => {
    // A member that the same call creates has no id yet.
    const isKnown = asRecordId(memberId) !== undefined;
    const name = isKnown
      ? nameIn(member, await finderOf(member, context).byId(memberId, address))
      : nameIn(member, referencesIn(memberId)[0]?.write.request.body);
    const noun = `${isKnown ? '' : 'new '}${member.noun}`;
    const which = name === undefined ? `a ${noun}` : `the ${noun} ${quote(name)}`;
    return `${side === 'add' ? 'Gains' : 'Loses'} ${which}.`;
  });
  return [{ kind: owner.kind, effect: 'update', id, fields: {}, detail: details.join(' ') }];
}

/** For the later calls of a batch, the members' ids stand in a field of the record. */
async function planned(membership: Membership, request: ApiRequest, context: Context): Promise<Foreseen[]> {
  const { owner, member, field, side } = membership;
  const joining = joiningIn(membership, request);
  const { id, address, memberIds } = joining;
  const was = (await readOwner(membership, joining, context)) as object;
  const before = await finderOf(owner, context).memberIds(field, id, address);
  const after = [...without(before, memberIds), ...(side === 'add' ? memberIds : [])];
  // Only a record that is planned can join a list.
  const members = await context.map(memberIds, async (memberId): Promise<Foreseen> => {
    const record = await finderOf(member, context).byId(memberId, address);
    return { kind: member.kind, effect: 'update', id: memberId, was: record, fields: {} };
  });
  return [
    { kind: owner.kind, effect: 'update', id, was: { ...was, [field]: before }, fields: { [field]: after } },
    ...members,
  ];
}

/** Undo goes by the list before and after, since an app may drop one member for another. */
function undoHooks(membership: Membership): OperationHooks {
  const { owner, member, field, side } = membership;
  const listed = ({ id, address }: Joining, context: Context): Promise<RecordId[]> =>
    finderOf(owner, context).memberIds(field, id, address);
  return {
    async saveBefore(context) {
      const joining = joiningIn(membership, context.request);
      return { ...joining, had: await listed(joining, context) };
    },
    saveAfter: (context) => listed(joiningIn(membership, context.request), context),
    async revert(context) {
      const { had, ...saved } = context.before as Joining & { had: RecordId[] };
      const meant = side === 'add' ? [...had, ...saved.memberIds] : without(had, saved.memberIds);
      const got = (context.after as RecordId[] | undefined) ?? meant;
      const id = context.idNow(owner.kind, saved.id);
      const address = addressWith(owner, id, saved.address);
      const present = await listed({ ...saved, id, address }, context);
      const back = (way: 'add' | 'remove', ids: RecordId[]): PlannedWrite[] =>
        ids
          .map((memberId) => context.idNow(member.kind, memberId))
          .filter((memberId) => has(present, memberId) === (way === 'remove'))
          .map((memberId) => memberWrite(sideOf({ ...membership, side: way }), address, memberId));
      return [...back('remove', without(got, had)), ...back('add', without(had, got))];
    },
  };
}

/** The hooks that follow from the declaration. The operation's own take their place. */
export function memberHooks(membership: Membership, own?: OperationHooks): NonNullable<Operation['hooks']> {
  const { owner, field, side } = membership;
  if (side === 'list') {
    return {
      selects({ request, planned: plannedAs }) {
        const { id: ownId, address } = joiningIn(membership, request);
        const ids = plannedAs(owner.kind, ownId, address)?.after[field];
        return ({ id }) => (Array.isArray(ids) ? has(ids, id) : 'as before');
      },
      ...own,
    };
  }
  return {
    foresee: (context) => told(membership, context.request, context),
    sideEffects: (context) => planned(membership, context.request, context),
    ...(membership.undoes && undoHooks(membership)),
    isDone: async (context) => (await changedBy(membership, context.request, context)).length === 0,
    ...own,
  };
}
