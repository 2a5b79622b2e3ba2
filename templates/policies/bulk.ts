// One change to many records: chosen by id or by filters, and one write for each that would differ.
import type { JsonObject } from '../runtime/contract.js';
import type { BulkOptions, BulkPlan } from '../runtime/declared.js';
import type { Planned } from '../runtime/handler.js';
import { identityOf } from '../runtime/json.js';
import type { Operation, RecordKind, Target } from '../runtime/operation.js';
import { buildFrom, valueAt, withValue } from '../runtime/paths.js';
import type { Planner } from '../runtime/tool.js';
import type { ApiRequest } from '../runtime/upstream/endpoint.js';
import { listEdits } from './bulk/lists.js';
import { memberReader } from './bulk/members.js';
import { changeOf, type RecordChange, requestFor } from './bulk/record.js';
import { type BulkRule, EDITING, givenAs, type Job, namesOf } from './bulk/rule.js';
import { select } from './bulk/selection.js';
import { questionOf, warningsOf } from './bulk/words.js';

function setsOf(job: Job, { set }: BulkOptions<JsonObject>): Map<string, unknown> {
  const { rule, request, context, target } = job;
  const fields = [
    ...rule.fixed,
    ...rule.arguments.filter(({ role }) => role === 'set').map(({ field }) => field),
  ];
  const sets = new Map(
    fields
      .map((field) => [field, valueAt(request.body, field)] as const)
      .filter(([, value]) => value !== undefined),
  );
  if (set) sets.set(set.field, set.value);
  const isEmpty = sets.size + givenAs(job, 'add', 'remove', 'replace').length === 0;
  if (isEmpty && namesOf(job, ...EDITING) !== '' && target.effect !== 'delete')
    throw context.refuse(`Nothing to change. Say what to change with ${namesOf(job, ...EDITING)}.`);
  return sets;
}

/** What the app would create on the side, such as a new tag, is created once and outright, where undo can remove it. */
async function preparations(changes: RecordChange[], job: Job): Promise<Planned[]> {
  const { operation, context, rule } = job;
  const lists = await context.map(rule.prepares ? changes : [], async ({ id, record, lists: own }) => {
    const gaining = own.filter(({ edit, gained }) => !edit.members && gained.length > 0);
    if (gaining.length === 0) return [];
    const body = gaining.reduce<unknown>(
      (built, { edit, gained }) => withValue(built, edit.field, gained),
      {},
    );
    return (
      (await operation.hooks?.prepare?.({
        ...context,
        request: requestFor(job, id, body),
        current: record,
      })) ?? []
    );
  });
  return [
    ...new Map(lists.flat().map((write) => [identityOf([write.operation, write.request]), write])).values(),
  ];
}

async function planBulk(job: Job, options: BulkOptions<JsonObject>): Promise<BulkPlan<JsonObject>> {
  const { set } = options;
  const [sets, lists] = [setsOf(job, options), await listEdits(job)];
  const selection = await select(job, options);
  const membersOf = await memberReader(job, lists, selection.records.length, options);
  const edits = { sets, lists, membersOf, showsAll: options.showsAll === true };
  const all = await job.context.map(selection.records, (record) => changeOf(job, record, edits));
  const judged = all
    .filter(({ writes }) => writes.length > 0)
    .map((change) => ({ change, error: options.refuses?.(change.record) }));
  const changes = judged.flatMap(({ change, error }) => (error === undefined ? [change] : []));
  const first = [...(set?.writes ?? []), ...edits.lists.flatMap(({ writes }) => writes)];
  return {
    ...(changes.length > 0 && {
      writes: [...first, ...(await preparations(changes, job))],
      ...(await questionOf(changes, selection, job, set)),
    }),
    each: changes.map(({ id, writes }) => ({ id, writes })),
    refused: judged.flatMap(({ change: { id }, error }) => (error === undefined ? [] : [{ id, error }])),
    warnings: warningsOf(all, edits.lists, selection, job),
    selected: selection.records,
    result: ({ succeeded }) => ({
      matched: all.map(({ id }) => id),
      changed: succeeded,
      unchanged: all.filter(({ writes }) => writes.length === 0).map(({ id }) => id),
      missing: selection.missing,
      in_trash: selection.inTrash,
    }),
  };
}

export function bulkChange(operation: Operation, rule: BulkRule, kinds: Record<string, RecordKind>): Planner {
  const target = operation.target as Target;
  return (args, context, options = {}) => {
    const { path, query, header, cookie, body, filter } = context.request as ApiRequest & {
      filter?: ApiRequest;
    };
    const parts = Object.entries({ path, query, header, cookie, body }).filter(
      ([, part]) => part !== undefined,
    );
    const request: ApiRequest = Object.fromEntries(parts);
    const within = buildFrom(request, target.address);
    return planBulk({ operation, target, rule, kinds, args, context, request, filter, within }, options);
  };
}
