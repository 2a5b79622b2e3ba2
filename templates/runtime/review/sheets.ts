// The sheets of a planned change, of one that was made, and of the history.
import type { Description, ServerState } from '../change/change.js';
import { fewWarnings, namesOfMentioned, withoutAdvice } from '../change/question.js';
import { LEFT_OUT } from '../change/send.js';
import { allowedOf } from '../change/shown-records.js';
import type { JsonObject } from '../contract.js';
import type { Context } from '../handler.js';
import { overviewOf, recordsWithState } from '../history/list.js';
import { journalOf, openChange, outstanding, recordsIn } from '../history/stored.js';
import { parseJson, stringifyJson } from '../json.js';
import { fieldOf } from '../paths.js';
import { count, oneLine, shortened } from '../words.js';
import { Names } from './names.js';
import { type Entry, pageOf } from './rows.js';
import type { Listed, Look, Piece, Sheet } from './sheet.js';
import { headlineOf, wordingOf } from './wording.js';

const MOST_PROBLEMS = 20;
const LONGEST_TEXT = 2000;
const WITH_ANOTHER = 'It goes with another step that cannot.';
const LISTED = { changes: 50, names: 3, chars: 80 };

export function sheetOf({ server }: ServerState, state: Sheet['state'], headline: string): Sheet {
  return {
    app: server.info.api.title,
    state,
    made: Date.now(),
    headline: [{ text: headline }],
    warnings: [],
    total: 0,
  };
}

function forPerson(text: string, state: ServerState): string {
  return oneLine(shortened(withoutAdvice(text, state), LONGEST_TEXT));
}

/** The visible tool that takes a change back, if it could write. */
export function undoToolOf({ server, visibility, settings }: ServerState): string | undefined {
  if (server.previewGate && !settings.allowWrites) return undefined;
  return [...visibility.tools].find((name) => server.tools[name]?.builtIn === 'undo');
}

/** Plain copies, which keep no plan alive. */
export function entriesOf(
  { records, choice, worded, stepsByRecord }: Description,
  state: ServerState,
  canAnswer: boolean,
): Entry[] {
  const { free } = choice();
  const made = new Map(records.flatMap(({ effect, by, name }) => (effect === 'create' ? [[by, name]] : [])));
  return records.map(
    ({ kind, effect, id, name, before, after, diffs, details, key, address, ...planned }) => {
      const { obstacle, isObstacleOwn, awaits = {} } = planned;
      const newOnes = Object.entries(awaits)
        .filter(([field, reply]) => stringifyJson(after?.[field] ?? null).includes(reply.toJSON()))
        .map(([field, { write }]) => [field, `${made.get(write) ?? ''} (new)`.trim()]);
      const values = stringifyJson({
        before,
        after: after && { ...after, ...Object.fromEntries(newOnes) },
        diffs,
      });
      return {
        ...{ kind, effect, id, name, key },
        details: [
          ...(details ?? []),
          ...(stepsByRecord?.get(key) ?? []).map((step) => worded?.(step) ?? step),
        ],
        ...(parseJson(worded?.(values) ?? values) as Pick<Entry, 'before' | 'after' | 'diffs'>),
        address: id === undefined ? undefined : address,
        cannotUndo: obstacle && (isObstacleOwn ? forPerson(obstacle, state) : WITH_ANOTHER),
        canLeaveOut: canAnswer && free.has(key),
      };
    },
  );
}

export async function plannedSheet(
  description: Description,
  entries: readonly Entry[],
  state: ServerState,
  context: Context,
): Promise<Sheet> {
  const { sentences, warnings, outlook, mentioned, named } = description;
  const names = new Names(state, context);
  const wording = await wordingOf(sentences, entries, mentioned, names, state.shared);
  const { headline, lead = [], steps = [] } = wording;
  const spoken = new Set([
    ...entries.map(({ name }) => name),
    ...[headline, lead, ...steps].flat().map(({ text }) => text),
  ]);
  const others = [
    ...(await namesOfMentioned(description, context, state.shared).catch(() => [])),
    ...Object.entries(named),
  ].filter(([, name]) => !spoken.has(name));
  const sheet = sheetOf(state, 'preview', 'Nothing needs changing.');
  const asPieces = ([label, name]: [string, string]): Piece[] => [
    { text: `${oneLine(label)}: ` },
    { text: oneLine(shortened(name, LONGEST_TEXT)), is: 'name' },
  ];
  return {
    ...sheet,
    ...(entries.length > 0 && {
      ...wording,
      steps: [...steps, ...others.slice(0, MOST_PROBLEMS).map(asPieces)],
    }),
    stepsRepeatRows: description.onlyLists,
    canLeaveOut: entries.some(({ canLeaveOut }) => canLeaveOut),
    warnings: fewWarnings(warnings.map((warning) => forPerson(warning, state))),
    outlook:
      outlook === undefined
        ? undefined
        : { text: forPerson(outlook, state), isFinal: entries.some(({ cannotUndo }) => cannotUndo) },
    total: entries.length,
    page: await pageOf(entries, {}, names, state),
  };
}

