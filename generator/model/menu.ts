import type { MenuRule } from '../../templates/policies/menu.js';
import type { ResourceListing } from '../../templates/runtime/contract.js';
import type { At } from '../at.js';
import type { ServerFile } from '../overrides/server-file.js';
import type { MenuScope } from './menu-scope.js';
import { promptOf } from './prompts.js';
import { resourceOf } from './resources.js';

/** `menu` is absent for a server that has no prompt and lists no records, so that it bundles no code for them. */
export function menuOf(
  server: ServerFile,
  at: At,
  scope: MenuScope,
): { resources: ResourceListing[] | undefined; menu: MenuRule | undefined } {
  const resources = Object.entries(server.resources ?? {}).map(([name, declared]) =>
    resourceOf(name, declared, at.in('resources', name), scope),
  );
  const listed = resources.flatMap((resource) => resource.listed ?? []);
  const prompts = Object.entries(server.prompts ?? {}).map(([name, declared]) =>
    promptOf(name, declared, at.in('prompts', name), scope),
  );
  return {
    resources: server.resources && resources.map(({ listing }) => listing),
    menu: prompts.length + listed.length > 0 ? { prompts, listed } : undefined,
  };
}
