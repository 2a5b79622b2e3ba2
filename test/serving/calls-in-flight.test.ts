import { describe, expect, it } from 'vitest';
import { textOf } from '../support/client.js';
import { eventually, linkwarden } from '../support/gated-app.js';
import { launch } from '../support/process.js';
import { INITIALIZE, ROUTES } from './wire.js';

const isRunning = (pid: number) => {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
};

describe.each(ROUTES)('a $era client on $transport', (route) => {
  const env = { LINKWARDEN_CONFIRM: 'off' };

  it('hears the progress of a bulk change', async () => {
    const { connect, addLink } = await linkwarden();
    const { call } = await connect({ ...route, dialog: () => true });
    const heard = [];
    const args = { link_ids: Array.from({ length: 12 }, addLink), add_tags: ['soup'] };
    const result = await call('retag_links', args, { onprogress: (step) => heard.push(step) });
    expect(result.isError).toBeFalsy();
    // A client adds a step of its own for the dialog, and may drop those that come with the result.
    const counted = heard.flatMap(({ progress, total }) =>
      total === 12 && Number.isInteger(progress) ? progress : [],
    );
    expect(counted).not.toEqual([]);
    expect(counted).toEqual(counted.map((_, index) => index + 1));
  });

  it('closes the upstream request of a read that it cancels', async () => {
    const { connect, gate, addLink } = await linkwarden();
    const { call, ok } = await connect(route);
    const [link_id, cancel] = [addLink(), new AbortController()];
    gate.hold('GET');
    const reading = call('get_link', { link_id }, { signal: cancel.signal });
    await eventually(() => expect(gate.held).toHaveLength(1));
    cancel.abort();
    await expect(reading).rejects.toThrow();
    await eventually(() => expect(gate.held[0].abandoned).toBe(true));
    gate.release();
    expect((await ok('get_link', { link_id })).link.id).toBe(link_id);
  });

  it('stops a bulk change that it cancels, and what was sent can be undone', async () => {
    const { app, connect, gate, addLink } = await linkwarden();
    const { call, ok } = await connect({ ...route, env });
    const link_ids = Array.from({ length: 100 }, addLink);
    const tagged = () => link_ids.filter((id) => app.state.links.get(id).tagIds.size > 0).length;
    const cancel = new AbortController();
    gate.hold('PUT');
    const changing = call('retag_links', { link_ids, add_tags: ['soup'] }, { signal: cancel.signal });
    await eventually(() => expect(gate.held).not.toEqual([]));
    cancel.abort();
    await expect(changing).rejects.toThrow();
    await ok('get_current_user');
    gate.release();
    // The last link is locked until the bulk change has ended.
    await ok('set_link_pinned', { link_id: link_ids.at(-1), pinned: true });
    expect(gate.held.some(({ abandoned }) => abandoned)).toBe(false);
    expect(tagged()).toBeGreaterThan(0);
    expect(tagged()).toBeLessThan(link_ids.length);
    const { changes } = await ok('list_changes');
    await ok('undo', { change_id: changes.find(({ tool }) => tool === 'retag_links').change_id });
    expect(tagged()).toBe(0);
  });

  it('gets the result of a write that SIGTERM finds in flight', async () => {
    const { app, connect, gate, addLink } = await linkwarden();
    const { ok, call, pid } = await connect(route);
    const link_id = addLink();
    gate.hold('PUT');
    const writing = ok('update_link', { link_id, name: 'Renamed' });
    await eventually(() => expect(gate.held).toHaveLength(1));
    process.kill(pid, 'SIGTERM');
    await eventually(async () => {
      expect(await call('get_current_user').then(textOf, String)).toMatch(/stopping|fetch failed/);
    });
    gate.release();
    expect((await writing).updated.name).toBe('Renamed');
    expect(app.state.links.get(link_id).name).toBe('Renamed');
    await eventually(() => expect(isRunning(pid)).toBe(false));
  });

  it('does not hold up SIGTERM with a dialog that nobody answers', async () => {
    const { connect, addLink, writes } = await linkwarden();
    const { call, pid, questions } = await connect({ ...route, dialog: () => new Promise(() => undefined) });
    call('delete_link', { link_id: addLink() }).catch(() => undefined);
    await eventually(() => expect(questions).toHaveLength(1));
    process.kill(pid, 'SIGTERM');
    await eventually(() => expect(isRunning(pid)).toBe(false));
    expect(writes()).toEqual([]);
  });
});

describe('stdio', () => {
  async function pipe(program, messages) {
    const { child, exited } = launch(program, []);
    const lines = [INITIALIZE, { method: 'notifications/initialized' }, ...messages].map((message) =>
      typeof message === 'string' ? message : JSON.stringify({ jsonrpc: '2.0', ...message }),
    );
    child.stdin.end(`${lines.join('\r\n')}\r\n`);
    const { code, stdout, stderr } = await exited;
    const replies = stdout.trimEnd().split('\n');
    return { code, stderr, replies: replies.map((line) => JSON.parse(line)) };
  }
  const calling = (id, name, args) => ({ id, method: 'tools/call', params: { name, arguments: args } });

  it('answers all that it was sent before its input ended, past a line that is not JSON', async () => {
    const { program, addLink } = await linkwarden();
    const { code, replies } = await pipe(program(), [
      'not JSON',
      calling(2, 'update_link', { link_id: addLink(), name: 'Renamed' }),
      { id: 3, method: 'tools/list' },
    ]);
    const resultOf = (wanted) => replies.find(({ id }) => id === wanted).result;
    expect(resultOf(2).structuredContent.updated.name).toBe('Renamed');
    expect(resultOf(3).tools).not.toEqual([]);
    expect(code).toBe(0);
  });

  it('turns away the calls beyond 500 in flight', async () => {
    const { connect, gate, addLink } = await linkwarden();
    const { call, ok } = await connect();
    const link_id = addLink();
    gate.hold('GET');
    const waiting = Array.from({ length: 500 }, () => call('get_link', { link_id }));
    expect(textOf(await call('get_link', { link_id }))).toContain('busy');
    gate.release();
    expect((await Promise.all(waiting)).filter(({ isError }) => isError)).toEqual([]);
    await ok('get_link', { link_id });
  });
});
