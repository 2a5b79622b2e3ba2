// A chore on a real Gitea. It has no classic tools, so the baseline is a server without overrides.
import fs from 'node:fs';
import path from 'node:path';
import { toolcastPath } from '../../generator/package/home.js';
import { UserError } from '../../generator/user-error.js';
import type { Figure } from '../figures.js';
import { testModule } from '../stand-ins.js';
import type { Launch } from '../stdio-server.js';
import { generateCommand, run, scratch } from '../workspace.js';
import { compared, costOf } from './compare.js';

const ISSUES = 120;
/** The most that Gitea gives. */
const PAGE = 50;

interface Gitea {
  url: string;
  token: string;
  user: string;
  api(method: string, path: string, body: object): Promise<unknown>;
  close(): Promise<void>;
}

interface Issue {
  number: number;
  title: string;
}

async function serverFor(gitea: Gitea, options: string[]): Promise<Launch> {
  const folder = scratch(`gitea-${options.length}`);
  const spec = path.join(folder, 'swagger.json');
  fs.writeFileSync(spec, await (await fetch(`${gitea.url}/swagger.v1.json`)).text());
  await run(process.execPath, [...generateCommand(spec, path.join(folder, 'out')), ...options]);
  const env = { API_URL: gitea.url, API_TOKEN: `token ${gitea.token}`, API_JOURNAL_DIR: scratch('journal') };
  return { entry: path.join(folder, 'out/main.cjs'), env: { ...env, API_MAX_RESULT_CHARS: '2000000' } };
}

export async function issues(): Promise<Figure[]> {
  const { hasGitea, startGitea } = await testModule<{ hasGitea(): boolean; startGitea(): Promise<Gitea> }>(
    'live/gitea-app.ts',
  );
  if (!hasGitea()) throw new UserError('Put gitea on the PATH, or leave "issues" out of --rows.');
  const gitea = await startGitea();
  try {
    const at = { owner: gitea.user, repo: 'chores' };
    await gitea.api('POST', '/user/repos', { name: at.repo });
    for (let index = 0; index < ISSUES; index++)
      await gitea.api('POST', `/repos/${at.owner}/${at.repo}/issues`, {
        title: `Issue ${index}`,
        body: 'It leaks.',
      });
    const curated = await serverFor(gitea, ['--overrides', toolcastPath('examples/gitea')]);
    const composed = await costOf(curated, 'API_URL', (assistant) =>
      assistant.script(
        'read',
        `return (await all.list_issues(${JSON.stringify(at)})).map(({ number, title }) => ({ number, title }));`,
      ),
    );
    const plain = await costOf(await serverFor(gitea, []), 'API_URL', async (assistant) => {
      const found: Issue[] = [];
      for (let page = 1; found.length < ISSUES; page++) {
        const args = { name: 'issue_list_issues', arguments: { ...at, page, limit: PAGE } };
        found.push(...(await assistant.call<{ result: Issue[] }>('call_read_tool', args)).result);
      }
      return found.map(({ number, title }) => ({ number, title }));
    });
    return [compared(`List ${ISSUES} Gitea issues`, composed, plain, 'no overrides')];
  } finally {
    await gitea.close();
  }
}
