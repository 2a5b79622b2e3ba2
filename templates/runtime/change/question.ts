// Puts a description into the text that a person answers.
import type { Context } from '../handler.js';
import type { Described } from '../journal/format.js';
import type { RecordKind } from '../operation.js';
import { fieldOf } from '../paths.js';
import { addressWith, nameIn, readRecord } from '../records/address.js';
import type { Shared } from '../tool.js';
import { capitalised, count, firstFew, inWords, oneLine, quote, shortened, shownId } from '../words.js';
import type { Description, Mention, ServerState, Touched } from './change.js';
import { merged } from './describe.js';
import { NO_HISTORY } from './undoability.js';
import { referencesIn } from './writes.js';

const MOST_IDS = 5;
const NAMES = { all: 5, ofMany: 3, others: 10 };
const ID_CHARS = 8;
const MOST_WARNINGS = 5;
const VERBS = { create: 'add', update: 'change', delete: 'delete' };
const EFFECTS = ['delete', 'update', 'create'] as const;

export function kindOf({ kinds }: Shared, { kind }: Pick<Described, 'kind'>): RecordKind | undefined {
  return fieldOf(kinds, kind) as RecordKind | undefined;
}

/** "3 links (4, 7, 9) and 120 tags". */
export function counted(records: readonly Described[], shared: Shared): string {
  const nounOf = (record: Described): string => kindOf(shared, record)?.noun ?? 'record';
  return inWords(
    [...new Set(records.map(nounOf))].map((noun) => {
      const ids = records.filter((record) => nounOf(record) === noun).map(({ id }) => id);
      const which =
        ids.length <= MOST_IDS && !ids.includes(undefined) ? ` (${ids.map(shownId).join(', ')})` : '';
      return count(ids.length, noun) + which;
    }),
  );
}

/** "delete 2 tags (3, 4) and change 300 links", the gravest first. */
export function tally(records: readonly Described[], shared: Shared): string {
  return inWords(
    EFFECTS.flatMap((effect) => {
      const found = records.filter((record) => record.effect === effect);
      return found.length > 0 ? `${VERBS[effect]} ${counted(found, shared)}` : [];
    }),
  );
}

/** Tells a person, before they decide, whether there is a way back. */
export function outlookOf(
  entries: readonly Touched[],
  caveats: readonly string[],
  shared: Shared,
  subject = 'This',
): string | undefined {
  const lost = entries.filter(({ obstacle }) => obstacle !== undefined);
  const reasons = [...new Set(lost.map(({ obstacle }) => obstacle))];
  if (entries.length === 0) return undefined;
  if (lost.length === 0) return [`${subject} can be undone.`, ...caveats].join(' ');
  if (reasons.includes(NO_HISTORY)) return 'This server cannot undo it.';
  if (lost.length === entries.length) return [`${subject} cannot be undone.`, ...reasons].join(' ');
  const part = `${subject} can be undone only in part: not for ${counted(merged(lost), shared)}.`;
  return [part, ...reasons, ...(caveats.length > 0 ? ['As for the rest:', ...caveats] : [])].join(' ');
}

/** Advice that names a tool is for the model, so a person's text ends before it. */
export function withoutAdvice(text: string, { server }: ServerState): string {
  const sentences = text.split(/(?<=[.?!])\s+/);
  const isAdvice = (sentence: string): boolean =>
    (sentence.match(/\w+_\w+/g) ?? []).some(
      (word) => word === 'change_id' || Object.hasOwn(server.tools, word),
    );
  const end = sentences.findIndex((sentence, index) => index > 0 && isAdvice(sentence));
  return sentences.slice(0, end === -1 ? undefined : end).join(' ');
}

export function fewWarnings(warnings: readonly string[]): string[] {
  const distinct = [...new Set(warnings)];
  const more = distinct.length - MOST_WARNINGS;
  return more > 0 ? [...distinct.slice(0, MOST_WARNINGS), `There are ${more} more warnings.`] : distinct;
}

