import type { Hooks } from '../../generated/linkwarden/handlers.js';
import type { Link } from '../../generated/linkwarden/types.js';
import { mentions } from './lib/query.js';

export const hooks: Hooks['listLinks'] = {
  selects({ request }) {
    const { collectionId, searchQueryString = '' } = request.query ?? {};
    return ({ after }) => {
      const link = after as Link;
      if (link.tags === undefined) return 'as before';
      return (!collectionId || link.collectionId === collectionId) && mentions(searchQueryString)(link);
    };
  },
};
