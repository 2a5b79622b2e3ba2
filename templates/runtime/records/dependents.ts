// What depends on a record: counted for the question before a delete, and a reason for undo to keep it.
import type { JsonObject } from '../contract.js';
import type { Tally } from '../finding.js';
import type { Context, RecordId } from '../handler.js';
import type { Dependent, RecordKind } from '../operation.js';
import { buildFrom, takeFrom, valueAt } from '../paths.js';
import type { ApiRequest } from '../upstream/endpoint.js';
import { count, inWords } from '../words.js';
import { addressWith } from './address.js';
import { finderOf, readList, type Surroundings } from './lists.js';

export const DEPENDENTS = '{dependents}';

async function amountOf(
  { name, count: field, list, where = {} }: Dependent,
  { kind }: RecordKind,
  scope: ApiRequest & { current: unknown },
  context: Context,
  surroundings: Surroundings,
): Promise<number> {
  if (field !== undefined) {
    const value = valueAt(scope.current, field);
    return Array.isArray(value) ? value.length : Number(value ?? 0);
  }
  if (!list) {
    const hook = surroundings.hooks?.dependents?.[kind]?.[name];
    if (!hook) throw new Error(`server.hooks.ts lacks dependents.${kind}.${name}`);
    return (await hook(scope.current as never, context)).length;
  }
  const items = await readList(list.operation, buildFrom(scope, list.with), context, surroundings);
  const conditions = Object.entries(where);
  return items.filter((item) =>
    conditions.every(([path, source]) => String(valueAt(item, path)) === String(takeFrom(scope, source))),
  ).length;
}

/** In a tree, the records below count as dependents, and so does all that depends on those. */
export async function talliesOf(
  kind: RecordKind,
  records: readonly unknown[],
  within: ApiRequest,
  context: Context,
  surroundings: Surroundings,
): Promise<Tally[]> {
  const idOf = (record: unknown): RecordId => valueAt(record, kind.id) as RecordId;
  const own = new Set(records.map(idOf));
  const family = kind.parent ? (await finderOf(kind, context).list(within)).withDescendants(...own) : [];
  const below = family.filter((record) => !own.has(idOf(record)));
  const tallies = kind.parent
    ? [{ amount: below.length, words: count(below.length, `sub-${kind.noun}`) }]
    : [];
  for (const dependent of kind.dependents ?? []) {
    const amounts = await context.map([...records, ...below], (current) =>
      amountOf(
        dependent,
        kind,
        { ...addressWith(kind, idOf(current), within), current },
        context,
        surroundings,
      ),
    );
    const amount = amounts.reduce((sum, one) => sum + one, 0);
    tallies.push({ amount, words: `${amount} ${amount === 1 ? dependent.one : dependent.many}` });
  }
  return tallies;
}

export function hasDependents({ dependents, parent }: RecordKind): boolean {
  return dependents !== undefined || parent !== undefined;
}

/** "It has 2 sub-folders and 40 notes." A `wording` has its own place for the counts. */
export async function dependentsSentence(
  kind: RecordKind,
  records: readonly unknown[],
  within: ApiRequest,
  wording: string | undefined,
  context: Context,
): Promise<string | undefined> {
  if (!hasDependents(kind) || records.length === 0) return undefined;
  const tallies = await finderOf(kind, context).dependents(records as JsonObject[], within);
  if (wording === undefined && tallies.every(({ amount }) => amount === 0)) return undefined;
  const sentence = wording ?? `${records.length === 1 ? 'It has' : 'They have'} ${DEPENDENTS}.`;
  return sentence.split(DEPENDENTS).join(inWords(tallies.map(({ words }) => words)));
}