export async function storedSheet(
  id: string,
  look: Look,
  state: ServerState,
  context: Context,
): Promise<Sheet> {
  const change = openChange(journalOf(state), id);
  const { summary, state: standing, reason } = overviewOf(change, state.shared);
  const entries = recordsWithState(change, state.shared).map(
    ({ record, undone, cannot_undo, outcome_unknown }): Entry => ({
      ...record,
      cannotUndo: cannot_undo && forPerson(cannot_undo, state),
      state: undone ? 'undone' : outcome_unknown && 'unknown',
    }),
  );
  const names = new Names(state, context);
  const canUndo = outstanding(change).length > 0 && undoToolOf(state) !== undefined;
  const { stopped } = change;
  return {
    ...sheetOf(state, 'done', ''),
    ...(await wordingOf([summary], entries, [], names, state.shared)),
    warnings: stopped ? [`${forPerson(stopped.reason, state)} Not sent: ${stopped.left}.`] : [],
    outlook: reason === undefined ? undefined : { text: forPerson(reason, state), isFinal: true },
    isUnsure: change.writes.every(({ outcome }) => outcome?.state !== 'done'),
    changeId: change.id,
    standing,
    wayBack: canUndo ? (change.undoes !== undefined && !change.isRedo ? 'Redo' : 'Undo') : undefined,
    total: entries.length,
    page: await pageOf(entries, look, names, state),
  };
}

/** What a result says went otherwise than planned. */
export function problemsIn(fields: JsonObject, state: ServerState): string[] {
  const list = (name: string): unknown[] => [fieldOf(fields, name) ?? []].flat();
  const byCause = new Map<string, number>();
  for (const [name, key, verdict] of [
    ['failures', 'error', 'failed'],
    ['skipped', 'reason', 'stayed as before'],
    ['not_restored', 'reason', 'came back only in part'],
  ] as const) {
    for (const entry of list(name).filter((one) => fieldOf(one, key) !== LEFT_OUT)) {
      const isUnsure = fieldOf(entry, 'outcome') === 'unknown';
      const cause = `${isUnsure ? 'may or may not have been changed' : verdict}. ${forPerson(String(fieldOf(entry, key) ?? ''), state)}`;
      byCause.set(cause, (byCause.get(cause) ?? 0) + 1);
    }
  }
  const unsent = list('not_sent').length + list('not_attempted').length;
  const lines = [...byCause].map(([cause, times]) => `${count(times, 'record')} ${cause}`.trim());
  const more = lines.length - MOST_PROBLEMS;
  return [
    ...lines.slice(0, MOST_PROBLEMS),
    ...(more > 0 ? [`There are ${more} more like these.`] : []),
    ...(unsent > 0 ? [`Not sent: ${count(unsent, 'step')}.`] : []),
  ];
}

/** The names are those that the journal holds, so that the list costs no read of the app. */
export async function historySheet(
  all: JsonObject[],
  hasMore: boolean,
  state: ServerState,
  context: Context,
): Promise<Sheet> {
  const changes: Listed[] = [];
  for (const { change_id: id, time, summary, reason, state: standing } of all.slice(0, LISTED.changes)) {
    const stored = journalOf(state).open(String(id));
    const records = stored && !('damage' in stored) ? recordsIn(stored.writes, state.shared) : [];
    const named = records.map((record) => allowedOf(record, state.shared)).filter(({ name }) => name);
    const [first] = headlineOf(String(summary ?? reason));
    const { headline } = await wordingOf(
      [first],
      named.map(({ kind, effect, id, name }) => ({ kind, effect, id, name })),
      [],
      new Names(state, context),
      state.shared,
    );
    const spoken = headline.map(({ text }) => text);
    const names = named.slice(0, LISTED.names).map(({ name = '' }) => oneLine(shortened(name, LISTED.chars)));
    changes.push({
      changeId: String(id),
      time: time as string | undefined,
      summary: headline,
      names: names.filter((name) => !spoken.includes(name)),
      records: records.length,
      state: String(standing),
    });
  }
  const latest = hasMore || all.length > changes.length ? 'The latest ' : '';
  const headline = changes.length === 0 ? 'No changes' : latest + count(changes.length, 'change');
  return { ...sheetOf(state, 'history', headline), changes };
}
