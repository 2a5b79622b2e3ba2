import type { Handlers } from '../../generated/linkding/handlers.js';
import { hitsIn, pageOf } from './lib/pages.js';

export const handler: Handlers['linkding_list_archived_bookmarks'] = async ({ q }, context) => {
  const { query } = context.request;
  const page = await pageOf(context, ['listArchivedBookmarks'], query);
  return page.count > 0 || !q ? page : { ...page, ...(await hitsIn('listBookmarks', context, query)) };
};
