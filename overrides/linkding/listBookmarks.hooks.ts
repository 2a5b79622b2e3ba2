import type { Hooks } from '../../generated/linkding/handlers.js';
import { selectedBy } from './lib/foresight.js';

export const hooks: Hooks['listBookmarks'] = {
  selects: ({ request }) => selectedBy(request.query?.q, false),
};
