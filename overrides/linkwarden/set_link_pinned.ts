import type { Handlers } from '../../generated/linkwarden/handlers.js';
import { isPinned } from './lib/query.js';

export const handler: Handlers['set_link_pinned'] = async ({ link_id, pinned }, { read, write }) => {
  const path = { id: link_id };
  const [link, me] = await Promise.all([read.getLink({ path }), read.getCurrentUser({})]);
  // An empty list would unpin too, but not for a member who may only read.
  const pinnedBy = [pinned ? { id: me.id } : {}];
  return {
    writes: isPinned(link) === pinned ? [] : [write.updateLink({ path, body: { pinnedBy } })],
    async result(done) {
      const stored = await done.read.getLink({ path });
      return { link_id, pinned: isPinned(stored), link: stored };
    },
  };
};
