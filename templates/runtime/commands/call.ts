import { createInterface } from 'node:readline';
import type { Caller, Engine, JsonObject, ToolResult } from '../contract.js';
import { messageOf } from '../errors.js';
import { type Invocation, usageError } from './arguments.js';
import { print, printError } from './terminal.js';
import { whereToolsAre } from './tools.js';

/** A call asks again when its target changed meanwhile. Under --yes that must not go on for ever. */
const MOST_QUESTIONS = 5;

export async function callOnce(
  engine: Engine,
  invocation: Invocation,
  stopped: Promise<void>,
): Promise<number> {
  const [name, json = '{}'] = invocation.operands;
  if (name === undefined) throw usageError(`call needs a tool's name. ${whereToolsAre(engine)}`);
  if (!engine.hasTool(name)) throw usageError(`Unknown tool: ${name}. ${whereToolsAre(engine)}`);
  const args = parseArguments(json);
  const interrupt = new AbortController();
  void stopped.then(() => interrupt.abort());

  // Always a dialog: a confirm_token dies with this process, so no second call could redeem it.
  const caller: Caller = {
    signal: interrupt.signal,
    client: { key: 'terminal', name: 'the call command' },
    canAsk: true,
    local: true,
    dryRun: invocation.dryRun,
    unattended: !invocation.yes && !process.stdin.isTTY,
  };
  for (let asked = 0; asked < MOST_QUESTIONS; asked++) {
    const outcome = await engine.callTool(name, args, caller);
    if (!('question' in outcome)) return report(outcome, invocation.json);
    printError(outcome.question);
    if (!invocation.yes && !process.stdin.isTTY) {
      printError('Nothing was changed: there is no terminal to ask on. Add --yes to approve this.');
      return 1;
    }
    if (invocation.yes) printError('Approved by --yes.');
    if (!invocation.yes && !(await ask(interrupt.signal))) {
      printError('You declined, so nothing was changed.');
      return 1;
    }
    caller.answer = { state: outcome.state, verdict: 'approved' };
  }
  printError('Nothing was changed: the target kept changing between the question and the answer.');
  return 1;
}

function parseArguments(json: string): JsonObject {
  const advice = `The arguments must be one JSON object, like '{"id": 1}'`;
  let args: unknown;
  try {
    args = JSON.parse(json);
  } catch (error) {
    throw usageError(`${advice} (${messageOf(error)}).`);
  }
  if (typeof args !== 'object' || args === null || Array.isArray(args)) throw usageError(`${advice}.`);
  return args as JsonObject;
}

/** Only a typed yes approves. Enter, Ctrl-C and Ctrl-D all decline. */
function ask(signal: AbortSignal): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr, signal });
  return new Promise((resolve) => {
    terminal.once('close', () => resolve(false));
    terminal.question('Go ahead? [y/N] ', (answer) => {
      resolve(/^y(es)?$/i.test(answer.trim()));
      terminal.close();
    });
  });
}

function report(result: ToolResult, whole: boolean): number {
  if (whole) print(JSON.stringify(result, null, 2));
  else if (result.isError) printError(blocksAsText(result));
  else
    print(
      result.structuredContent ? JSON.stringify(result.structuredContent, null, 2) : blocksAsText(result),
    );
  return result.isError ? 1 : 0;
}

function blocksAsText({ content }: ToolResult): string {
  return content
    .map((block) => (block.type === 'text' ? block.text : `[${block.type}: add --json to get its bytes]`))
    .join('\n');
}
