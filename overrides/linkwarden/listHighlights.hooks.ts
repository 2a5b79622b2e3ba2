import type { Hooks } from '../../generated/linkwarden/handlers.js';

export const hooks: Hooks['listHighlights'] = {
  // For a link that does not exist, the app answers with an empty list.
  async check({ request, read }) {
    await read.getLink({ path: request.path });
  },
};
