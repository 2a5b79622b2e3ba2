// Records and undo, as `init` proposes them. What happened is read from Gitea directly.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { servePages } from '../../support/loopback.js';
import { kindsIn, NO_WAY } from './kinds.js';
import type { World } from './world.js';

/** Times, links and counters that Gitea moves on by itself. */
const FOLLOWING =
  /^(?:(?:updated|closed|archived|published)_at|updated|last_commit|commit_count|mergeable|link|url|\w+_url)$/;

/** Another record inside this one counts by its id. The order of a hook's events means nothing. */
function settled(record: object): object {
  const plain = (value) =>
    Array.isArray(value) ? value.map(plain).sort() : (value?.id ?? value?.sha ?? value);
  const fields = Object.entries(record).filter(([name]) => !FOLLOWING.test(name));
  return Object.fromEntries(fields.map(([name, value]) => [name, plain(value ?? [])]));
}

function without(record: object, names: string[]): object {
  return Object.fromEntries(Object.entries(record).filter(([name]) => !names.includes(name)));
}

async function setScene({ api, user: owner }: World['app'], page: string) {
  const base = `/repos/${owner}/records`;
  await api('POST', '/user/repos', { name: 'records', auto_init: true, default_branch: 'main' });
  for (const branch of ['work', 'reviewed'])
    await api('POST', `${base}/contents/${branch}.txt`, { content: btoa(branch), new_branch: branch });
  const made = async (path: string, body: object) => api('POST', `${base}/${path}`, body);
  const issue = (await made('issues', { title: 'Host' })).number;
  return {
    owner,
    repo: 'records',
    page,
    issue,
    org: (await api('POST', '/orgs', { username: 'records-org' })).name,
    comment: (await made(`issues/${issue}/comments`, { body: 'Host' })).id,
    release: (await made('releases', { tag_name: 'v1', name: 'One' })).id,
    label: (await made('labels', { name: 'bug', color: '#ff0000' })).id,
    pull: (await made('pulls', { title: 'Host', head: 'reviewed', base: 'main' })).number,
    milestones: [
      (await made('milestones', { title: 'A' })).id,
      (await made('milestones', { title: 'B' })).id,
    ],
  };
}

