// A bulk change in words: its question and its warnings.
import { masked } from '../../runtime/arguments/masked.js';
import { shownArgument } from '../../runtime/change/sentences.js';
import type { BulkOptions } from '../../runtime/declared.js';
import type { RecordId } from '../../runtime/handler.js';
import { fieldOf, valueAt } from '../../runtime/paths.js';
import { nameIn } from '../../runtime/records/address.js';
import { dependentsSentence } from '../../runtime/records/dependents.js';
import { finderOf } from '../../runtime/records/lists.js';
import {
  capitalised,
  chosenById,
  count,
  inWords,
  leftOutIds,
  oneLine,
  shown,
  shownId,
  theNamed,
} from '../../runtime/words.js';
import { type ListEdit, listName } from './lists.js';
import type { RecordChange } from './record.js';
import { type BulkArgument, givenAs, type Job } from './rule.js';
import type { Selection } from './selection.js';

/** A filter is shown at length, since its end may be what narrows it. */
const LONGEST_FILTER = 1000;

type Action = (records: string) => string;

const labelOf = (name: string): string => oneLine(name.replace(/_id$/, '').replaceAll('_', ' '));

function filled(wording: string, values: Record<string, string>): string {
  return wording.replace(/\{(records|value)\}/g, (whole, name: string) => values[name] ?? whole);
}

function worded({ name, says }: BulkArgument, fallback: string, job: Job, most?: number): Action {
  const value = job.context.given[name] ?? job.args[name];
  const wording = (typeof says === 'string' ? says : fieldOf(says, String(value))) ?? fallback;
  return (records) =>
    filled(String(wording), { records, value: shownArgument({ name, value: masked(value, name) }, most) });
}

function actionOf(argument: BulkArgument, changes: RecordChange[], job: Job): Action | undefined {
  const { name, role, field } = argument;
  if (role === 'set') {
    const isSet = changes.some(({ differing }) => differing.includes(field));
    return isSet ? worded(argument, `set the ${labelOf(name)} of {records} to {value}`, job) : undefined;
  }
  const own = changes
    .flatMap(({ lists }) => lists)
    .filter(({ edit }) => listName(edit.field) === listName(field));
  const edit = own.find(({ gained, lost }) => (role === 'add' ? gained : lost).length > 0)?.edit;
  if (!edit || (role !== 'add' && edit.removesOthers !== (role === 'replace'))) return undefined;
  const items =
    role === 'replace'
      ? count(new Set(own.flatMap(({ lost }) => lost)).size, `other ${edit.noun}`)
      : theNamed(edit.noun, [job.context.given[name] ?? job.args[name]].flat());
  return (records) => (role === 'add' ? `add ${items} to ${records}` : `take ${items} off ${records}`);
}

function actionsOf(changes: RecordChange[], job: Job, set: BulkOptions<unknown>['set']): Action[] {
  const { rule, target, request } = job;
  const fixed = rule.fixed
    .filter((field) => changes.some(({ differing }) => differing.includes(field)))
    .map((field): Action => {
      const value = shown(masked(valueAt(request.body, field), field));
      return (records) => `set the ${labelOf(field)} of ${records} to ${value}`;
    });
  const { says } = rule;
  const actions = [
    ...(says !== undefined ? [(records: string): string => filled(says, { records })] : []),
    ...(says === undefined && target.effect === 'delete'
      ? [(records: string): string => `delete ${records}`]
      : []),
    ...(says === undefined ? fixed : []),
    ...(set && changes.some(({ differing }) => differing.includes(set.field)) ? [set.says] : []),
    ...rule.arguments
      .filter(({ role, name }) => role !== 'ids' && role !== 'filter' && job.args[name] !== undefined)
      .flatMap((argument) => actionOf(argument, changes, job) ?? []),
  ];
  return actions.length > 0 ? actions : [(records) => `change ${records}`];
}

