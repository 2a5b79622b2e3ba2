// Runs a script to its end, or says at which line it failed.
import type { Call } from '../change/change.js';
import { nonEmpty } from '../change/report.js';
import type { JsonObject } from '../contract.js';
import { ToolError } from '../errors.js';
import type { ReadSetup } from '../reads/context.js';
import { oneLine, shortened } from '../words.js';
import { limitOf, MEMORY_MB, MOST_RETURNED_CHARS, overLimit } from './limits.js';
import { lineIn, type Outcome } from './protocol.js';
import { runInSandbox } from './sandbox.js';
import { type Mode, ScriptCalls } from './script-calls.js';

const LONGEST_LINE = 160;
const LONGEST_MESSAGE = 2000;
const BODY = '`code` is the body of an async function: use await and return at its top level.';

export interface Ended {
  /** The return value. */
  json: string;
  logs: string[];
  warnings: string[];
}

/** `modeFor` gets the reads that count against the script's limits, and a way to end it at one of its own. */
export async function runScript(
  call: Call,
  modeFor: (reads: ReadSetup, stop: (reason: ToolError) => void) => Mode,
): Promise<Ended> {
  const { caller, server, settings } = call;
  const code = String(call.args.code);
  const stop = new AbortController();
  const calls = new ScriptCalls(
    call,
    modeFor(limitedReads(call, stop), (reason) => stop.abort(reason)),
  );
  const cancel = (): void =>
    stop.abort(new ToolError('timeout', 'The script was cancelled. Nothing was changed.'));
  const signals = [caller.signal, caller.leaving ?? []].flat();
  for (const signal of signals) signal.addEventListener('abort', cancel);
  if (signals.some(({ aborted }) => aborted)) cancel();
  const outcome = await runInSandbox({
    code,
    names: calls.names,
    time: call.origin.time,
    seconds: limitOf(server.info, settings, 'scriptSeconds'),
    stop,
    answer: (request) => calls.answer(request),
  }).finally(() => {
    for (const signal of signals) signal.removeEventListener('abort', cancel);
  });
  if (outcome.ended !== 'well') throw failureOf(outcome, code, calls.logs);
  const { json } = outcome;
  if (json === undefined && calls.count + calls.logs.length === 0)
    throw new ToolError('invalid-input', `The script called no tool and returned nothing. ${BODY}`);
  if (json !== undefined && json.length > MOST_RETURNED_CHARS)
    throw overLimit(
      `returned more than ${MOST_RETURNED_CHARS} characters`,
      'Return only what the answer needs',
    );
  return { json: json ?? 'null', logs: calls.logs, warnings: [...calls.warnings] };
}

export function notesOf({ logs, warnings }: Ended): JsonObject {
  return nonEmpty({ logs, warnings });
}

function limitedReads({ reads, server, settings }: Call, stop: AbortController): ReadSetup {
  const { most, orRaise } = limitOf(server.info, settings, 'scriptRequests');
  let sent = 0;
  const admit = (): void => {
    try {
      reads.admit?.();
      if (++sent <= most) return;
      throw overLimit(
        `needs more than ${most} requests`,
        `Read lists with all, not each record, or go in parts${orRaise}`,
      );
    } catch (error) {
      stop.abort(error);
      throw error;
    }
  };
  return { ...reads, admit, signal: stop.signal, resultChars: Number.MAX_SAFE_INTEGER };
}

function failureOf(outcome: Exclude<Outcome, { ended: 'well' }>, code: string, logs: string[]): ToolError {
  if (outcome.ended === 'out of memory')
    return overLimit(
      `needs more than ${MEMORY_MB} MB of memory`,
      'Keep only the fields that you need, or go in parts',
    );
  if (outcome.ended !== 'thrown')
    return overLimit('waits for a promise that nothing will settle', 'Await only tools and all');
  const lines = code.split(/\r\n|[\n\r\u2028\u2029]/);
  const found = lineIn(outcome.stack);
  // A bracket that is never closed shows only after the last line.
  const line = found && Math.min(found, lines.length);
  const source = line ? [`  ${shortened(oneLine(lines[line - 1] ?? '').trim(), LONGEST_LINE)}`] : [];
  const advice = outcome.message.startsWith('SyntaxError')
    ? `It must be plain JavaScript, with no types or imports. ${BODY}`
    : 'Correct it and run it again. `return describe("<tool>")` gives a tool\'s arguments and result.';
  const text = [
    `The script failed${line ? ` at line ${line}` : ''}: ${shortened(outcome.message, LONGEST_MESSAGE)}`,
    ...source,
    `Nothing was changed. ${advice}`,
    ...(logs.length > 0 ? ['It logged:', ...logs] : []),
  ];
  return new ToolError('invalid-input', text.join('\n'));
}
