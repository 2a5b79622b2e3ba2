import { parseArgs } from 'node:util';
import { messageOf, SettingError } from '../errors.js';

/** Each command, with the most words that may follow it. */
const OPERANDS = { stdio: 0, serve: 0, doctor: 0, tools: 1, call: 2, help: 0, version: 0 };

export type Command = keyof typeof OPERANDS;

export interface Invocation {
  /** Absent: serve on the transport that the settings name. */
  command: Command | undefined;
  operands: string[];
  envFiles: string[];
  yes: boolean;
  json: boolean;
  dryRun: boolean;
}

const OPTIONS = {
  'env-file': { type: 'string', multiple: true },
  http: { type: 'boolean' },
  yes: { type: 'boolean', short: 'y' },
  json: { type: 'boolean' },
  'dry-run': { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

export function usageError(problem: string): SettingError {
  return new SettingError(`${problem} See --help.`);
}

export function parseInvocation(args: string[]): Invocation {
  const { values, positionals } = parse(args);
  const [word, ...operands] = positionals;
  const rest = {
    operands,
    envFiles: values['env-file'] ?? [],
    yes: !!values.yes,
    json: !!values.json,
    dryRun: !!values['dry-run'],
  };
  if (values.help) return { ...rest, command: 'help' };
  if (values.version) return { ...rest, command: 'version' };
  // A server that ignored it would send the writes that someone meant to hold back.
  if (rest.dryRun && word !== 'call') throw usageError('--dry-run goes only with call.');
  if (word === undefined) return { ...rest, command: values.http ? 'serve' : undefined };
  if (!Object.hasOwn(OPERANDS, word)) {
    throw usageError('Unknown command. The commands are stdio, serve, doctor, tools and call.');
  }
  const command = word as Command;
  if (values.http && command !== 'serve') throw usageError(`--http cannot be combined with ${command}.`);
  if (operands.length > OPERANDS[command]) {
    const hint = command === 'call' ? ' Put the JSON in quotes, so that the shell keeps it whole.' : '';
    throw usageError(`Too many arguments for ${command}.${hint}`);
  }
  return { ...rest, command };
}

function parse(
  args: string[],
): ReturnType<typeof parseArgs<{ options: typeof OPTIONS; allowPositionals: true }>> {
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw usageError(`${messageOf(error).split(/\.\s/)[0]}.`);
  }
}
