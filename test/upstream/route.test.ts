// What a typed client can choose, and what is left of a deadline.
import { expect, it } from 'vitest';
import { answer, inTurn, mockApp, READ, WRITE } from './mock.js';

const twoWays = { schemes: { a: { type: 'bearer' }, b: { type: 'basic' } }, security: [['a'], ['b']] };

it('sends the token in the way that the connection chooses', async () => {
  const app = await mockApp(undefined, {
    api: twoWays,
    connection: { token: 'ann:pw', authScheme: 'basic' },
  });
  expect((await app.wire(READ)).headers.authorization).toBe(`Basic ${btoa('ann:pw')}`);
});

it('refuses a way that the API lacks, instead of sending the token in another', async () => {
  const app = await mockApp(undefined, { api: twoWays, connection: { authScheme: 'digest' } });
  expect((await app.failure(READ)).message).toBe('authScheme must be one of: bearer, basic.');
  expect(app.seen).toEqual([]);
});

it('does not send a write whose time went on waiting for a new access token', async () => {
  const api = { schemes: { key: { type: 'clientCredentials', tokenUrl: '/token', scopes: [] } } };
  const connection = { clientId: 'id', clientSecret: 'client-secret', timeoutMs: 2000 };
  const handler = inTurn(answer(200, { access_token: 'access-token' }), answer(200), () => undefined);
  const app = await mockApp(handler, { api, connection });
  await app.wire(READ);
  const error = await app.failure(WRITE, {}, { tokenProvenSince: Number.POSITIVE_INFINITY });
  expect(error).toMatchObject({ kind: 'timeout', outcomeUnknown: false });
  expect(app.seen.map(({ url }) => url)).toEqual(['/token', '/books', '/token']);
});

it('ends a stream at the size cap, with whole events only', async () => {
  const event = `data: ${'é'.repeat(50)}\n\n`;
  const app = await mockApp((response) =>
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(event.repeat(5000)),
  );
  const stream = { ...READ, reply: { format: 'file' } };
  const { bytes, partial } = await app.upstream.send(stream, {}, { maxBytes: 200_000 });
  expect([partial, bytes.length <= 200_000]).toEqual([true, true]);
  expect(new Set(bytes.toString().split(/(?<=\n\n)/))).toEqual(new Set([event]));
});
