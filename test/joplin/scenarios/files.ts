import { describe } from 'vitest';
import { fileScenarios } from '../../support/file-scenarios.js';
import type { World } from './world.js';

export function files(world: World): void {
  describe('documents and pictures', () =>
    fileScenarios(async (_context, name, _type, bytes) => {
      const resource_id = await world.raw.addFile(name, bytes);
      return (args) => world.mcp.call('resources_read', { resource_id, ...args });
    }));
}
