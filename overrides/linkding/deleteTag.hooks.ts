import type { Hooks } from '../../generated/linkding/handlers.js';
import { taggedWith, withIds } from './lib/bookmarks.js';
import { without, withTags } from './lib/tag-names.js';

interface Before {
  name: string;
  bookmarkIds: number[];
}

export const hooks: Hooks<Before>['deleteTag'] = {
  async sideEffects(context) {
    const { name } = context.current;
    return (await taggedWith(context, [name])).map((was) => ({
      kind: 'bookmark',
      effect: 'update',
      id: was.id,
      was,
      fields: { tag_names: without(was.tag_names, [name]) },
    }));
  },

  async saveBefore(context) {
    const { name } = context.current;
    return { name, bookmarkIds: (await taggedWith(context, [name])).map(({ id }) => id) };
  },

  async revert(context) {
    const { before, write, skip } = context;
    const ids = before.bookmarkIds.map((id) => context.idNow('bookmark', id));
    const { found: bookmarks, missing } = await withIds(context, ids);
    for (const id of missing) skip(id, 'The bookmark has been deleted since.');
    return [
      write.createTag({ body: { name: before.name } }),
      ...bookmarks.map((seen) => {
        const body = { tag_names: withTags(seen.tag_names, [before.name]) };
        return write.updateBookmark({ path: { id: seen.id }, body }, { seen });
      }),
    ];
  },
};
