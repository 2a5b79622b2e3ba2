import { ToolError } from '../errors.js';

const MOST_MESSAGES = 20;

export interface Fault {
  call: number;
  message: string;
}

/** "0-2, 7" for ascending indexes. */
function rangesOf(indexes: readonly number[]): string {
  const ends = indexes.map((index, at) => {
    const [continues, goesOn] = [indexes[at - 1] === index - 1, indexes[at + 1] === index + 1];
    if (continues) return goesOn ? '' : `-${index}`;
    return at === 0 ? String(index) : `, ${index}`;
  });
  return ends.join('');
}

/** One line for each message, with all the calls that it is about. */
export function linesOf(faults: readonly Fault[], most: number = MOST_MESSAGES): string[] {
  const byMessage = new Map<string, Set<number>>();
  for (const { call, message } of faults)
    byMessage.set(message, (byMessage.get(message) ?? new Set<number>()).add(call));
  const groups = [...byMessage];
  const lines = groups
    .slice(0, most)
    .map(([message, calls]) => `calls[${rangesOf([...calls])}]: ${message.replaceAll('\n', ' ')}`);
  const rest = [...new Set(groups.slice(most).flatMap(([, calls]) => [...calls]))].sort((a, b) => a - b);
  return rest.length > 0 ? [...lines, `calls[${rangesOf(rest)}]: more of the kind, not shown.`] : lines;
}

export function refusalOf(faults: readonly Fault[]): ToolError {
  const head = `The batch is refused, and nothing was sent. Correct or remove ${faults.length === 1 ? 'this call' : `these ${faults.length} calls`} (counted from 0):`;
  return new ToolError('invalid-input', [head, ...linesOf(faults)].join('\n'));
}
