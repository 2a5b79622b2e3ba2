// The server of examples/gitea.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { connect, textOf } from '../../support/client.js';
import { toolcast, type World } from './world.js';

const OVERRIDES = 'examples/gitea';
const BUILT_IN = /^(?:batch|run_\w+_script|undo|list_changes|get_change)$/;

export function curatedScenarios(world: () => World): void {
  test('a curated server has 15 tools in under 150 lines of YAML, and each of them works', async () => {
    const { app, spec, folder } = world();
    const files = readdirSync(OVERRIDES).map((name) => readFileSync(join(OVERRIDES, name), 'utf8'));
    expect(files.join('').split('\n').length).toBeLessThan(150);
    const out = join(folder, 'curated');
    await toolcast('generate', spec, '--name', 'gitea', '--overrides', OVERRIDES, '--out', out);
    const env = { GITEA_URL: app.url, GITEA_TOKEN: `token ${app.token}` };
    const session = await connect({ bin: join(out, 'main.cjs'), env, dialog: () => true });
    onTestFinished(session.close);
    const untried = new Set(session.tools.map(({ name }) => name).filter((name) => !BUILT_IN.test(name)));
    expect(untried.size).toBe(15);
    const at = { owner: app.user, repo: 'curated' };
    const call = (name: string, args: object = {}) => {
      untried.delete(name);
      return session.ok(name, { ...(name !== 'list_repos' && at), ...args });
    };
    const stored = (path: string) => app.api('GET', `/repos/${app.user}/curated/${path}`);
    await app.api('POST', '/user/repos', { name: 'curated', auto_init: true, default_branch: 'main' });
    await app.api('POST', `/repos/${app.user}/curated/labels`, { name: 'bug', color: '#ff0000' });
    expect((await call('list_repos')).result).toContainEqual(
      expect.objectContaining({ full_name: `${app.user}/curated` }),
    );

    const { number: index } = (await call('create_issue', { title: 'Leak' })).result;
    const edited = await call('update_issue', { index, body: 'Drips', assignees: [app.user] });
    expect([edited.cannot_undo, (await stored(`issues/${index}`)).body]).toEqual([undefined, 'Drips']);
    await call('add_comment', { index, body: 'Seen' });
    expect((await call('list_comments', { index })).result).toMatchObject([
      { body: 'Seen', user: { login: app.user } },
    ]);
    for (const _ of ['comment', 'edit']) expect(await session.ok('undo')).toMatchObject({ complete: true });
    expect(await stored(`issues/${index}`)).toMatchObject({ body: '', assignees: null, comments: 0 });
    await call('add_labels', { index, labels: ['bug'] });
    expect((await call('get_issue', { index })).result.labels).toMatchObject([{ name: 'bug' }]);
    expect(await call('list_issues', { labels: 'bug' })).toMatchObject({
      total: 1,
      result: [{ title: 'Leak' }],
    });

    const filepath = 'docs/grüße.txt';
    await call('create_file', { filepath, text: 'Grüße\n', new_branch: 'work' });
    const { sha } = (await call('get_file_info', { filepath, ref: 'work' })).result;
    const update = { filepath, text: 'Grüße 🌍\n', branch: 'work', sha };
    await call('update_file', update);
    await expect(call('update_file', { ...update, text: 'Lost' })).rejects.toThrow('sha does not match');
    await call('create_pull', { title: 'Greet', head: 'work', base: 'main' });
    const newest = async () => (await call('list_pulls')).result[0];
    await expect.poll(async () => (await newest()).mergeable, { timeout: 30_000 }).toBe(true);
    const pull = await newest();
    await call('merge_pull', { index: pull.number, head_sha: pull.head.sha });
    expect(session.questions.at(-1)).toContain(`Merge pull request ${pull.number}`);
    expect((await stored(`pulls/${pull.number}`)).merged).toBe(true);
    untried.delete('read_file');
    expect(textOf(await session.call('read_file', { ...at, filepath }))).toContain('Grüße 🌍');
    expect([...untried]).toEqual([]);
  }, 300_000);
}
