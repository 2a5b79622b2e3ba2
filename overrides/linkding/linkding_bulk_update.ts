import type { Context, Handlers, Write } from '../../generated/linkding/handlers.js';
import type { Bookmark } from '../../generated/linkding/types.js';
import { withIds } from './lib/bookmarks.js';
import { tagsIn } from './lib/query-syntax.js';
import { search } from './lib/selection.js';
import { without } from './lib/tag-names.js';

export const handler: Handlers['linkding_bulk_update'] = async ({ q, remove_tags = [] }, context) => {
  const plan = await context.bulk({
    select: () => search(context, q),
    lookUp: (ids) => withIds(context, ids),
    mayFindNone: true,
  });
  return {
    ...plan,
    warnings: [...(await unknownTags(q ?? '', plan.selected, context)), ...plan.warnings],
    result(done) {
      const { matched, changed, unchanged, missing } = plan.result(done);
      const retagged = (plan.each.flatMap(({ writes }) => writes) as Write<Bookmark>[])
        .filter((edit) => done.wentThrough(edit))
        .map((edit) => done.replyOf(edit))
        .filter(({ tag_names }) => without(tag_names, remove_tags).length < tag_names.length);
      return {
        matched_count: matched.length,
        updated_count: changed.length,
        unchanged_count: unchanged.length,
        ...(missing.length > 0 && { not_found_ids: missing }),
        ...(retagged.length > 0 && {
          auto_tagged_ids: retagged.map(({ id }) => id),
          note: "An auto-tagging rule put a removed tag back on these. Change the rule in Linkding's settings.",
        }),
      };
    },
  };
};

/** After "not", a misspelt tag selects everything. */
async function unknownTags(q: string, selected: Bookmark[], { records }: Context): Promise<string[]> {
  const unseen = without(
    tagsIn(q),
    selected.flatMap(({ tag_names }) => tag_names),
  );
  const known = unseen.length > 0 ? (await records.tag.list()).all.map(({ name }) => name) : [];
  return without(unseen, known).map(
    (name) => `The query names the tag ${JSON.stringify(name)}, which does not exist.`,
  );
}
