import type { Completion } from '../../runtime/contract.js';
import { caseless } from '../../runtime/records/tree.js';

/** The protocol's limit. */
const MOST_VALUES = 100;

export const NO_COMPLETION: Completion = { values: [] };

/** The choices whose name holds what was typed. Those that start with it come first. */
export function completionOf(choices: { name: string; value: string }[], typed: string): Completion {
  const wanted = caseless(typed.trim());
  const fitting = choices
    .map(({ name, value }) => ({ value, at: caseless(name).indexOf(wanted) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => Math.sign(a.at) - Math.sign(b.at));
  const values = [...new Set(fitting.map(({ value }) => value))];
  return { values: values.slice(0, MOST_VALUES), ...(values.length > MOST_VALUES && { hasMore: true }) };
}
