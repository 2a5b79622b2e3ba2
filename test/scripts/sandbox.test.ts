import { describe, expect, it, onTestFinished } from 'vitest';
import { body, INTEGER, listOf, object, replies, served, specOf, TEXT, TOKEN } from '../any-spec/support.js';
import { eventually } from '../support/gated-app.js';

const BIRD = object({ id: INTEGER, name: TEXT });
const world = served(
  specOf({
    'GET /birds listBirds': replies(listOf(BIRD)),
    'POST /birds addBird': { ...body(BIRD), ...replies(BIRD) },
  }),
);
const result = async (code) => (await world.session.ok('run_read_script', { code })).result;
const failure = (code, tool = 'run_read_script') => world.session.fails(tool, { code });
const writes = () => world.app.seen.filter(({ method }) => method !== 'GET');
const ADD = "await tools.add_bird({ name: 'Wren' });";

async function opened(env, options) {
  const session = await world.open(env, options);
  onTestFinished(session.close);
  return session;
}

describe('a script', () => {
  it('returns its value, with maps and sets as JSON, and what it logged', async () => {
    const code = "console.log('saw', { a: 1 }); return { m: new Map([['k', 1n]]), s: new Set(['語😀']) };";
    expect(await world.session.ok('run_read_script', { code })).toMatchObject({
      result: { m: { k: '1' }, s: ['語😀'] },
      logs: ['saw {"a":1}'],
    });
  });

  it('has URL', async () => {
    const code =
      "const u = new URL('https://Bücher.example/a?utm_source=x&b=1'); u.searchParams.delete('utm_source'); return u.href;";
    expect(await result(code)).toBe('https://xn--bcher-kva.example/a?b=1');
  });

  it.each([
    "const u = new URL('../c?x=1&x=2#h', 'http://a.example:80/a/b/'); u.hash = ''; u.port = 81; return [u, u.origin, u.searchParams.getAll('x')];",
    "const u = new URL('http://a.example/?q=a b&r=%7E'); u.searchParams.get('q'); return [String(u), u.searchParams.size, [...u.searchParams]];",
    "const q = new URLSearchParams({ b: 1, a: '&' }); q.sort(); q.append('c', 'é'); return [String(q), q.get('z'), q.has('a'), [...q.keys()]];",
    "const u = new URL('http://a.example/?a=1'); const q = u.searchParams; q.delete('a'); return [u.href, URL.canParse('x'), URL.parse('x')];",
    "try { new URL('nothing'); } catch (error) { return error.name; }",
  ])('reads URLs as Node does: %s', async (code) => {
    expect(await result(code)).toEqual(JSON.parse(JSON.stringify(new Function(code)())));
  });

  it('has no network, files, environment or timers, also through a constructor', async () => {
    const names = ['fetch', 'process', 'require', 'setTimeout', 'WebAssembly', 'std', 'os', 'host'];
    const code = `const outer = tools.list_birds.constructor('return this'); const global = await outer();
      return ${JSON.stringify(names)}.filter((name) => name in global);`;
    expect(await result(code)).toEqual([]);
    expect(await failure("return import('node:fs');")).toContain('The script failed');
  });

  it('never sees the credential, so no encoding brings it out', async () => {
    world.app.reply = { body: [{ id: 1, name: `key ${TOKEN}` }] };
    const code = "const [{ name }] = await all.list_birds({}); return [...name].join('.');";
    for (const tool of ['run_read_script', 'run_write_script'])
      expect((await world.session.ok(tool, { code })).result).toBe([...'key [redacted]'].join('.'));
  });

  it('that only reads is marked so, and cannot write', async () => {
    expect(world.tool('run_read_script').annotations.readOnlyHint).toBe(true);
    expect(await failure(ADD)).toContain('can only read');
    expect(await failure("await tools.run_write_script({ code: '1' });")).toContain(
      'cannot be part of a script',
    );
    expect(writes()).toEqual([]);
  });

  it('gets a signature from describe', async () => {
    expect(await result("return describe('list_birds');")).toContain(
      'Promise<{ result: { id: number; name: string }[] }>\nall.list_birds(args)',
    );
    expect(await result("return describe('add_bird');")).toContain(
      'tools.add_bird(args: { id?: number; name?: string;',
    );
  });

  it('can catch a call that fails', async () => {
    world.app.reply = { status: 404, body: { message: 'No birds' } };
    const code = 'try { await tools.list_birds({}); } catch (error) { return [error.kind, error.message]; }';
    expect(await result(code)).toEqual(['not-found', expect.stringContaining('No birds')]);
  });

  it('gives a long result in parts', async () => {
    const code = 'return Array.from({ length: 20000 }, (_, index) => index);';
    const first = await world.session.ok('run_read_script', { code });
    const second = await world.session.ok('run_read_script', first.truncated.continue_with);
    expect(second.result[0]).toBe(first.result.length);
  });
});

