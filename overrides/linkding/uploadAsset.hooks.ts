import type { Hooks } from '../../generated/linkding/handlers.js';

export const hooks: Hooks<unknown, number>['uploadAsset'] = {
  saveAfter: ({ reply }) => reply.id,

  // The file may have been deleted since, and brought back under another id.
  async revert({ after: id, path, idNow, declared, orMissing, read, write }) {
    if (id === undefined || idNow('asset', id) === id) return declared();
    const now = { path: { bookmark_id: idNow('bookmark', path.bookmark_id), asset_id: idNow('asset', id) } };
    return (await orMissing(read.getAsset(now))) ? [write.deleteAsset(now)] : [];
  },
};
