import type { Handlers } from '../../generated/linkding/handlers.js';
import { fragmentNote, groupDuplicates } from '../common/duplicates.js';
import { search } from './lib/selection.js';

export const handler: Handlers['linkding_find_duplicates'] = async ({ q }, context) => {
  const bookmarks = await search(context, q);
  const groups = groupDuplicates(bookmarks, ({ url }) => url).map((group) => ({
    // Enough to choose which one to keep.
    bookmarks: group.map(({ id, url, tag_names, notes, is_archived }) => ({
      id,
      url,
      ...(tag_names.length > 0 && { tag_names }),
      ...(notes !== '' && { has_notes: true }),
      ...(is_archived && { is_archived }),
    })),
  }));
  return { scanned: bookmarks.length, count: groups.length, groups, note: fragmentNote(bookmarks) };
};
