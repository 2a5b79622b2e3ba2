import type { Hooks } from '../../generated/linkwarden/handlers.js';

export const hooks: Hooks['listUnpagedTags'] = { selects: () => () => true };
