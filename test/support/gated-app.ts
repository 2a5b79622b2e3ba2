import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { request as forward } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import * as joplinCalls from '../joplin/calls.js';
import { startStandIn as startJoplin } from '../joplin/stand-in/index.js';
import * as linkdingCalls from '../linkding/calls.js';
import { startStandIn as startLinkding } from '../linkding/stand-in/index.js';
import * as linkwardenCalls from '../linkwarden/calls.js';
import { startStandIn as startLinkwarden } from '../linkwarden/stand-in/index.js';
import { type ConnectOptions, connect } from './client.js';
import { listen } from './loopback.js';
import { type Program, startHttp } from './process.js';

/** Waits for something that another process does, however loaded the machine. */
export const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'toolcast-serving-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** With `env`, a server's clock can be set ahead. */
export function jumpingClock() {
  const CLOCK_JUMP = join(scratchFolder(), 'jump');
  const NODE_OPTIONS = `--require ${JSON.stringify(fileURLToPath(new URL('clock.cjs', import.meta.url)))}`;
  return {
    env: { NODE_OPTIONS, CLOCK_JUMP },
    pass: (seconds: number) => writeFileSync(CLOCK_JUMP, String(seconds)),
  };
}

/** A proxy that can keep the app from seeing requests of one method, until they are released. */
async function gateBefore(target: string) {
  const held: { abandoned: boolean; pass: () => void }[] = [];
  let holding: string | undefined;
  const { url, close } = await listen(async (request, response) => {
    const { method, headers } = request;
    const body = await buffer(request);
    const pass = () =>
      forward(target + request.url, { method, headers }, (reply) => {
        reply.pipe(response.writeHead(reply.statusCode as number, reply.headers));
      })
        .on('error', () => response.destroy())
        .end(body);
    if (method !== holding) return pass();
    const entry = { abandoned: false, pass };
    response.once('close', () => {
      entry.abandoned = !response.writableFinished;
    });
    held.push(entry);
  });
  onTestFinished(close);
  return {
    url,
    held,
    hold(method: string) {
      holding = method;
    },
    release() {
      holding = undefined;
      for (const { pass } of held) pass();
    },
  };
}

/** A stand-in behind a gate, and ways to start its server. All of it ends with the test. */
async function serverOn(server: string, app, serverEnv) {
  onTestFinished(app.close);
  const gate = await gateBefore(app.url);
  const program = (env: Program['env'] = {}): Program => ({
    server,
    env: { ...serverEnv({ ...app, url: gate.url }), ...env },
  });
  return {
    app,
    gate,
    program,
    writes: () => app.requests.filter(({ method }) => method !== 'GET'),
    async connect({ env, ...options }: ConnectOptions = {}) {
      const session = await connect({ ...program(env), ...options });
      onTestFinished(session.close);
      return session;
    },
    async serve(env: Program['env'] = {}, args?: string[]) {
      const http = await startHttp(program(env), args);
      onTestFinished(async () => void (await http.stop()));
      return http;
    },
  };
}

/** Its deletes fall back to a `confirm_token`. */
export async function linkwarden() {
  const app = await startLinkwarden({ checkSpec: false });
  return {
    ...(await serverOn('linkwarden', app, linkwardenCalls.serverEnv)),
    addLink: (): number => app.state.addLink({ name: 'Leek soup', url: `${app.url}/soup` }).id,
    exists: (id: number) => app.state.links.has(id),
  };
}

/** Its writes pass the preview gate. */
export async function linkding() {
  const app = await startLinkding({ checkSpec: false });
  return serverOn('linkding', app, linkdingCalls.serverEnv);
}

/** It has resources and a change feed, reads `.env`, and always wants an API key. */
export async function joplin() {
  const app = await startJoplin({ checkSpec: false });
  const parent_id = app.state.insert('folder', { title: 'Recipes' }).id;
  return {
    ...(await serverOn('joplin', app, joplinCalls.serverEnv)),
    addNote: () => app.state.insert('note', { title: 'Soup', body: 'Leeks', parent_id }).id,
  };
}
