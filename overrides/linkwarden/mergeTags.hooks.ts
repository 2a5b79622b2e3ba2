import type { Foreseen, Hooks } from '../../generated/linkwarden/handlers.js';
import { effectsOnTagged, linksIn, newTag } from './lib/foresight.js';
import { take } from './lib/listing.js';
import { tagNamesOf } from './lib/query.js';
import { recreate, type SavedTag, saveTag } from './lib/saved-tag.js';
import { findLinks } from './lib/search.js';
import { byName, ownTags, sameSettings } from './lib/tags.js';

interface Before {
  name: string;
  tags: SavedTag[];
}

export const hooks: Hooks<Before>['mergeTags'] = {
  async foresee(context) {
    const { newTagName: name, tagIds } = context.request.body;
    const tags = await context.map(tagIds, (id) => context.read.getTag({ path: { id } }));
    const { length } = await linksIn(
      context,
      tagIds.map((tag_id) => ({ tag_id })),
    );
    const gone = tags.map((was): Foreseen => ({ kind: 'tag', effect: 'delete', id: was.id, was }));
    return [...gone, newTag(name, (await context.read.getCurrentUser({})).id, length)];
  },

  sideEffects(context) {
    const { newTagName: name, tagIds } = context.request.body;
    return effectsOnTagged(context, tagIds, [{ name }]);
  },

  async isDone({ request: { body }, read, map, orMissing }) {
    return (await map(body.tagIds, (id) => orMissing(read.getTag({ path: { id } })))).every((tag) => !tag);
  },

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
      for (const id of linkIds.map((earlier) => context.idNow('link', earlier)))
        earlierNames.set(id, [...(earlierNames.get(id) ?? []), name]);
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
      ...(existedBefore ? [] : [write.deleteTag({ path: { id: merged.id } })]),
    ];
  },
};
