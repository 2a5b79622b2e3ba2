import type { Handlers } from '../../generated/linkding/handlers.js';
import { pageOf } from './lib/pages.js';

export const handler: Handlers['linkding_list_shared_bookmarks'] = (_args, context) =>
  pageOf(context, ['listSharedBookmarks'], context.request.query);
