// The lists of other records that a record has, where operations of their own read and change them.
import type { MemberWrite } from '../../templates/runtime/operation.js';
import { formatPath } from '../../templates/runtime/paths.js';
import type { At } from '../at.js';
import { propertyOf, typesOf } from '../schema/json-schema.js';
import { isBelow, pathParameters } from './addresses.js';
import { requiredParameters } from './current.js';
import type { Operation } from './model.js';
import { type DeclaredRecord, fixedFor, fromAddress, itemOf, requireFilled } from './record-rules.js';
import { declaredFields } from './schema-paths.js';
import { operationNamed, requestField, type Scope } from './scope.js';

const backwards = (sources: Record<string, unknown>): Record<string, string> =>
  Object.fromEntries(Object.entries(sources).map(([path, source]) => [String(source), path]));

/** The member is the one value of the request that the record's address leaves open. */
function memberWriteOf(
  { kind, get }: DeclaredRecord,
  write: Operation,
  at: At,
  scope: Scope,
): MemberWrite | undefined {
  const isDeclared = write.target?.kind === kind.kind && scope.index.files.get(write.id)?.value.changes;
  if (!isDeclared && !(get && isBelow(write, get)))
    return at.error(
      'missing-key',
      `Nothing says which ${kind.noun} ${write.id} changes.`,
      `Add "changes: { record: ${kind.kind}, id: <where its id goes> }" to ${write.id}.yaml.`,
    );
  const sources = isDeclared ? backwards(write.target?.address ?? {}) : fromAddress(get, write, scope);
  const body = declaredFields(propertyOf(write.request, 'body') ?? {}, scope.catalogs.requests);
  const [open = []] = [
    [...new Set([...pathParameters(write), ...requiredParameters(write)])],
    [...body.keys()].map((field) => formatPath(['body', field])),
  ]
    .map((paths) => paths.filter((path) => !(path in sources)))
    .filter((paths) => paths.length > 0);
  const [member, ...others] = open;
  if (member === undefined || others.length > 0)
    return at.error(
      'invalid-value',
      `${write.id} must take one value beside the ${kind.noun}, for the member, and takes ${open.join(', ') || 'none'}.`,
      'Name another operation, or write a handler.',
    );
  write.target = { kind: kind.kind, effect: 'update', address: backwards(sources) };
  const schema = scope.catalogs.requests.resolve(requestField(scope, write, member, at)?.schema ?? {});
  return {
    operation: write.id,
    with: sources,
    member,
    takesList: typesOf(schema).includes('array') || undefined,
  };
}

/** Nothing lists the records that have a member, unless the member's `dependents` do. */
function warnOfUse({ kind }: DeclaredRecord, operations: ReadonlyMap<string, Operation>): void {
  for (const { target, undo } of operations.values()) {
    if (target?.kind !== kind.kind || target.effect !== 'create' || undo?.form !== 'inverse') continue;
    undo.rule.caveat ??= `Undo deletes a new ${kind.noun} even if it is in use by then.`;
  }
}

/** Fills in `members` on the kinds, and `membership` on their operations. */
export function assignMembers(
  records: ReadonlyMap<string, DeclaredRecord>,
  operations: ReadonlyMap<string, Operation>,
  scope: Scope,
): void {
  for (const owner of records.values()) {
    for (const [field, written] of Object.entries(owner.written.members ?? {})) {
      const at = owner.at.in('members', field);
      const member =
        records.get(written.record) ?? at.in('record').unknown('record', written.record, records.keys());
      const [list, adder, remover] = (['list', 'add', 'remove'] as const).map((side) =>
        operations.get(
          operationNamed(scope, written[side], at.in(side), side === 'list' ? 'read' : 'write')?.id ?? '',
        ),
      );
      if (!owner.get) at.error('missing-key', 'Members need the read of one record.', 'Add "get".');
      if (!member || !list || !adder || !remover || !owner.get) continue;
      const sources = { ...fromAddress(owner.get, list, scope), ...fixedFor(member, list, scope) };
      itemOf(list, at.in('list'), scope);
      if (isBelow(list, owner.get))
        requireFilled(list, sources, `Give it under "fixed" of "${written.record}".`, at.in('list'));
      else
        at.in('list').error(
          'invalid-value',
          `${list.id} does not lie below ${owner.get.id}.`,
          "Name a read of one record's members.",
        );
      const [add, remove] = [
        memberWriteOf(owner, adder, at.in('add'), scope),
        memberWriteOf(owner, remover, at.in('remove'), scope),
      ];
      if (!add || !remove) continue;
      const members = { kind: written.record, list: { operation: list.id, with: sources }, add, remove };
      owner.kind.members = { ...owner.kind.members, [field]: members };
      const common = { owner: owner.kind.kind, member: written.record, field };
      list.membership = { ...common, side: 'list' };
      list.shows ??= { kinds: [written.record], how: 'some' };
      if (!member.kind.dependents) warnOfUse(member, operations);
      for (const [side, write] of [
        ['add', adder],
        ['remove', remover],
      ] as const) {
        const undoes = scope.index.files.get(write.id)?.value.undo === undefined;
        write.membership = { ...common, side, undoes };
        if (undoes)
          Object.assign(write, { undo: { form: 'hook', rule: {} }, undoUses: [adder.id, remover.id] });
      }
    }
  }
}
