import { expect, test } from 'vitest';
import type { World } from './world.js';

export function replyScenarios(world: () => World): void {
  test('the server that init and generate made signs in', async () => {
    const session = await world().session();
    expect((await session.read('user_get_current')).result.login).toBe(world().app.user);
  });
}
