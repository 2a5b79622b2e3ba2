// One page of a change's records. A view never holds more, so 10,000 records are as quick as fifty.
import type { ServerState, Touched } from '../change/change.js';
import { kindOf } from '../change/question.js';
import { allowedOf } from '../change/shown-records.js';
import type { Described } from '../journal/format.js';
import { stringifyJson } from '../json.js';
import { oneLine } from '../words.js';
import { fieldsOf } from './fields.js';
import type { Names } from './names.js';
import type { Look, Row, RowPage } from './sheet.js';
import { byIdIn, withNames } from './wording.js';

const PAGE = { rows: 50, chars: 120_000 };
const ORDER = { delete: 0, update: 1, create: 2 };

export interface Entry
  extends Described,
    Pick<Touched, 'key' | 'address'>,
    Pick<Row, 'cannotUndo' | 'canLeaveOut' | 'state'> {}

function rowOf(entry: Entry, index: number, names: Names, { shared }: ServerState): Row {
  const { id, effect, details = [], cannotUndo, canLeaveOut, state } = entry;
  const known = byIdIn([...names.referencesOf(entry), entry], shared);
  return {
    index,
    kind: kindOf(shared, entry)?.noun ?? 'record',
    id: id === undefined ? undefined : oneLine(String(id)),
    name: names.of(entry),
    effect,
    fields: fieldsOf(entry, names.fieldContext(entry)),
    details: details.map((detail) => withNames(oneLine(detail), known, names)),
    cannotUndo,
    canLeaveOut,
    state,
  };
}

function holds({ id, name, before = {}, after = {}, diffs = {}, details }: Entry, words: string): boolean {
  const lines = Object.values(diffs).flatMap((hunks) => hunks.map(({ removed, added }) => [removed, added]));
  return [id, name, details, Object.values(before), Object.values(after), lines].flat(3).some((value) => {
    const text = typeof value === 'object' && value !== null ? stringifyJson(value) : String(value ?? '');
    return text.toLowerCase().includes(words);
  });
}

/** What cannot be undone comes first, then what is deleted, and each kind of change by name. */
export async function pageOf(
  entries: readonly Entry[],
  { from = 0, find = '' }: Look,
  names: Names,
  state: ServerState,
): Promise<RowPage> {
  const words = find.trim().toLowerCase();
  const allowed = (entry: Entry): Entry => allowedOf(entry, state.shared);
  const rank = ({ cannotUndo, effect }: Entry): number => (cannotUndo === undefined ? 3 : 0) + ORDER[effect];
  const byName = new Intl.Collator('en', { numeric: true });
  const matching = [...entries.entries()]
    .filter(([, entry]) => words === '' || holds(allowed(entry), words))
    .sort(([, a], [, b]) => rank(a) - rank(b) || byName.compare(a.name ?? '', b.name ?? ''));
  const first = matching
    .slice(from, from + PAGE.rows)
    .map(([index, entry]) => [index, allowed(entry)] as const);
  await names.learn(first.flatMap(([, entry]) => [entry, ...names.referencesOf(entry)]));
  const rows: Row[] = [];
  let chars = 0;
  for (const [index, entry] of first) {
    const row = rowOf(entry, index, names, state);
    chars += JSON.stringify(row).length;
    if (chars > PAGE.chars && rows.length > 0) break;
    rows.push(row);
  }
  return { rows, from, matches: matching.length };
}
