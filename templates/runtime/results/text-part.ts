import type { JsonObject } from '../contract.js';
import type { ReadText } from '../declared.js';
import { valueAt, withValue } from '../paths.js';
import type { Tool } from '../tool.js';
import type { Assembled } from './assemble.js';
import type { ServedCuts } from './served-cuts.js';

/** Puts the part that a call asks for in place of a result's long text. */
export function withTextPart(
  { tool, cuts }: { tool: Pick<Tool, 'text'>; cuts: ServedCuts },
  assembled: Assembled,
  readText: ReadText,
): Assembled {
  const { fields, blocks } = assembled;
  const field = tool.text?.field ?? '';
  const whole = valueAt(fields, field) ?? '';
  if (blocks || typeof whole !== 'string') return assembled;
  const format = tool.text?.format ?? (/html/.test(String(fields.content_type)) ? 'html' : 'plain');
  const { text, ...place } = readText(whole, { format, beside: withValue(fields, field, '') as object });
  // A slice that is written back as the whole would erase the rest.
  const { offset = 0, returned_chars = 0 } = place;
  for (const at of format === 'html' ? [] : [offset, offset + returned_chars])
    if (at > 0 && at < whole.length) cuts.add(whole, at);
  // A text that is absent stays so.
  const shown = whole === '' ? fields : (withValue(fields, field, text) as JsonObject);
  return { fields: { ...shown, ...place } };
}
