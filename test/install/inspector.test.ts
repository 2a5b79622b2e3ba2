import fs from 'node:fs';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { APPS, writesIn } from '../every-app/apps.js';
import { scratch } from '../generator/scratch.js';
import { binOf, runCommand, startHttp } from '../support/process.js';
import { CHECKOUT, generatedToolNames, run } from './support.js';

const INSPECTOR = '@modelcontextprotocol/inspector';
/** It declares Node 22, but its CLI runs on 20, where npm would otherwise pick a far older version. */
const VERSION = '2.12.0';
const FOLDER = `${CHECKOUT}/.cache/inspector-${VERSION}`;

const STORED = {
  joplin: (state, id) => state.rows.note.get(id),
  linkding: (state, id) => state.bookmarks.get(id),
  linkwarden: (state, id) => state.links.get(id),
};

beforeAll(async () => {
  if (fs.existsSync(`${FOLDER}/installed`)) return;
  fs.mkdirSync(FOLDER, { recursive: true });
  const flags = ['--prefix', FOLDER, '--ignore-scripts', '--engine-strict=false'];
  await run(FOLDER, ['npm', 'install', ...flags, `${INSPECTOR}@${VERSION}`]);
  fs.writeFileSync(`${FOLDER}/installed`, '');
});

async function inspect(args: string[]) {
  const bin = `${FOLDER}/node_modules/${INSPECTOR}/clients/launcher/build/index.js`;
  const { code, stdout, stderr } = await runCommand({ bin }, ['--cli', ...args]);
  expect(code, stderr + stdout).toBe(0);
  return JSON.parse(stdout);
}

/** Each gives the arguments with which Inspector reaches a server. */
const TARGETS = {
  async stdio(program) {
    const settings = Object.entries({ ...program.env, XDG_STATE_HOME: scratch() });
    return [
      process.execPath,
      binOf(program),
      ...settings.flatMap(([name, value]) => ['-e', `${name}=${value}`]),
    ];
  },
  async http(program) {
    const server = await startHttp(program);
    onTestFinished(async () => void (await server.stop()));
    return [server.url.href, '--header', `X-API-Key: ${server.headers['x-api-key']}`];
  },
};

describe.each(APPS)("MCP Inspector's CLI, on $name", (app) => {
  it.each([
    ['stdio', 'legacy'],
    ['http', 'modern'],
  ])('lists the tools, reads and writes over %s in the %s era', async (transport, era) => {
    const standIn = await app.startStandIn();
    onTestFinished(() => standIn.close());
    const target = await TARGETS[transport]({ server: app.name, env: app.serverEnv(standIn) });
    const ask = (method, ...args) => inspect([...target, '--protocol-era', era, '--method', method, ...args]);
    const { get, update, id, fields } = app.record;
    const [field] = fields;
    const recordId = (await app.everyCall[update](standIn))[id];
    const stored = () => STORED[app.name](standIn.state, recordId);
    const call = (tool, args = {}) => {
      const pairs = Object.entries({ [id]: recordId, ...args }).map(([name, value]) => `${name}=${value}`);
      return ask('tools/call', '--tool-name', tool, '--tool-arg', ...pairs);
    };

    // --strict fails on a schema that Inspector knows some client to refuse.
    const { tools } = await ask('tools/list', '--strict');
    expect(tools.map(({ name }) => name)).toEqual(generatedToolNames(app.name));

    stored()[field] = 'Leek soup';
    const { structuredContent: read } = await call(get);
    expect((read.link ?? read.bookmark ?? read)[field]).toBe('Leek soup');
    expect(writesIn(standIn)).toEqual([]);

    await call(update, { [field]: 'Crème de poireaux', ...app.consent });
    expect(stored()[field]).toBe('Crème de poireaux');
    expect(writesIn(standIn)).toHaveLength(1);
  });
});
