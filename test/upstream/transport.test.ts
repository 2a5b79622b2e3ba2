import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:https';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { plainHttpWarning } from '../../templates/runtime/upstream/url.js';
import { answer, connect, failureOf, inTurn, mockApp, READ, recorder, WRITE } from './mock.js';

const silent = () => {};
const drop = (response) => response.destroy();
const until = (check) => vi.waitFor(check, { timeout: 60_000 });
const arrival = (app, count = 1) => until(() => expect(app.seen).toHaveLength(count));
const hangUp = ({ socket }) => until(() => expect(socket.destroyed).toBe(true));

function endless(response) {
  const more = () => response.write(Buffer.alloc(65_536, 32), (error) => error || setImmediate(more));
  more();
}

describe('limits', () => {
  it.each([
    ['says nothing', silent],
    ['stalls in its body', (response) => response.write('[')],
  ])('time out an app that %s', async (_, handler) => {
    const app = await mockApp(handler, { connection: { timeoutMs: 200 } });
    expect(await app.failure(READ)).toMatchObject({
      kind: 'timeout',
      outcomeUnknown: false,
      message: expect.stringContaining('SHELF_TIMEOUT_MS'),
    });
  });

  it('cut an endless reply off while it streams', async () => {
    const app = await mockApp(endless);
    const { message } = await app.failure(READ, {}, { maxBytes: 100_000, maxBytesSetting: 'MAX_BYTES' });
    expect(message).toContain('limit of 100000 bytes. Raise MAX_BYTES');
    await hangUp(app.seen[0]);
  });

  it('admit a reply of exactly the cap', async () => {
    const app = await mockApp(answer(200, '[1]'), { connection: { maxReplyBytes: 3 } });
    expect(await app.upstream.send(READ, {})).toEqual([1]);
    expect((await app.failure(READ, {}, { maxBytes: 2 })).message).toContain('larger than the limit');
  });

  it('keep the status of an endless failure', async () => {
    const app = await mockApp((response) => endless(response.writeHead(404)));
    expect((await app.failure(READ)).kind).toBe('not-found');
  });
});

describe('a write', () => {
  it.each([
    ['before the reply', drop],
    ['in the reply', (response) => response.write('{', () => response.destroy())],
  ])('whose connection drops %s is in doubt, and is not sent again', async (_, handler) => {
    const app = await mockApp(inTurn(handler, answer(200)));
    expect((await app.failure({ ...WRITE, method: 'PUT' })).outcomeUnknown).toBe(true);
    await app.upstream.close();
    expect(app.seen).toHaveLength(1);
  });

  it('that times out is in doubt', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => vi.useRealTimers());
    const app = await mockApp(() => vi.advanceTimersByTime(30_000));
    expect(await app.failure(WRITE)).toMatchObject({ kind: 'timeout', outcomeUnknown: true });
  });

  it('that never connected has simply failed', async () => {
    const app = await mockApp();
    await app.close();
    expect(await app.failure(WRITE)).toMatchObject({
      outcomeUnknown: false,
      message: expect.stringContaining('the connection was refused'),
    });
  });

  it('is not sent once cancelled, and runs to its end once sent', async () => {
    const app = await mockApp(silent);
    expect(await app.failure(WRITE, {}, { signal: AbortSignal.abort('early') })).toBe('early');
    const cancel = new AbortController();
    const work = app.upstream.send(WRITE, { body: 2 }, { signal: cancel.signal });
    await arrival(app);
    cancel.abort();
    const closed = app.upstream.close();
    answer(200, { id: 1 })(app.seen[0].response);
    expect(await work).toEqual({ id: 1 });
    await closed;
    expect(app.seen.map(({ body }) => String(body))).toEqual(['2']);
  });
});

describe('an app that closes a used connection without notice', () => {
  function oneReplyEach() {
    const used = new WeakSet();
    return (response, { socket }) => {
      (used.has(socket) ? drop : answer(200, { id: 1 }))(response);
      used.add(socket);
    };
  }

  it.each([READ, WRITE])('costs no $effect', async (endpoint) => {
    const app = await mockApp(oneReplyEach());
    await Promise.all([1, 2, 3].map(() => app.upstream.send(READ, {})));
    for (let round = 0; round < 5; round++) {
      await new Promise(setImmediate);
      expect(await app.upstream.send(endpoint, {})).toEqual({ id: 1 });
    }
    expect(app.seen.filter(({ method }) => method === 'POST')).toHaveLength(endpoint === WRITE ? 5 : 0);
  });
});

