import type { Hooks } from '../../generated/linkwarden/handlers.js';

export const hooks: Hooks['deleteLink'] = {
  cannotUndo: async ({ current }) => (current.url ? undefined : 'An uploaded file has no URL to save again.'),
};
