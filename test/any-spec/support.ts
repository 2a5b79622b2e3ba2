import { afterAll, beforeAll, beforeEach } from 'vitest';
import { connect } from '../support/client.js';
import { generateServer } from '../support/generated.js';
import { recordingApp } from '../support/recording-app.js';

export const TOKEN = 'token-for-tests';
export const TEXT = { type: 'string' };
export const INTEGER = { type: 'integer' };
export const BINARY = { type: 'string', format: 'binary' };

export const object = (properties, required?) => ({ type: 'object', properties, required });
export const listOf = (items) => ({ type: 'array', items });
export const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
export const content = (schema, type = 'application/json', more = {}) => ({ [type]: { schema, ...more } });
export const body = (...args) => ({ requestBody: { required: true, content: content(...args) } });
export const replies = (...args) => ({
  responses: { 200: { description: 'ok', content: content(...args) } },
});
export const parameter = (place, name, schema = TEXT, more = {}) => ({
  name,
  in: place,
  required: place === 'path',
  schema,
  ...more,
});

/** A document from `{ 'GET /a getA': operation }`, where the operationId may be left out. */
export function specOf(operations, more = {}) {
  const paths = {};
  for (const [key, operation] of Object.entries(operations)) {
    const [method, path, operationId] = key.split(' ');
    paths[path] = { ...paths[path], [method.toLowerCase()]: { operationId, ...replies({}), ...operation } };
  }
  return { openapi: '3.0.3', info: { title: 'Shelf', version: '1' }, paths, ...more };
}

/** One generated server, a mock app and a client, shared by the tests of a file or a `describe`. */
export function served(spec, { env = {}, overrides } = {}) {
  const world = {
    /** Another client of the same server and app. The caller closes it. */
    open: (more = {}, options = {}) =>
      connect({
        bin: world.server.bin,
        env: { APP_URL: world.app.url, APP_TOKEN: TOKEN, ...env, ...more },
        ...options,
      }),
    tool: (name) => world.session.tools.find((tool) => tool.name === name),
    argumentsOf: (name) =>
      Object.keys(world.tool(name).inputSchema.properties).filter(
        (key) => !['skip_items', 'fields'].includes(key),
      ),
    /** The request that a successful call sends. */
    async sent(name, args = {}, session = world.session) {
      await session.ok(name, args);
      return world.app.seen.at(-1);
    },
    /** The error of a call that must not reach the app. */
    async refused(name, args = {}) {
      const before = world.app.seen.length;
      const error = await world.session.fails(name, args);
      if (world.app.seen.length > before) throw new Error(`${name} reached the app: ${error}`);
      return error;
    },
  };
  beforeAll(async () => {
    world.app = await recordingApp();
    world.server = await generateServer(spec, overrides);
    world.session = await world.open();
  });
  beforeEach(() => {
    world.app.seen.length = 0;
    world.app.reply = {};
  });
  afterAll(async () => {
    await world.session?.close();
    await world.app?.close();
    world.server?.remove();
  });
  return world;
}

export function formOf({ bytes, headers }) {
  return new Response(bytes, { headers: { 'content-type': headers['content-type'] } }).formData();
}
