import type { Hooks } from '../../generated/linkding/handlers.js';

export const hooks: Hooks<undefined, { id: number }>['createBookmark'] = {
  saveAfter: async ({ reply }) => ({ id: reply.id }),

  revert: async ({ after, declared }) =>
    (await declared()).map((step) =>
      step.skippingIf(async ({ all }) => {
        // Snapshots do not count: Linkding may take one of every new bookmark by itself.
        const assets = after ? await all.listAssets({ path: { bookmark_id: after.id } }) : [];
        const files = assets.filter(({ asset_type }) => asset_type === 'upload').length;
        return files > 0 ? `The bookmark was kept, because it has gained ${files} file(s).` : undefined;
      }),
    ),
};
