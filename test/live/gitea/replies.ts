import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { snakeCase } from '../../../generator/model/naming.js';
import { textOf } from '../../support/client.js';
import type { World } from './world.js';

const numbered = (noun: string, count: number) =>
  Array.from({ length: count }, (_, index) => `${noun} ${index + 1}`);

export function replyScenarios(world: () => World): void {
  async function repository(repo: string, fields = {}) {
    const { api, user: owner } = world().app;
    await api('POST', '/user/repos', { name: repo, ...fields });
    return { at: { owner, repo }, path: `/repos/${owner}/${repo}`, api };
  }

  test('120 issues are listed with their total, and their titles cost under 10 kB', async () => {
    const { at, path, api } = await repository('many-issues');
    const titles = numbered('The export stops at row', 120);
    for (const title of titles) await api('POST', `${path}/issues`, { title });
    const session = await world().session();

    const results = [];
    // Gitea gives 50 where 100 are asked for.
    for (let page = 1; page !== null; page = results.at(-1).structuredContent.next_page) {
      const args = { ...at, page, limit: 100, fields: 'title' };
      results.push(await session.call('call_read_tool', { name: 'issue_list_issues', arguments: args }));
    }
    const pages = results.map(({ structuredContent }) => structuredContent);
    expect(pages.map(({ total, has_more, result }) => [total, has_more, result.length])).toEqual([
      [120, true, 50],
      [120, true, 50],
      [120, false, 20],
    ]);
    expect(pages.flatMap(({ result }) => result.map(({ title }) => title)).sort()).toEqual(titles.toSorted());
    expect(Buffer.byteLength(results.map(textOf).join(''))).toBeLessThan(10_000);

    const code = `return (await all.issue_list_issues(${JSON.stringify(at)})).map(({ title }) => title)`;
    expect((await session.ok('run_read_script', { code })).result.sort()).toEqual(titles.toSorted());
  });

  test("lists are read whole where Gitea sends no Link, or a page's length as the total", async () => {
    const { at, path, api } = await repository('long-thread');
    await api('POST', `${path}/issues`, { title: 'Talk' });
    const comments = numbered('Comment', 55);
    for (const body of comments) await api('POST', `${path}/issues/1/comments`, { body });
    const session = await world().session();
    for (const [tool, args] of [
      ['issue_get_repo_comments', at],
      ['issue_get_comments_and_timeline', { ...at, index: 1 }],
    ]) {
      const code = `return (await all.${tool}(${JSON.stringify(args)})).map(({ body }) => body)`;
      expect((await session.ok('run_read_script', { code })).result).toEqual(comments);
      // Without a page number, Gitea gives them all.
      const whole = await session.read(tool, { ...args, fields: 'body' });
      expect([whole.result.length, whole.total, whole.has_more]).toEqual([55, 55, false]);
    }
  });

  test('making a repository public asks, and no other edit does', async () => {
    const { at, path, api } = await repository('kept-private', { private: true });
    let answer = false;
    const session = await world().session({ dialog: () => answer });
    await session.write('repo_edit', { ...at, description: 'Plans', private: true });
    expect(session.questions).toEqual([]);

    await session.call('call_write_tool', { name: 'repo_edit', arguments: { ...at, private: false } });
    expect(session.questions).toEqual([expect.stringMatching(/Make public.*kept-private/)]);
    expect(await api('GET', path)).toMatchObject({ private: true, description: 'Plans' });

    answer = true;
    await session.write('repo_edit', { ...at, private: false });
    expect((await api('GET', path)).private).toBe(false);
    await session.write('repo_edit', { ...at, private: false, website: 'http://localhost:3000' });
    expect(session.questions).toHaveLength(2);
    expect((await api('GET', path)).website).toBe('http://localhost:3000');
  });

  test('no runner token reaches a result, directly, through a script or through a batch', async () => {
    const { at, api } = await repository('with-runners');
    await api('POST', '/orgs', { username: 'runners' });
    const values = { ...at, org: 'runners' };
    const { paths } = JSON.parse(readFileSync(world().spec, 'utf8'));
    const routes = Object.keys(paths)
      .filter((path) => path.endsWith('/registration-token'))
      .flatMap((path) => Object.keys(paths[path]).map((method) => ({ path, method })));
    expect(routes.length).toBeGreaterThanOrEqual(8);
    const session = await world().session({ dialog: () => true });

    for (const { path, method } of routes) {
      const tool = snakeCase(paths[path][method].operationId);
      const args = Object.fromEntries(
        [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => [name, values[name]]),
      );
      // A script could spell a token so that no search finds it, so it must not see one.
      const code = `return [...JSON.stringify(await tools.${tool}(${JSON.stringify(args)}))].reverse().join('')`;
      const isRead = method === 'get';
      const direct = await session[isRead ? 'read' : 'write'](tool, args);
      const others = isRead
        ? [await session.ok('run_read_script', { code }), await session.ok('run_write_script', { code })]
        : [
            await session.write('run_write_script', { code }),
            await session.write('batch', { calls: [{ tool, arguments: args }] }),
            await session.read('list_changes'),
          ];
      // Gitea gives the same token until it is reset.
      const { token } = await api(
        method.toUpperCase(),
        path.replace(/\{(\w+)\}/g, (_, name) => values[name]),
      );
      expect([tool, direct.result, token.length]).toEqual([tool, { token: '[masked]' }, 40]);
      const seen = JSON.stringify([direct, others, session.questions]);
      expect(seen + [...seen].reverse().join('')).not.toContain(token);
    }
  });
}
