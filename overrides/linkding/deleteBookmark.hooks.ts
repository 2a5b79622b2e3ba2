import type { Hooks } from '../../generated/linkding/handlers.js';
import type { Bookmark, Requests } from '../../generated/linkding/types.js';
import { savedAt, unlessSaved } from './lib/saved-urls.js';
import { lacks } from './lib/versions.js';

type Before = Requests['createBookmark']['body'];

export const hooks: Hooks<Before>['deleteBookmark'] = {
  async question(context) {
    const lack = await lacks('dateAdded', context);
    return lack && `Undo will not bring back the date it was added. ${lack}`;
  },

  async warn(context) {
    const lack = await lacks('assets', context);
    return lack && `Any files of the bookmark are erased uncounted. ${lack}`;
  },

  async saveBefore({ current }) {
    const { url, title, description, notes, is_archived, unread, shared, tag_names, date_added } = current;
    return { url, title, description, notes, is_archived, unread, shared, tag_names, date_added };
  },

  async revert(context) {
    const { before, path, write, refuse } = context;
    const query = { disable_scraping: true };
    const twins = await savedAt(context, before.url);
    // An earlier undo may have brought it back without hearing so.
    const isBack = ({ url, date_added }: Bookmark): boolean =>
      url === before.url && date_added === before.date_added;
    if (twins.every(isBack)) return [write.createBookmark({ query, body: before }, unlessSaved(before.url))];
    if (twins.some(isBack)) return [];

    const same = twins.find(({ url }) => url === before.url);
    if (same) throw refuse(`Its URL is saved as bookmark ${same.id}, which restoring it would overwrite.`);
    // A create would overwrite the duplicate that has another spelling of the URL. An edit leaves that alone.
    const standIn = `${before.url.replace(/#.*/s, '')}#restoring-${path.id}`;
    const create = write.createBookmark({ query, body: { ...before, url: standIn } });
    return [create, write.updateBookmark({ path: { id: create.ref('id') }, body: { url: before.url } })];
  },
};
