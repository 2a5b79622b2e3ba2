// The server's sentences as a view shows them. Their ids are for a model, and a person gets names.
import { kindOf } from '../change/question.js';
import type { Described } from '../journal/format.js';
import type { Shared } from '../tool.js';
import { oneLine } from '../words.js';
import type { Nameable, Names } from './names.js';
import type { Piece, Sheet } from './sheet.js';

/** Each may cost a read of the app. */
const MOST_NAMED = 30;
const SHORT_ID = 8;
/** Each pattern matches quoted text first, so that a caller's own words are passed over. */
const QUOTED = '"(?:\\\\.|[^"\\\\])*"';
const LISTED_ID = `(?:[0-9a-f-]+|${QUOTED})`;
const IDS_AFTER_COUNT = new RegExp(
  `(${QUOTED})|(?<=\\b\\d+ [a-z ]{1,40}) \\(${LISTED_ID}(?:, ${LISTED_ID})*(?:,? and \\d+ more)?\\)`,
  'g',
);
const SENTENCE_END = new RegExp(`${QUOTED}|([.?]) `, 'g');
const LONG_ID = '[0-9a-f][0-9a-f-]{15,}';
/** A number could as well be a count, so it needs its noun before it. */
const ID = new RegExp(
  `"(${LONG_ID})"|${QUOTED}|\\b(${LONG_ID})\\b|(?<=\\b([A-Za-z]+) )(\\d+)\\b(?![.:/-]\\d)`,
  'g',
);
const FIRST_STEP = /(?<=, in \d+ steps\.) The first: .*$/;

/** Without the ids after a count, as in "2 notes (4, 7)": the records are listed below. */
function withoutIdLists(text: string): string {
  return oneLine(text).replace(IDS_AFTER_COUNT, '$1');
}

/** The first sentence, and the rest. */
export function headlineOf(text: string): [headline: string, rest: string] {
  const whole = withoutIdLists(text.replace(FIRST_STEP, ''));
  const end = [...whole.matchAll(SENTENCE_END)].find(([, mark]) => mark)?.index;
  return end === undefined ? [whole, ''] : [whole.slice(0, end + 1), whole.slice(end + 2)];
}

/** What an id in a sentence is looked up by. */
function keyIn([, quoted, bare, noun, number]: RegExpMatchArray): string | undefined {
  return quoted ?? bare ?? (noun && `${noun.toLowerCase()} ${number}`);
}

export function byIdIn(records: readonly Nameable[], shared: Shared): Map<string, Nameable> {
  const keysOf = (record: Nameable): string[] => [
    String(record.id),
    `${kindOf(shared, record)?.noun} ${record.id}`,
  ];
  return new Map(records.flatMap((record) => keysOf(record).map((key) => [key, record])));
}

export function withNames(text: string, records: ReadonlyMap<string, Nameable>, names: Names): Piece[] {
  const pieces: Piece[] = [];
  let end = 0;
  for (const match of text.matchAll(ID)) {
    const [whole, quoted, bare] = match;
    const record = records.get(keyIn(match) ?? '');
    const name = record && names.of(record);
    const shown: Piece | undefined =
      name !== undefined
        ? { text: name, is: 'name' }
        : bare && !quoted
          ? { text: `${bare.slice(0, SHORT_ID)}\u2026` }
          : undefined;
    if (!shown) continue;
    pieces.push({ text: text.slice(end, match.index) }, shown);
    end = match.index + whole.length;
  }
  return [...pieces, { text: text.slice(end) }];
}

/** `others` are records that the sentences give by id, and that the change leaves as they are. */
export async function wordingOf(
  [first = '', ...steps]: readonly string[],
  records: readonly Described[],
  others: readonly Nameable[],
  names: Names,
  shared: Shared,
): Promise<Pick<Sheet, 'headline' | 'lead' | 'steps'>> {
  const texts = [...headlineOf(first), ...steps.map(withoutIdLists)];
  const spoken = new Set(texts.flatMap((text) => [...text.matchAll(ID)].map(keyIn)));
  const known = [...others, ...records.flatMap((record) => names.referencesOf(record)), ...records];
  const byKey = byIdIn(known, shared);
  await names.learn([...spoken].flatMap((key) => byKey.get(key ?? '') ?? []).slice(0, MOST_NAMED));
  const [headline = [], lead, ...rest] = texts.map((text) =>
    text === '' ? [] : withNames(text, byKey, names),
  );
  return { headline, lead, steps: rest };
}
