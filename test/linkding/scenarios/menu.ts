import { expect, onTestFinished, test } from 'vitest';
import { JOBS, pickByTitle, promptTexts } from '../../support/menu.js';
import type { Target } from '../app.js';
import { startServer } from '../server.js';

export function menuScenarios(target: Target): void {
  test('recent bookmarks are listed, and an older one is picked by its title', async ({ app, server }) => {
    const add = async (title: string) => (await app.save({ title })).id;
    await pickByTitle(server, 'linkding-bookmark://{id}', app.mark, add);
  });

  test('a read-only server offers only the prompt that changes nothing', async ({ server }) => {
    expect(Object.keys(await promptTexts(server))).toEqual(JOBS);
    const readOnly = await startServer(target, { env: { LINKDING_READ_ONLY: 'true' } });
    onTestFinished(() => readOnly.close());
    expect(Object.keys(await promptTexts(readOnly))).toEqual(['weekly_review']);
  });
}
