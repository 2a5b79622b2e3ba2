import { afterAll, beforeAll, test } from 'vitest';
import { curatedScenarios } from './gitea/curated.js';
import { recordScenarios } from './gitea/records.js';
import { replyScenarios } from './gitea/replies.js';
import { generateFor, type World } from './gitea/world.js';
import { type GiteaApp, hasGitea, startGitea } from './gitea-app.js';

if (hasGitea()) {
  let app: GiteaApp;
  let world: World;
  beforeAll(async () => {
    app = await startGitea();
    world = await generateFor(app);
  }, 600_000);
  afterAll(() => Promise.all([app?.close(), world?.remove()]));

  replyScenarios(() => world);
  recordScenarios(() => world);
  curatedScenarios(() => world);
} else {
  const reason = 'Gitea was not tested: put gitea on the PATH to run its live suite';
  if (process.env.REQUIRE_GITEA) throw new Error(reason);
  process.stderr.write(`${reason}\n`);
  test.skip(reason);
}