describe('a read', () => {
  it('shares connections with the reads before it', async () => {
    const app = await mockApp();
    for (let round = 0; round < 10; round++) await app.wire(READ);
    expect(new Set(app.seen.map(({ socket }) => socket)).size).toBeLessThan(3);
  });

  it('fails when its second connection drops too', async () => {
    const app = await mockApp(drop);
    expect((await app.failure(READ)).message).toContain('broke before its reply was complete');
    expect(app.seen).toHaveLength(2);
  });

  it('is closed upstream when it is cancelled', async () => {
    const app = await mockApp(silent);
    const cancel = new AbortController();
    const failure = app.failure(READ, {}, { signal: cancel.signal });
    await arrival(app);
    cancel.abort('enough');
    expect(await failure).toBe('enough');
    await hangUp(app.seen[0]);
  });

  it('gets its own reply among more calls than there are sockets', async () => {
    const app = await mockApp((response, { url }) => answer(200, [url])(response));
    const numbers = [...Array(200).keys()];
    const replies = await Promise.all(numbers.map((n) => app.upstream.send(READ, { query: { n } })));
    expect(replies).toEqual(numbers.map((n) => [`/books?n=${n}`]));
  });
});

describe('a 429', () => {
  const wait = (value, headers = {}) => answer(429, {}, { 'retry-after': value, ...headers });

  it('makes a read wait, then try again', async () => {
    const app = await mockApp(inTurn(wait('1'), answer(200, [1])));
    const started = performance.now();
    expect(await app.upstream.send(READ, {})).toEqual([1]);
    expect(performance.now() - started).toBeGreaterThan(900);
  });

  it.each([
    ['a read that would time out', READ, wait('120'), 120, 1],
    [
      'a date on a wrong clock',
      READ,
      wait('Mon, 01 Jan 2001 00:02:00 GMT', { date: 'Mon, 01 Jan 2001 00:00:00 GMT' }),
      120,
      1,
    ],
    ['a read that is refused again and again', READ, wait('0'), 0, 4],
    ['a write', WRITE, wait('1'), 1, 1],
  ])('gives the wait for %s', async (_, endpoint, handler, seconds, requests) => {
    const app = await mockApp(handler);
    expect(await app.failure(endpoint)).toMatchObject({
      kind: 'rate-limited',
      message: expect.stringContaining(`Try again in ${seconds} s.`),
    });
    expect(app.seen).toHaveLength(requests);
  });

  it('stops waiting when the read is cancelled', async () => {
    const app = await mockApp(wait('500'), { connection: { timeoutMs: 600_000 } });
    expect((await app.failure(READ, {}, { signal: AbortSignal.timeout(300) })).name).toBe('TimeoutError');
  });
});

describe('TLS', () => {
  it.skipIf(spawnSync('openssl', ['version']).error)(
    'refuses a self-signed certificate until told otherwise',
    async () => {
      const command = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout -';
      const pem = execFileSync('openssl', command.split(' '), { stdio: 'pipe' });
      const server = createServer({ key: pem, cert: pem }, (_, response) => response.end('[1]'));
      await once(server.listen(0, '127.0.0.1'), 'listening');
      onTestFinished(() => server.close());
      const url = `https://127.0.0.1:${server.address().port}`;
      expect(await failureOf(connect({ url }).send(WRITE, {}))).toMatchObject({
        outcomeUnknown: false,
        message: expect.stringContaining('SHELF_INSECURE_TLS'),
      });
      expect(await connect({ url, insecureTls: true }).send(WRITE, {})).toEqual([1]);
    },
  );

  it('is named as the cause when the app speaks plain http', async () => {
    const url = (await recorder()).url.replace('http', 'https');
    expect((await failureOf(connect({ url }).send(READ, {}))).message).toContain('does not speak TLS');
  });

  it.each([
    ['http://shelf.example', true],
    ['http://127.0.0.1.example', true],
    ['https://shelf.example', false],
    ['http://LOCALHOST:1', false],
    ['http://127.1', false],
    ['http://[::1]', false],
  ])('is asked for in a warning about %s: %s', (url, warns) => {
    expect(plainHttpWarning(url) !== undefined).toBe(warns);
  });
});
