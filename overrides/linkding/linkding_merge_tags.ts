import type { Context, Handlers, RecordSet } from '../../generated/linkding/handlers.js';
import type { Bundle, Tag } from '../../generated/linkding/types.js';
import { count, quote, theNamed } from '../../generated/runtime/words.js';
import { taggedWith } from './lib/bookmarks.js';
import { without, withTags } from './lib/tag-names.js';
import { tagNamed } from './lib/tags.js';
import { has, lacks } from './lib/versions.js';

const TAG_LISTS = ['any_tags', 'all_tags', 'excluded_tags'] as const;

/** Linkding's API can neither rename nor merge, so each bookmark is retagged and the old tags go last. */
export const handler: Handlers['linkding_merge_tags'] = async ({ tag_names, new_name }, context) => {
  const { all, write, records } = context;
  const tags = await records.tag.list();
  const target = tagNamed(tags, new_name);
  const name = target?.name ?? new_name;
  const sources = sourcesAmong(tags, tag_names, target, context);
  const oldNames = sources.map((tag) => tag.name);
  const swapped = (names: string[]): string[] => withTags(without(names, oldNames), [name]);

  const bookmarks = await taggedWith(context, oldNames);
  const bundles = ((await has('bundles', context)) ? await all.listBundles({}) : []).flatMap((seen) => {
    const lists = TAG_LISTS.filter(
      (list) => without(namesIn(seen, list), oldNames).length < namesIn(seen, list).length,
    );
    const body = Object.fromEntries(lists.map((list) => [list, swapped(namesIn(seen, list)).join(' ')]));
    return lists.length > 0
      ? { id: seen.id, edit: write.updateBundle({ path: { id: seen.id }, body }, { seen }) }
      : [];
  });
  const create = write.createTag({ body: { name } });
  const cannotDelete = await lacks('tagDeletion', context);
  const deleted = cannotDelete ? [] : sources;
  // A create that cannot be undone would cast doubt on the whole merge, and the first bookmark makes the tag anyway.
  const createsTag = !target && !(cannotDelete && bookmarks.length > 0);
  const changes = `${count(bookmarks.length, 'bookmark')} and ${count(bundles.length, 'bundle')}`;

  return {
    writes: createsTag ? [create] : [],
    each: bookmarks.map((seen) => ({
      id: seen.id,
      writes: [
        write.updateBookmark(
          { path: { id: seen.id }, body: { tag_names: swapped(seen.tag_names) } },
          { seen },
        ),
      ],
    })),
    afterAll: [
      ...bundles.map(({ edit }) => edit),
      // An auto-tagging rule, or someone else, may have put the tag on a bookmark by then.
      ...deleted.map((tag) =>
        write.deleteTag({ path: { id: tag.id } }, { skipIf: (now) => now.records.tag.reasonToKeep(tag.id) }),
      ),
    ],
    question: `Merge ${theNamed('tag', tag_names)} into ${quote(new_name)}? That changes ${changes}, and deletes ${cannotDelete ? 'no tag' : count(sources.length, 'tag')}.`,
    warnings: cannotDelete
      ? [`${cannotDelete} The old tags stay, unused${target ? '' : ', as will the new one after an undo'}.`]
      : [],
    result: async (done) => {
      const remaining = await context.map(sources, ({ id }) =>
        context.orMissing(done.read.getTag({ path: { id } })),
      );
      const tag = createsTag ? done.replyOf(create) : (target ?? (await done.records.tag.require(name)));
      return {
        tag,
        matched_count: bookmarks.length,
        updated_count: done.succeeded.length,
        deleted_tags: oldNames.filter((_, index) => !remaining[index]),
        updated_bundle_ids: bundles.filter(({ edit }) => done.wentThrough(edit)).map(({ id }) => id),
      };
    },
  };
};

function sourcesAmong(
  tags: RecordSet<'tag'>,
  names: string[],
  target: Tag | undefined,
  { refuse }: Context,
): Tag[] {
  const named = names.map((name) => {
    const tag = tagNamed(tags, name);
    if (tag) return tag;
    throw refuse(
      `There is no tag ${JSON.stringify(name)}. Find its name with linkding_list_tags.`,
      'not-found',
    );
  });
  const sources = [...new Set(named)].filter((tag) => tag !== target);
  if (sources.length > 0) return sources;
  throw refuse(
    'To Linkding, new_name is the same tag, as it ignores case. To change only the case, rename it to another name first.',
  );
}

function namesIn(bundle: Bundle, list: (typeof TAG_LISTS)[number]): string[] {
  return bundle[list].split(' ').filter(Boolean);
}
