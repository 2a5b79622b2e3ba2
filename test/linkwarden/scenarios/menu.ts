import { expect, test } from 'vitest';
import { completions, JOBS, pickByTitle, promptTexts } from '../../support/menu.js';

export function menuScenarios(): void {
  test('recent links are listed, and an older one is picked by its title', async ({ app, server }) => {
    const add = async (name: string) => {
      const { id } = await app.addLink({ name });
      await app.indexed();
      return id;
    };
    await pickByTitle(server, 'linkwarden-link://{link_id}', app.word(), add);
  });

  test("there is a prompt for each job, and a collection's name completes", async ({ app, server }) => {
    expect(Object.keys(await promptTexts(server))).toEqual(JOBS);
    const inbox = { type: 'ref/prompt', name: 'file_inbox' };
    expect(await completions(server, inbox, 'collection', app.mark)).toEqual([app.home.name]);
  });
}