export function recordScenarios(world: () => World): void {
  describe('records', () => {
    let pages, scene;
    beforeAll(async () => {
      pages = await servePages({});
      scene = await setScene(world().app, `${pages.url}/page`);
    }, 120_000);
    afterAll(() => pages?.close());
    const open = () => world().session({ dialog: () => true, env: { GITEA_ALLOW_LOOPBACK_URLS: 'true' } });
    const stored = async (path: string) => settled(await world().app.api('GET', path));
    async function undone(session, { change_id }) {
      const result = await session.write('undo', { change_id });
      expect(result.complete, JSON.stringify(result)).toBe(true);
    }

    test('one script closes 100 of 120 issues, and one undo opens them', async () => {
      const { api, user: owner } = world().app;
      // Ids run over all repositories, so here no issue's id is its number.
      await api('POST', '/user/repos', { name: 'backlog' });
      const issues = `/repos/${owner}/backlog/issues`;
      for (let n = 1; n <= 120; n++)
        await api('POST', issues, { title: `${n % 6 ? 'Stale' : 'Keep'} ${n}`, body: `Text ${n}` });
      const everyIssue = async () => {
        const found = await Promise.all(
          [1, 2, 3].map((page) => api('GET', `${issues}?state=all&limit=50&page=${page}`)),
        );
        return found
          .flat()
          .map(settled)
          .sort((one, other) => one.number - other.number);
      };
      const before = await everyIssue();
      const session = await open();
      const code = `
        const at = { owner: '${owner}', repo: 'backlog' };
        for (const issue of await all.issue_list_issues(at))
          if (issue.title.startsWith('Stale')) await tools.issue_edit_issue({ ...at, index: issue.number, state: 'closed' });`;
      const slowly = async (name: string, args: object) =>
        (await session.call(name, { ...args }, { timeout: 240_000 })).structuredContent;
      const { change_id } = await slowly('run_write_script', { code });
      expect(session.questions).toEqual([expect.stringContaining('can be undone.')]);
      const closed = before.map((issue) =>
        issue.title.startsWith('Stale') ? { ...issue, state: 'closed' } : issue,
      );
      expect(closed.filter(({ state }) => state === 'closed')).toHaveLength(100);
      expect(await everyIssue()).toEqual(closed);
      const undo = { name: 'undo', arguments: { change_id } };
      expect(await slowly('call_write_tool', undo)).toMatchObject({ complete: true, reverted: 100 });
      expect(await everyIssue()).toEqual(before);
    }, 300_000);

    const names = Object.keys(kindsIn({ milestones: [] }));
    test.each(names)(
      '%s: an edit keeps the other fields, and undo restores or has said that it cannot',
      async (name) => {
        const kind = kindsIn(scene)[name];
        const session = await open();
        const created = await session.write(...kind.create);
        const [path, address] = kind.place(created.result);
        for (const { set, says, changes = Object.keys(set), movesTo = path } of kind.edits ?? []) {
          const about = JSON.stringify(set);
          const before = await stored(path);
          const edited = await session.write(kind.update, { ...address, ...set });
          const after = await stored(movesTo);
          expect(without(after, changes), about).toEqual(without(before, changes));
          expect(edited.cannot_undo, about).toEqual(says && expect.stringMatching(says));
          if (says && !edited.change_id) continue;
          expect(after, about).not.toEqual(before);
          await undone(session, edited);
          expect(await stored(path), about).toEqual(before);
        }

        expect(created.cannot_undo).toEqual(kind.createSays && expect.stringMatching(kind.createSays));
        if (kind.createSays) return;
        await undone(session, created);
        await expect(stored(path)).rejects.toThrow('gave 404');

        const [again, picking] = kind.place((await session.write(...kind.create)).result);
        expect((await session.write(kind.delete, picking)).cannot_undo).toMatch(NO_WAY);
        expect(session.questions.at(-1)).toContain('cannot be undone');
        await expect(stored(again)).rejects.toThrow('gave 404');
      },
    );

    test('an empty text that Gitea ignores was warned of, and undo does not claim it', async () => {
      const session = await open();
      const { owner, repo, release: id } = scene;
      const { change_id, cannot_undo } = await session.write('repo_edit_release', {
        owner,
        repo,
        id,
        body: 'Notes',
      });
      expect(cannot_undo).toContain('cannot if the app ignores an empty text');
      expect(await session.write('undo', { change_id })).toMatchObject({
        complete: false,
        not_restored: [{ id }],
      });
    });

    test('a time that Gitea moves to the end of its day is warned of', async () => {
      const { owner, repo } = scene;
      const due_on = '2030-05-01T12:00:00Z';
      const { id } = await world().app.api('POST', `/repos/${owner}/${repo}/milestones`, {
        title: 'Noon',
        due_on,
      });
      const edited = await (await open()).write('issue_edit_milestone', {
        owner,
        repo,
        id: `${id}`,
        title: 'Night',
      });
      expect(edited.result.due_on).toMatch(/^2030-05-01/);
      expect(edited.cannot_undo).toContain('has moved the time in due_on');
    });

    test('a comment that the read does not show can still be edited, and says that it cannot be undone', async () => {
      const { owner, repo, pull } = scene;
      const { api } = world().app;
      const reviews = `/repos/${owner}/${repo}/pulls/${pull}/reviews`;
      const comments = [{ path: 'reviewed.txt', new_position: 1, body: 'Why?' }];
      const path = `${reviews}/${(await api('POST', reviews, { event: 'COMMENT', body: 'Hm', comments })).id}/comments`;
      const [{ id }] = await api('GET', path);
      const edited = await (await open()).write('issue_edit_comment', { owner, repo, id, body: 'How?' });
      expect([edited.change_id, edited.cannot_undo]).toEqual([
        undefined,
        expect.stringContaining('no such record'),
      ]);
      expect(await api('GET', path)).toMatchObject([{ body: 'How?' }]);
    });

    test('undo does not take a new page that was renamed for one that is gone', async () => {
      const { owner, repo } = scene;
      const session = await open();
      const page = { title: 'Draft', content_base64: btoa('Text') };
      const { change_id } = await session.write('repo_create_wiki_page', { owner, repo, ...page });
      await world().app.api('PATCH', `/repos/${owner}/${repo}/wiki/page/Draft`, { ...page, title: 'Final' });
      expect((await session.write('undo', { change_id })).skipped[0].reason).toContain('deleted or renamed');
    });

    test('undo keeps a new branch that has gained a commit, and a new issue that has a comment', async () => {
      const { owner, repo } = scene;
      const { api } = world().app;
      const session = await open();
      const branch = await session.write('repo_create_branch', { owner, repo, new_branch_name: 'used' });
      const issue = await session.write('issue_create_issue', { owner, repo, title: 'Used' });
      const paths = ['branches/used', `issues/${issue.result.number}`].map(
        (path) => `/repos/${owner}/${repo}/${path}`,
      );
      await api('POST', `/repos/${owner}/${repo}/contents/used.txt`, {
        content: btoa('Work'),
        branch: 'used',
      });
      await api('POST', `${paths[1]}/comments`, { body: 'Mine' });
      for (const { change_id } of [branch, issue])
        expect((await session.write('undo', { change_id })).skipped[0].reason).toContain('edited since');
      for (const path of paths) await stored(path);
    });

    test('a file is written only with its present sha, and says that it cannot be undone', async () => {
      const { owner, repo } = scene;
      const session = await open();
      const file = { owner, repo, filepath: 'notes.txt' };
      const path = `/repos/${owner}/${repo}/contents/notes.txt`;
      const created = await session.write('repo_create_file', { ...file, content: btoa('One') });
      const { sha } = created.result.content;
      const edited = await session.write('repo_update_file', { ...file, content: btoa('Two'), sha });
      for (const [given, error] of [
        [{ sha }, /sha does not match/],
        [{}, /sha/],
      ] as const)
        await expect(
          session.write('repo_update_file', { ...file, content: btoa('Lost'), ...given }),
        ).rejects.toThrow(error);
      expect(atob((await world().app.api('GET', path)).content)).toBe('Two');
      const deleted = await session.write('repo_delete_file', { ...file, sha: edited.result.content.sha });
      for (const { cannot_undo } of [created, edited, deleted]) expect(cannot_undo).toMatch(NO_WAY);
      await expect(stored(path)).rejects.toThrow('gave 404');
    });
  });
}
