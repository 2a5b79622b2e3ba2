// A shipped server in front of the tests' stand-in of its app.
import { pathToFileURL } from 'node:url';
import { toolcastPath } from '../generator/package/home.js';
import type { JsonObject } from '../templates/runtime/contract.js';
import type { Launch, StdioServer } from './stdio-server.js';
import { built, scratch } from './workspace.js';

interface StandIn {
  state: unknown;
  close(): Promise<void>;
}

/** Tests carry no annotations, so they are loaded out of the type checker's sight. */
export function testModule<Exports>(file: string): Promise<Exports> {
  return import(pathToFileURL(toolcastPath('test', file)).href);
}

export async function withApp<State, Result>(
  app: string,
  work: (launch: Launch, state: State) => Promise<Result>,
): Promise<Result> {
  const { startStandIn } = await testModule<{ startStandIn(options: object): Promise<StandIn> }>(
    `${app}/stand-in/index.ts`,
  );
  const { serverEnv } = await testModule<{ serverEnv(standIn: StandIn): Launch['env'] }>(`${app}/calls.ts`);
  const standIn = await startStandIn({ checkSpec: false });
  try {
    const prefix = app.toUpperCase();
    const env = {
      ...serverEnv(standIn),
      [`${prefix}_JOURNAL_DIR`]: scratch('journal'),
      // A result cut to the usual budget would not grow with the records, and could not be checked.
      [`${prefix}_MAX_RESULT_CHARS`]: '2000000',
    };
    return await work({ entry: built(`${app}/main.cjs`), env }, standIn.state as State);
  } finally {
    await standIn.close();
  }
}

/** Confirms by token when asked, as a client without dialogs does. */
export async function perform(server: StdioServer, tool: string, args: JsonObject): Promise<JsonObject> {
  const result = (await server.call(tool, args)).structuredContent ?? {};
  const { confirm_token } = result;
  if (confirm_token === undefined) return result;
  return (await server.call(tool, { ...args, confirm_token })).structuredContent ?? {};
}
