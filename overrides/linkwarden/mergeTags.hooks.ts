import type { Hooks } from '../../generated/linkwarden/handlers.js';
import { tagNamesOf } from './lib/query.js';
import { recreate, type SavedTag, saveTag } from './lib/saved-tag.js';
import { findLinks, take } from './lib/search.js';
import { byName, deleteIfUnused, ownTags, sameSettings } from './lib/tags.js';

interface Before {
  name: string;
  tags: SavedTag[];
}

export const hooks: Hooks<Before>['mergeTags'] = {
  async saveBefore(context) {
    const { newTagName: name, tagIds } = context.request.body;
    return { name, tags: await context.map(tagIds, (id) => saveTag(context, id)) };
  },

  async revert(context) {
    const { before, write, skip, refuse } = context;
    const existing = await ownTags(context, [before.name, ...before.tags.map(({ name }) => name)]);
    const merged = existing.get(before.name);
    if (!merged || before.tags.some(({ id }) => id === merged.id)) {
      throw refuse('There is no merged tag of that name to split again.');
    }

    const earlierNames = new Map<number, string[]>();
    for (const { name, linkIds } of before.tags) {
      for (const id of linkIds) earlierNames.set(id, [...(earlierNames.get(id) ?? []), name]);
    }
    const links = await take((await findLinks(context, { tag_id: merged.id })).links);
    const edits = links.flatMap((link) => {
      const earlier = earlierNames.get(link.id);
      earlierNames.delete(link.id);
      if (!earlier || earlier.every((name) => name === merged.name)) return [];
      const tags = byName([
        ...new Set([...tagNamesOf(link).filter((name) => name !== merged.name), ...earlier]),
      ]);
      return [write.updateLink({ path: { id: link.id }, body: { tags } }, { seen: link })];
    });
    for (const id of earlierNames.keys()) skip(id, 'The link is gone, or no longer carries the merged tag.');

    // Undo has just cleared the settings that the merged tag was given.
    const restored = before.tags.filter(({ name, settings }) =>
      name === merged.name ? sameSettings(merged, settings) : !existing.has(name),
    );
    const existedBefore = before.tags.some(({ name }) => name === merged.name);
    return [
      ...recreate(write, restored),
      ...edits,
      ...(existedBefore ? [] : [deleteIfUnused(write, merged.id)]),
    ];
  },
};
