import './zod-setup.js';
import { existsSync } from 'node:fs';
import type { Engine, ServerInfo, Settings } from '../contract.js';
import { messageOf, SettingError } from '../errors.js';
import { serveOverStdio } from '../mcp/stdio.js';
import { programName } from '../program-name.js';
import { type Environment, readSettings, unknownNamesWarning, variableNames } from '../settings.js';
import { plainHttpWarning } from '../upstream/url.js';
import { type Invocation, parseInvocation } from './arguments.js';
import { nodeIsTooOld, oldNodeAdvice } from './node-version.js';
import { print, printError } from './terminal.js';

type EngineFactory = (settings: Settings) => Engine;

/** A generated server's whole main. It ends the process: 0 fine, 1 runtime failure, 2 bad settings. */
export async function run(info: ServerInfo, createEngine: EngineFactory): Promise<void> {
  // A reader that has gone, such as `head` or a closed client, must not crash a write in flight.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  try {
    process.exitCode = await start(info, createEngine, parseInvocation(process.argv.slice(2)));
  } catch (error) {
    for (const line of messageOf(error).split('\n')) printError(`${programName(info.api)}: ${line}`);
    process.exitCode = error instanceof SettingError ? 2 : 1;
  }
  process.stderr.write('', () => process.stdout.write('', () => process.exit()));
}

async function start(info: ServerInfo, createEngine: EngineFactory, invocation: Invocation): Promise<number> {
  if (invocation.command === 'help' || invocation.command === 'version') {
    print(invocation.command === 'help' ? (await import('./help.js')).helpText(info) : info.api.version);
    return 0;
  }
  if (nodeIsTooOld()) throw new Error(oldNodeAdvice());
  const env = await environment(info, invocation);
  const settings = readSettings(info, env);
  const engine = createEngine(settings);
  for (const warning of [unknownNamesWarning(info, env), plainHttpWarning(settings.url ?? '')]) {
    if (warning) engine.log(warning);
  }
  try {
    return await dispatch(engine, invocation);
  } finally {
    await engine.close();
  }
}

/** Only stdio is loaded up front: it is what clients launch, and they wait for it. */
async function dispatch(engine: Engine, invocation: Invocation): Promise<number> {
  switch (invocation.command ?? (engine.settings.transport === 'http' ? 'serve' : 'stdio')) {
    case 'doctor':
      return (await import('./doctor.js')).doctor(engine);
    case 'tools':
      return (await import('./tools.js')).showTools(engine, invocation);
    case 'call':
      return (await import('./call.js')).callOnce(engine, invocation, stopSignal());
    case 'serve':
      await (await import('../serve/server.js')).serveOverHttp(engine, stopSignal());
      return 0;
    default:
      await serveOverStdio(engine, stopSignal());
      return 0;
  }
}

async function environment(info: ServerInfo, { command, envFiles }: Invocation): Promise<Environment> {
  // Never for stdio, because a client may start the server in a stranger's folder.
  const local = info.dotEnv && (command === 'serve' || command === 'doctor') && existsSync('.env');
  if (local) printError(`${programName(info.api)}: Reading settings from .env in the working folder.`);
  const paths = local ? ['.env', ...envFiles] : envFiles;
  if (paths.length === 0) return process.env;
  return (await import('./env-files.js')).withEnvFiles(paths, process.env, variableNames(info));
}

/** The handlers stay, because launchers such as npx pass on a signal that the process also got itself. */
function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => resolve());
  });
}
