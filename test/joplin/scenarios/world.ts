import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { type ConnectOptions, connect, type Session } from '../../support/client.js';
import { serverEnv } from '../calls.js';
import { type RawApi, rawApi, type Target } from '../raw.js';

/** An empty Joplin with the invitations of `SHARES`. */
export interface SyncedApp extends Target {
  /** Leaves the note as a sync does while the master password is missing. */
  encrypt(noteId: string): Promise<void>;
  close(): Promise<void>;
}

export interface App extends Target {
  startSynced(): Promise<SyncedApp>;
  /** Resolves once Joplin's search index holds every note that exists now. */
  reindex(): Promise<void>;
}

/** A Joplin, real or not, and the built server in front of it. Its getters work once the tests run. */
export interface World {
  readonly app: App;
  readonly raw: RawApi;
  /** Shared by all scenarios. It approves every question. */
  readonly mcp: Session;
  /** Another server, for one test. It approves too, unless `options` has a `dialog`. */
  open(env?: Record<string, string>, options?: ConnectOptions): Promise<Session>;
  /** The tools that some scenario has called with success. */
  readonly called: Set<string>;
}

export function createWorld(app: () => App): World {
  const called = new Set<string>();
  let shared: Session;

  async function start(env = {}, options: ConnectOptions = {}) {
    const all = { ...serverEnv(app()), TZ: 'Europe/Paris', ...env };
    const session = await connect({ server: 'joplin', dialog: () => true, ...options, env: all });
    const callTool = session.client.callTool.bind(session.client);
    session.client.callTool = async (request, ...rest) => {
      const result = await callTool(request, ...rest);
      if (!result.isError) called.add(request.name);
      return result;
    };
    return session;
  }

  beforeAll(async () => {
    shared = await start();
  });
  afterAll(() => shared?.close());

  return {
    get app() {
      return app();
    },
    get raw() {
      return rawApi(app());
    },
    get mcp() {
      return shared;
    },
    async open(env, options) {
      const session = await start(env, options);
      onTestFinished(() => session.close());
      return session;
    },
    called,
  };
}

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'toolcast-joplin-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const idsOf = (records: { id: string }[]) => records.map(({ id }) => id);

/** One at a time, so that the order of creation is the order of the list. */
export async function times<T>(amount: number, make: (index: number) => Promise<T>): Promise<T[]> {
  const made: T[] = [];
  for (let index = 0; index < amount; index++) made.push(await make(index));
  return made;
}

/** Every item of a paged tool. */
export async function everyPage(session: Session, tool: string, args: object = {}) {
  const items = [];
  for (let page = 1; page !== null; ) {
    const result = await session.ok(tool, { limit: 100, ...args, page });
    items.push(...result.items);
    page = result.next_page;
  }
  return items;
}
