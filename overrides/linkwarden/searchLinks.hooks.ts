import type { Hooks, PlannedRecord } from '../../generated/linkwarden/handlers.js';
import type { Link } from '../../generated/linkwarden/types.js';
import { isPinned, mentions } from './lib/query.js';

export const hooks: Hooks['searchLinks'] = {
  selects({ request, planned }) {
    const { collectionId, tagId, pinnedOnly, searchQueryString: text = '' } = request.query ?? {};
    // A tag that the app makes by itself is known only by its name.
    const tagName = tagId && planned('tag', tagId)?.after.name;
    return ({ after, changed, isNew }: PlannedRecord<Link>) => {
      // Only a query for Meilisearch has a backslash, and what that finds cannot be worked out.
      if (text.includes('\\'))
        return isNew || changed.some((field) => field !== 'pinnedBy') ? 'unknown' : 'as before';
      const link = after as Link;
      if (link.tags === undefined) return 'as before';
      // The app names a link after its page, unless it is given a name.
      if (isNew && !link.name && !mentions(text)(link)) return 'unknown';
      return (
        (!collectionId || link.collectionId === collectionId) &&
        (!tagId ||
          link.tags.some(({ id, name }) => id === tagId || (id === undefined && name === tagName))) &&
        (!pinnedOnly || isPinned(link)) &&
        mentions(text)(link)
      );
    };
  },
};
