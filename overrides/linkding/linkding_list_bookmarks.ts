import type { Handlers } from '../../generated/linkding/handlers.js';
import { hitsIn, pageOf } from './lib/pages.js';
import { OWN_LISTS } from './lib/selection.js';

export const handler: Handlers['linkding_list_bookmarks'] = async ({ include_archived }, context) => {
  const { query } = context.request;
  if (include_archived) return pageOf(context, OWN_LISTS, query);
  const page = await pageOf(context, ['listBookmarks'], query);
  return page.count > 0 ? page : { ...page, ...(await hitsIn('listArchivedBookmarks', context, query)) };
};