describe('a script that fails sends nothing, and says where and why', () => {
  it.each([
    ['\nnull.name;', /line 2: TypeError.*\n {2}null.name;/],
    ['\r\n\r\nawait tools.add_bird({ nome: 1 });', /line 3: Bad arguments for add_bird.*Did you mean name/s],
    ['\nawait tools.add_birds({});', /line 2: Unknown tool.*nearest is add_bird/],
    ['\n[1].forEach(async () => { await tools.add_bird({ name: 1, x: 2 }); });', /line 2: Bad arguments/],
    ['\ntools.add_bird({ x: 2 });', /line 2: Bad arguments/],
    ["\nawait tools.add_bird({ id: Number('x') });", /line 2: TypeError: The argument id is NaN/],
    ['\nreturn { birds: tools.list_birds({}) };', /birds is a promise. Await it/],
    ['\nconst n: number = 1;', /line 2: SyntaxError.*plain JavaScript/s],
    ['\nif (true) {', /line 2: SyntaxError/],
    ["console.log('so far'); throw 'Stop';", /It threw Stop.*It logged:\nso far/s],
    ['const f = () => f(); f();', /line 1: RangeError/],
    ['await new Promise(() => {});', /a promise that nothing will settle/],
    ['await all.add_bird({});', /all is for lists/],
  ])('%j', async (code, message) => {
    world.app.reply = { body: [] };
    expect(await failure(ADD + code, 'run_write_script')).toMatch(message);
    expect(writes()).toEqual([]);
  });

  it('when it is a function that nothing calls', async () => {
    expect(await failure(`async () => { ${ADD} }`, 'run_write_script')).toContain(
      'body of an async function',
    );
  });
});

describe('a script ends at a limit that it cannot catch, and sends nothing', () => {
  const stubborn = (code) => ({ code: `${ADD} for (;;) try { ${code} } catch {}` });

  it.each([
    ['for (;;);', { APP_SCRIPT_SECONDS: '1' }, 'computed for 1 s'],
    [
      "'a'.repeat(1e8).indexOf('a'.repeat(1e4) + 'b');",
      { APP_SCRIPT_SECONDS: '1' },
      'raise APP_SCRIPT_SECONDS',
    ],
    ['globalThis.kept = [globalThis.kept, new Uint8Array(5e7)];', {}, '512 MB of memory'],
  ])('%s', async (code, env, message) => {
    const session = await opened(env);
    expect(await session.fails('run_write_script', stubborn(code))).toContain(message);
    expect(writes()).toEqual([]);
    expect((await session.ok('run_read_script', { code: 'return 1;' })).result).toBe(1);
  });

  it('of requests', async () => {
    world.app.reply = { status: 404 };
    const session = await opened({ APP_SCRIPT_REQUESTS: '5' });
    const code = 'for (;;) await tools.list_birds({}).catch(() => {});';
    expect(await session.fails('run_read_script', { code })).toContain('more than 5 requests');
    expect(world.app.seen).toHaveLength(5);
  });

  it('of output', async () => {
    expect(await failure(`${ADD} return 'x'.repeat(2.1e7);`, 'run_write_script')).toContain(
      'returned more than',
    );
    expect(writes()).toEqual([]);
    const { logs } = await world.session.ok('run_read_script', {
      code: 'for (let i = 0; i < 9000; i++) console.log(i);',
    });
    expect(logs.join().length).toBeLessThan(5100);
    expect(logs.at(-1)).toContain('The log ends');
  });

  it('of scripts at once, while other calls are served and cancelling makes room', async () => {
    world.app.reply = { body: [] };
    const session = await opened();
    const cancel = new AbortController();
    const code = `${ADD} await tools.list_birds({}); for (;;);`;
    const spinning = [1, 2, 3, 4].map(() =>
      session.call('run_write_script', { code }, { signal: cancel.signal }).catch(() => 'cancelled'),
    );
    await eventually(() => expect(world.app.seen).toHaveLength(4));
    expect((await session.ok('list_birds')).result).toEqual([]);
    expect(await session.fails('run_read_script', { code: 'return 1;' })).toContain('4 scripts are running');
    cancel.abort();
    expect(await Promise.all(spinning)).toEqual(Array(4).fill('cancelled'));
    await eventually(() => session.ok('run_read_script', { code: 'return 1;' }));
    expect(writes()).toEqual([]);
  });
});

describe('the script tools', () => {
  it.each([
    [{}, ['run_read_script', 'run_write_script']],
    [{ APP_TOOL_MODE: 'search' }, ['run_read_script', 'run_write_script']],
    [{ APP_SCRIPTS: 'false' }, []],
    [{ APP_SCRIPTS: 'False', APP_TOOL_MODE: 'search' }, []],
    [{ APP_READ_ONLY: 'true' }, ['run_read_script']],
    [{ APP_DENY_TOOLS: 'add_bird' }, ['run_read_script']],
  ])('under %j are %j', async (env, names) => {
    const { tools } = await opened(env);
    expect(tools.map(({ name }) => name).filter((name) => name.endsWith('_script'))).toEqual(names);
  });

  it('do not reach a tool that a filter hides', async () => {
    const session = await opened({ APP_DENY_TOOLS: 'list_birds' });
    expect(await session.fails('run_read_script', { code: 'return all.list_birds({});' })).toContain(
      'Unknown tool',
    );
    expect(world.app.seen).toEqual([]);
  });
});
