// Many calls in few words: a headline, and the calls grouped by what they say.
import type { Description } from '../change/change.js';
import { subjectsOf } from '../change/choice.js';
import type { Composed } from '../change/compose.js';
import { tally } from '../change/question.js';
import { shownArgument, summaryOf, toldArguments } from '../change/sentences.js';
import type { Described } from '../journal/format.js';
import type { Shared } from '../tool.js';
import { asStatement, capitalised, count, firstFew, shortened } from '../words.js';

/** Up to so many calls are each spelled out, and so are as many of a group that cannot be undone. */
const MOST_SPELLED = 10;
const EXAMPLES = 3;
const MOST_GROUPS = 12;
const LONGEST_VALUE = 40;
const LONGEST_SUMMARY = 300;
const PARTICULARS = /(?:"(?:\\.|[^"\\])*"|\b[0-9a-f-]*\d[0-9a-f-]*\b|[(), ]|and|s\b)+/g;

const isFinal = ({ description }: Composed): boolean =>
  description.records.some(({ obstacle }) => obstacle !== undefined);
const lineOf = ({ description }: Composed): string => `- ${asStatement(description.sentence)}`;

function weightOf(part: Composed): number {
  const { records, isAsked } = part.description;
  return [isAsked, records.some(({ effect }) => effect === 'delete'), isFinal(part)].lastIndexOf(true);
}

function groupsOf(parts: readonly Composed[]): Composed[][] {
  const groups = new Map<string, Composed[]>();
  for (const part of parts) {
    const key = `${part.tool} ${isFinal(part)} ${part.description.sentence.replace(PARTICULARS, '')}`;
    if (!groups.get(key)?.push(part)) groups.set(key, [part]);
  }
  return [...groups.values()];
}

/** Each argument's values with how often they occur. Ids that occur once only say which records. */
function valuesIn(group: readonly Composed[]): string[] {
  const byLabel = new Map<string, Map<string, number>>();
  for (const { name, label, value } of group.flatMap(({ invocation }) => toldArguments(invocation))) {
    const counts = byLabel.get(label) ?? new Map<string, number>();
    for (const item of [value].flat()) {
      const text = shownArgument({ name: name.replace(/s$/, ''), value: item }, LONGEST_VALUE);
      counts.set(text, (counts.get(text) ?? 0) + 1);
    }
    byLabel.set(label, counts);
  }
  return [...byLabel].flatMap(([label, counts]) => {
    const values = [...counts].sort(([, a], [, b]) => b - a);
    if (values.every(([text, times]) => times === 1 && /^[0-9a-f-]+$/.test(text))) return [];
    return `  ${capitalised(label)}: ${firstFew(values.map(([text, times]) => (times > 1 ? `${text} (${times} times)` : text)))}.`;
  });
}

function linesOf(group: Composed[]): string[] {
  const shown = group.length <= EXAMPLES + 1 || group.some(isFinal) ? MOST_SPELLED : EXAMPLES;
  const more = group.length - shown;
  if (more <= 0) return group.map(lineOf);
  const values = valuesIn(group);
  return [
    ...group.slice(0, shown).map(lineOf),
    `- And ${more} more like these.${values.length > 0 ? ` Over all ${group.length}:` : ''}`,
    ...values,
  ];
}

export function sentencesOfBatch(
  all: readonly Composed[],
  records: readonly Described[],
  shared: Shared,
): string[] {
  const parts = all.filter(({ steps }) => steps.length > 0);
  if (parts.length <= 1) return parts.map(({ description }) => description.sentence);
  const headline = `${capitalised(tally(records, shared))}, in ${count(parts.length, 'step')}?`;
  if (parts.length <= MOST_SPELLED) return [headline, ...parts.map(lineOf)];
  // The gravest come first, so that they never fall among the rest.
  const groups = groupsOf(parts).sort((a, b) => weightOf(b[0] as Composed) - weightOf(a[0] as Composed));
  const { length: others } = groups.slice(MOST_GROUPS).flat();
  return [
    headline,
    ...groups.slice(0, MOST_GROUPS).flatMap(linesOf),
    ...(others > 0 ? [`- And ${count(others, 'other step')}.`] : []),
  ];
}

/** A call's sentence goes with its record where it tells of a consequence, or where no field shows what happens. */
export function stepsByRecord(parts: readonly Composed[]): Pick<Description, 'stepsByRecord' | 'onlyLists'> {
  const steps = new Map<string, string[]>();
  let onlyLists = true;
  for (const { sentence, records, isAsked } of parts.map(({ description }) => description)) {
    const subjects = subjectsOf(records);
    const isUntold = records.some(
      ({ before, after, diffs, details }) => !(before ?? after ?? diffs ?? details),
    );
    if (!isAsked && !isUntold) continue;
    const [key] = subjects;
    if (key === undefined || subjects.size > 1) onlyLists = false;
    else steps.set(key, [...(steps.get(key) ?? []), asStatement(sentence)]);
  }
  return { stepsByRecord: steps, onlyLists };
}

export function summaryOfBatch(
  all: readonly Composed[],
  records: readonly Described[],
  shared: Shared,
): string {
  const [first, ...rest] = all.filter(({ steps }) => steps.length > 0);
  if (!first || rest.length === 0) return first ? summaryOf(first) : '';
  return `${capitalised(tally(records, shared))}, in ${rest.length + 1} steps. The first: ${shortened(summaryOf(first), LONGEST_SUMMARY)}`;
}
