import type { Hooks } from '../../generated/linkding/handlers.js';
import type { Bookmark } from '../../generated/linkding/types.js';
import { mayBeFrom } from '../common/clock.js';
import { hasDate } from './lib/date-added.js';
import { createMissingTags, effectsOfTags } from './lib/foresight.js';
import { savedAt } from './lib/saved-urls.js';
import { lacks } from './lib/versions.js';

/** Without the title and the description, which Linkding may take from the page. */
const BLANK = {
  notes: '',
  is_archived: false,
  unread: false,
  shared: false,
  tag_names: [],
};

export const hooks: Hooks<undefined, { id: number }>['createBookmark'] = {
  prepare: (context) => createMissingTags(context, context.request.body.tag_names),

  // Only an undo gets here with a date that Linkding will ignore.
  async warn(context) {
    const lack = context.request.body.date_added && (await lacks('dateAdded', context));
    return lack ? `${lack} A bookmark comes back with today's date.` : undefined;
  },

  async sideEffects(context) {
    const { body } = context.request;
    const fields = { ...BLANK, date_added: new Date().toISOString(), ...body };
    return [
      { kind: 'bookmark', effect: 'update', fields },
      ...(await effectsOfTags(context, body.tag_names)),
    ];
  },

  async isDone(context) {
    const {
      request: { body },
      sentAt,
    } = context;
    const isIt = (saved: Bookmark): boolean =>
      saved.url === body.url && (hasDate(saved, body.date_added) || mayBeFrom(sentAt, saved.date_added));
    return (await savedAt(context, body.url)).find(isIt) ?? false;
  },

  saveAfter: async ({ reply }) => ({ id: reply.id }),

  revert: async ({ after, declared, idNow }) =>
    (await declared()).map((step) =>
      step.skippingIf(async ({ all }) => {
        // Snapshots do not count: Linkding may take one of every new bookmark by itself.
        const assets = after
          ? await all.listAssets({ path: { bookmark_id: idNow('bookmark', after.id) } })
          : [];
        const files = assets.filter(({ asset_type }) => asset_type === 'upload').length;
        return files > 0 ? `The bookmark was kept, because it has gained ${files} file(s).` : undefined;
      }),
    ),
};
