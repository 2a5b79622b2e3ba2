// Which records a bulk change is for, found before any is touched.
import type { JsonObject } from '../../runtime/contract.js';
import type { BulkOptions } from '../../runtime/declared.js';
import type { RecordId } from '../../runtime/handler.js';
import { buildFrom, overlay, valueAt } from '../../runtime/paths.js';
import { noneFound } from '../../runtime/records/finder.js';
import { finderOf } from '../../runtime/records/lists.js';
import type { ApiRequest } from '../../runtime/upstream/endpoint.js';
import { plural } from '../../runtime/words.js';
import { EDITING, givenAs, type Job, namesOf } from './rule.js';

export interface Selection {
  records: JsonObject[];
  missing: RecordId[];
  inTrash: RecordId[];
}

const isBlank = (value: unknown): boolean =>
  value === null || (typeof value === 'string' && value.trim() === '');

/** An app reads a missing or empty filter as "all". */
function checkChoice(job: Job): void {
  const { context, target } = job;
  const [byIds, filters] = [givenAs(job, 'ids'), givenAs(job, 'filter')];
  if (byIds.length > 0 && filters.length > 0) {
    const changing = namesOf(job, ...EDITING);
    throw context.refuse(
      `Give ${namesOf(job, 'ids')} alone, or filters (${namesOf(job, 'filter')}), not both.${changing && ` The change itself goes in ${changing}.`}`,
    );
  }
  const choosing = namesOf(job, 'ids', 'filter');
  if (choosing !== '' && byIds.length + filters.length === 0)
    throw context.refuse(`Choose the ${plural(target.kind.noun)} with at least one of ${choosing}.`);
  const blank = filters.find(({ name }) => isBlank(context.given[name]));
  if (blank)
    throw context.refuse(
      `${blank.name} is blank, which could match every ${target.kind.noun}. Give it a value, or leave it out.`,
    );
}

async function lookUp(job: Job, options: BulkOptions<JsonObject>): Promise<Omit<Selection, 'inTrash'>> {
  const { rule, context, target, request, filter, within, args } = job;
  const finder = finderOf(target.kind, context);
  const [byIds] = givenAs(job, 'ids');
  if (byIds) {
    const ids = args[byIds.name] as RecordId[];
    const { found, missing } = await (options.lookUp?.(ids) ?? finder.byIds(ids, within));
    if (found.length === 0 && !options.mayFindNone) throw noneFound(target.kind);
    return { records: found, missing };
  }
  if (options.select) return { records: await options.select(), missing: [] };
  if (!rule.list) throw new Error('a bulk tool with filters needs "list", or a handler that gives "select"');
  const narrowed = overlay(buildFrom(request, rule.list.with), filter) as ApiRequest;
  return { records: await finder.search(rule.list.operation, narrowed), missing: [] };
}

export async function select(job: Job, options: BulkOptions<JsonObject>): Promise<Selection> {
  checkChoice(job);
  const { kind } = job.target;
  const { records, missing } = await lookUp(job, options);
  // A list that shifts between two pages repeats a record.
  const { all } = finderOf(kind, job.context).setOf(records);
  const isInTrash = (record: JsonObject): boolean =>
    kind.trash !== undefined && Boolean(valueAt(record, kind.trash));
  return {
    records: all.filter((record) => !isInTrash(record)),
    missing,
    inTrash: all.filter(isInTrash).map((record) => valueAt(record, kind.id) as RecordId),
  };
}
