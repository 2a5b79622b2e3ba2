import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { APPS, fieldsOf, open } from '../every-app/apps.js';
import { startFaultProxy } from '../every-app/fault-proxy.js';
import { LIBRARIES } from './libraries.js';

/**
 * A stand-in with the small library, behind a proxy that can fail, and servers that share one history.
 * `finished` is the test's `onTestFinished`.
 */
export async function stage(name, finished) {
  const app = APPS.find((candidate) => candidate.name === name);
  const library = LIBRARIES[name];
  const folder = fs.mkdtempSync(join(tmpdir(), 'toolcast-journal-'));
  const closing = [];
  const scene = {
    app,
    folder,
    standIn: undefined,
    /** Puts a new stand-in behind the same address. */
    async reset() {
      await scene.standIn?.close();
      for (const file of scene.files()) fs.rmSync(file);
      scene.standIn = await app.startStandIn({ checkSpec: false, token: 'the-token-of-the-stage' });
      library.seed(scene.standIn);
    },
    contents: (isUndone = false) => library.contents(scene.standIn, isUndone),
    writes: () => scene.standIn.requests.filter(({ method }) => method !== 'GET'),
    files: () =>
      fs
        .readdirSync(folder, { recursive: true })
        .filter((file) => file.endsWith('.jsonl'))
        .sort()
        .map((file) => join(folder, file)),
    async start(env = {}, options = {}) {
      const session = await open(
        app,
        scene.standIn,
        { [`${app.prefix}_URL`]: proxy.url, [`${app.prefix}_JOURNAL_DIR`]: folder, ...env },
        options,
      );
      closing.push(session);
      const write = (tool, args = {}, callOptions = undefined) =>
        session.call(tool, { ...args, ...app.consent }, callOptions);
      return {
        ...session,
        write,
        /** `calls` are pairs of a tool and its arguments. */
        batch: (calls, more = {}, callOptions = undefined) =>
          write(
            app.batch,
            { calls: calls.map(([tool, args]) => ({ tool, arguments: args })), ...more },
            callOptions,
          ),
        undo: async (args = {}) => fieldsOf(await write(app.undo, args)),
        changes: async (args = {}) => (await session.ok(app.listChanges, args)).changes,
      };
    },
  };
  await scene.reset();
  const proxy = await startFaultProxy({
    get url() {
      return scene.standIn.url;
    },
    token: scene.standIn.token,
  });
  finished(async () => {
    await Promise.all([...closing, proxy, scene.standIn].map((part) => part.close()));
    fs.rmSync(folder, { recursive: true });
  });
  return Object.assign(scene, { proxy });
}
