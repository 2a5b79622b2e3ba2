import type { Hooks } from '../../generated/linkwarden/handlers.js';

export const hooks: Hooks['listTags'] = {
  // After a cursor whose tag is gone, the app answers as if the list had ended.
  async check({ request, read, orMissing, refuse }) {
    const id = request.query?.cursor;
    if (!id || (await orMissing(read.getTag({ path: { id } })))) return;
    throw refuse('The tag at this cursor is gone. List the tags again without a cursor.');
  },

  selects:
    ({ request }) =>
    ({ after }) =>
      String(after.name)
        .toLowerCase()
        .includes((request.query?.search ?? '').toLowerCase()),
};
