import type { Hooks } from '../../generated/linkwarden/handlers.js';

export const hooks: Hooks<never, number>['createLink'] = {
  saveAfter: async ({ reply }) => reply.id,

  async revert({ after: id, declared, read, refuse }) {
    if (id && (await read.listHighlights({ path: { id } })).length > 0) {
      throw refuse(`Link ${id} stays, because it has gained highlights.`);
    }
    return declared();
  },
};