function choiceOf(job: Job, { records }: Selection): string {
  const { kind } = job.target;
  if (givenAs(job, 'ids').length > 0) return chosenById(records.map((record) => valueAt(record, kind.id)));
  const filters = job.rule.arguments
    .filter(({ role, name }) => role === 'filter' && job.args[name] !== undefined)
    .map((argument) => worded(argument, `the ${labelOf(argument.name)} {value}`, job, LONGEST_FILTER)(''));
  return filters.length > 0 ? `Chosen by ${inWords(filters)}.` : '';
}

function placeOf({ within }: Job): string {
  const above = Object.entries(within.path ?? {}).map(
    ([name, value]) => `${labelOf(name)} ${shownId(value)}`,
  );
  return above.length > 0 ? `In ${above.join(', ')}.` : '';
}

/** One question stands for those that the writes would ask one by one, so it says what they would. */
export async function questionOf(
  changes: RecordChange[],
  selection: Selection,
  job: Job,
  set: BulkOptions<unknown>['set'],
): Promise<{ question: string; named: Record<string, string> }> {
  const { operation, target, within, context } = job;
  const { kind, effect } = target;
  const actions = actionsOf(changes, job, set).map((action, index) =>
    action(index === 0 ? count(changes.length, kind.noun) : changes.length === 1 ? 'it' : 'them'),
  );
  const [asked, ...alike] = changes.flatMap(
    ({ own, record }) =>
      (own && operation.confirm?.({ operation, request: own.request, current: record })) ?? [],
  );
  const records = changes.map(({ record }) => record);
  const more =
    effect === 'delete'
      ? [await dependentsSentence(kind, records, within, asked?.dependents, context)]
      : [asked?.sentence, alike.length > 0 && `The same goes for ${alike.length} more.`];
  const named = { ...(effect !== 'delete' && asked?.named) };
  for (const { edit } of changes[0]?.lists.filter((list) => list.edit.removesOthers) ?? []) {
    const lost = changes.flatMap(({ lists }) => lists.find((list) => list.edit === edit)?.lost ?? []);
    const { kind: member, members } = edit;
    const names = await context.map([...new Set(lost)], async (item) =>
      members && member
        ? (nameIn(member, await finderOf(member, context).byId(item as RecordId, within)) ?? item)
        : item,
    );
    if (names.length > 0) named[`The other ${listName(edit.field)}`] = names.join(', ');
  }
  const creations = (changes[0]?.lists ?? []).map(
    ({ edit: { writes, noun } }) => writes.length > 0 && `That creates ${count(writes.length, noun)}.`,
  );
  const sentences = [
    `${capitalised(inWords(actions))}?`,
    choiceOf(job, selection),
    placeOf(job),
    ...creations,
    ...more,
  ];
  return { question: sentences.filter(Boolean).join(' '), named };
}

/** A misspelt name removes nothing. */
function unremoved(edit: ListEdit, all: RecordChange[], { target }: Job): string[] {
  const had = all.flatMap(({ lists }) => lists.find((list) => list.edit === edit)?.had ?? []);
  const held = new Set(had.map(edit.keyOf));
  const note = edit.kind?.match === 'caseless' ? '' : ' Names are case-sensitive.';
  return edit.remove
    .filter(({ item }) => !held.has(edit.keyOf(item)))
    .map(({ said }) => `No selected ${target.kind.noun} has ${theNamed(edit.noun, [said])}.${note}`);
}

export function warningsOf(all: RecordChange[], lists: ListEdit[], selection: Selection, job: Job): string[] {
  const { noun, foundWith } = job.target.kind;
  const isFruitless = all.length === 0 && givenAs(job, 'ids').length === 0;
  return [
    ...leftOutIds(selection.missing, 'not found'),
    ...leftOutIds(selection.inTrash, 'in the trash'),
    ...(isFruitless
      ? [`No ${noun} matches.${foundWith ? ` Try the same filters in ${foundWith}.` : ''}`]
      : []),
    ...(all.length > 0 ? lists.flatMap((edit) => unremoved(edit, all, job)) : []),
  ];
}
