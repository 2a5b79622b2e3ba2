import { ToolError } from '../errors.js';
import { isRecord } from '../json.js';
import type { Subject } from '../operation.js';
import { valueAt } from '../paths.js';
import { rulesOf } from '../results/redact.js';
import type { ServedCuts } from '../results/served-cuts.js';
import type { Shapes } from '../shape.js';
import type { ServerState } from './change.js';

/** Enough characters to know a passage by. */
const PASSAGE = 60;

function onlyInserts(text: string, whole: string): boolean {
  let same = 0;
  while (same < whole.length && text[same] === whole[same]) same += 1;
  return text.length >= whole.length && text.endsWith(whole.slice(same));
}

/** Whether `text` stops following `whole` just where it was cut, and never gets to its end. */
function endsAtCut(text: string, whole: string, cut: number): boolean {
  if (onlyInserts(text, whole)) return false;
  const rest = whole.slice(cut);
  // In a text that repeats itself no passage is telling, so an edited part is known by its end and its length.
  const last = whole.slice(Math.max(cut - PASSAGE, 0), cut).trimEnd();
  if (last !== '' && text.trimEnd().endsWith(last) && Math.abs(text.length - cut) < rest.trim().length / 2)
    return true;
  // The part may have been edited too, which leaves its last passage to go by.
  return [0, Math.max(cut - PASSAGE, 0)].some((from) => {
    const shown = whole
      .slice(from, cut)
      .replace(/[\ud800-\udbff]$/, '')
      .trimEnd();
    const at = text.indexOf(shown);
    if (shown === '' || at === -1 || text.includes(whole.slice(from, cut + PASSAGE / 3).trimEnd()))
      return false;
    return !text.includes(rest.trim().slice(-PASSAGE / 2), at + shown.length);
  });
}

function startsAtCut(text: string, whole: string, cut: number): boolean {
  return text.startsWith(whole.slice(cut, cut + PASSAGE)) && !text.startsWith(whole.slice(0, PASSAGE));
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return Array.isArray(value) || isRecord(value) ? Object.values(value).flatMap(textsIn) : [];
}

/** A part of a text, written back as the whole, would erase the rest. */
export function refuseCutText(subject: Subject, { shared, cuts }: ServerState): void {
  refuseStartFromList(subject, shared.shapes);
  if (subject.operation.endpoint.effect === 'update') refusePartOfResult(subject, cuts);
}

function refusePartOfResult({ request, current }: Subject, cuts: ServedCuts): void {
  // Copying a part into another record erases nothing of the text, but only a read can tell that it is another.
  const atRisk = cuts.all().filter(({ whole }) => current === undefined || textsIn(current).includes(whole));
  for (const { whole, at } of atRisk) {
    const isPart = (text: string): boolean => endsAtCut(text, whole, at) || startsAtCut(text, whole, at);
    if (!textsIn(request.body).some(isPart)) continue;
    throw new ToolError(
      'invalid-input',
      `The new text starts or stops where a result cut one, at ${at} of ${whole.length} characters, so the rest would be lost. Nothing was changed. Follow continue_with to the end, and send the whole text. To drop the rest on purpose, cut it at another place.`,
    );
  }
}

function refuseStartFromList({ operation, request, current }: Subject, shapes: Shapes): void {
  for (const field of rulesOf(operation.target?.kind.shape, shapes)?.only ?? []) {
    if (typeof field === 'string' || field.cutInLists === undefined) continue;
    const path = field.from ?? field.to;
    const [text, whole] = [valueAt(request.body, path), valueAt(current, path)];
    if (typeof text !== 'string' || typeof whole !== 'string' || whole.length <= field.cutInLists) continue;
    if (!endsAtCut(text, whole, field.cutInLists)) continue;
    throw new ToolError(
      'invalid-input',
      `The new ${field.to} stops where a list cuts it, at ${field.cutInLists} of ${whole.length} characters, so the rest would be lost. Nothing was changed. Read the record whole, and edit that text. To drop the rest on purpose, end the text at another place.`,
    );
  }
}