/** The server's own words, which a model may read too. */
export function questionOf({ sentences, warnings, outlook }: Description, state: ServerState): string {
  const cautions = fewWarnings(warnings.map((warning) => withoutAdvice(warning, state)));
  const lines = [
    ...sentences,
    ...cautions,
    ...(outlook === undefined ? [] : [withoutAdvice(outlook, state)]),
  ];
  return state.upstream.secrets.scrub(lines.map(oneLine).join('\n'));
}

/** A record's name, from the app if the description lacks it. */
export async function nameOf(
  record: Described & Partial<Touched>,
  context: Context,
  shared: Shared,
): Promise<string | undefined> {
  const kind = kindOf(shared, record);
  if (record.name !== undefined || record.id === undefined || !kind?.get || !kind.name) return record.name;
  const address = record.address ?? (kind.key.length === 1 ? addressWith(kind, record.id) : undefined);
  return address && referencesIn(address).length === 0
    ? nameIn(kind, await readRecord(kind, address, context))
    : undefined;
}

/** The most frequent first, as a batch lists its values. */
export async function namesOfMentioned(
  { mentioned, records }: Description,
  context: Context,
  shared: Shared,
): Promise<[string, string][]> {
  const byLabel = new Map<string, { mention: Mention; times: number }>();
  const own = new Set(records.map(({ kind, id }) => `${kind} ${id}`));
  for (const mention of mentioned.filter(({ kind, id }) => !own.has(`${kind} ${id}`))) {
    const label = `${capitalised(kindOf(shared, mention)?.noun ?? 'record')} ${mention.id}`;
    byLabel.set(label, { mention, times: (byLabel.get(label)?.times ?? 0) + 1 });
  }
  const first = [...byLabel].sort(([, a], [, b]) => b.times - a.times).slice(0, NAMES.others);
  const names = await context.map(first, ([, { mention }]) =>
    nameOf({ ...mention, effect: 'update' }, context, shared),
  );
  return first.flatMap(([label], index) => (names[index] === undefined ? [] : [[label, names[index]]]));
}

/** The app's text, which stands apart. It names first what cannot be undone, and then what is deleted. */
export async function namesOf(
  description: Description,
  context: Context,
  state: ServerState,
): Promise<string[]> {
  const { shared, server, upstream } = state;
  const rank = ({ obstacle, effect }: Touched): number =>
    (obstacle === undefined ? EFFECTS.length : 0) + EFFECTS.indexOf(effect);
  const existing = description.records.filter(({ id }) => id !== undefined).sort((a, b) => rank(a) - rank(b));
  const { sentences } = description;
  // Each step of a batch that is spelled out has a sentence, and needs its record's name.
  const most = Math.max(NAMES.all, Math.min(sentences.length - 1, NAMES.others));
  const first = existing.slice(0, existing.length > most ? NAMES.ofMany : most);
  const quoted = (text: string): string => quote(upstream.secrets.scrub(text));
  // Where the sentences give several records by id, a person must be able to tell which is which.
  const words = new Set(sentences.join(' ').split(/[^\w-]+/));
  const areSpoken = existing.length > 1 && first.every(({ id }) => words.has(String(id)));
  const names = (
    await context.map(first, async (record) => {
      const name = await nameOf(record, context, shared);
      return name === undefined
        ? []
        : quoted(name) + (areSpoken ? ` (${shortened(shownId(record.id), ID_CHARS)})` : '');
    })
  ).flat();
  const others = [
    ...(await namesOfMentioned(description, context, shared)),
    ...Object.entries(description.named).slice(0, NAMES.all),
  ];
  return [
    ...(names.length > 0
      ? [`Named in ${server.info.api.title}: ${firstFew(names, names.length, existing.length)}`]
      : []),
    ...others.map(([label, text]) => `${oneLine(label)}: ${quoted(text)}`),
  ];
}
