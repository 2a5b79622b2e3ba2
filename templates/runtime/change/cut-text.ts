import { ToolError } from '../errors.js';
import type { Subject } from '../operation.js';
import { valueAt } from '../paths.js';
import { rulesOf } from '../results/redact.js';
import type { Shapes } from '../shape.js';

/** Enough characters to know a passage by. */
const PASSAGE = 60;

/** Whether `text` stops following `whole` just where a list cuts it, and never gets to its end. */
function endsAtCut(text: string, whole: string, cut: number): boolean {
  const rest = whole.slice(cut);
  // The list's part may have been edited too, which leaves its last passage to go by.
  return [0, Math.max(cut - PASSAGE, 0)].some((from) => {
    const shown = whole
      .slice(from, cut)
      .replace(/[\ud800-\udbff]$/, '')
      .trimEnd();
    const at = text.indexOf(shown);
    if (at === -1 || text.includes(whole.slice(from, cut + PASSAGE / 3).trimEnd())) return false;
    return !text.includes(rest.trim().slice(-PASSAGE / 2), at + shown.length);
  });
}

/** A list shows only the start of a long text. Written back, that would erase the rest. */
export function refuseCutText({ operation, request, current }: Subject, shapes: Shapes): void {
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
