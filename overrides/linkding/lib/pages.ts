import type { Context, Handlers } from '../../../generated/linkding/handlers.js';
import { count as counted } from '../../../generated/runtime/words.js';
import { type Filters, type List, select } from './selection.js';

type Page = Awaited<ReturnType<Handlers['linkding_list_bookmarks']>>;

const DEFAULT_LIMIT = 100;
const ELSEWHERE = {
  listArchivedBookmarks: 'in the archive',
  listBookmarks: 'outside the archive',
};

export async function pageOf(context: Context, lists: List[], filters: Filters = {}): Promise<Page> {
  const { offset = 0, limit = DEFAULT_LIMIT } = filters;
  const { count, bookmarks, path } = await select(context, lists, { ...filters, limit });
  return {
    count,
    next: offset + limit < count ? { path, offset: offset + limit, limit } : null,
    previous: offset > 0 ? { path, offset: Math.max(offset - limit, 0), limit } : null,
    results: bookmarks,
  };
}

/** For a search that found nothing, which would pass for "not saved" although the other list has it. */
export async function hitsIn(
  other: keyof typeof ELSEWHERE,
  context: Context,
  filters: Filters | undefined,
  advice = 'Use linkding_list_bookmarks with include_archived: true.',
): Promise<{ note?: string }> {
  const { count } = await select(context, [other], { ...filters, offset: 0, limit: 1 });
  return count > 0
    ? { note: `Nothing here, but this finds ${counted(count, 'bookmark')} ${ELSEWHERE[other]}. ${advice}` }
    : {};
}
