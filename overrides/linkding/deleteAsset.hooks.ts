import type { Hooks } from '../../generated/linkding/handlers.js';
import type { Requests } from '../../generated/linkding/types.js';

export const hooks: Hooks['deleteAsset'] = {
  cannotUndo: async ({ current }) =>
    current.asset_type === 'snapshot' ? 'Linkding erases a snapshot, and takes none back as one.' : undefined,

  // Its bookmark may have been deleted too, and brought back under another id.
  revert: async ({ declared, write, idNow, path }) =>
    (await declared()).map(({ request }) =>
      write.uploadAsset({
        path: { bookmark_id: idNow('bookmark', path.bookmark_id) },
        body: request.body as Requests['uploadAsset']['body'],
      }),
    ),
};
