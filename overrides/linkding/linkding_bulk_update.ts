import type { Context, Handlers } from '../../generated/linkding/handlers.js';
import type { Bookmark, Requests } from '../../generated/linkding/types.js';
import { type Action, actionsOn, chosenById, theNamed, theQuery } from '../common/words.js';
import { MOST_CHANGED, search, withIds } from './lib/bookmarks.js';
import { tagsIn } from './lib/query-syntax.js';
import { without, withTags } from './lib/tag-names.js';

type Args = Parameters<Handlers['linkding_bulk_update']>[0];
type Patch = Requests['updateBookmark']['body'];

export const handler: Handlers['linkding_bulk_update'] = async (args, context) => {
  const actions = actionsOf(args, context);
  const targets = await targetsOf(args, context);
  const found = new Set(targets.map(({ id }) => id));
  const missing = [...new Set(args.ids)].filter((id) => !found.has(id));
  const edits = targets.flatMap((seen) => {
    const body = changesTo(seen, args);
    if (Object.keys(body).length === 0) return [];
    return { id: seen.id, edit: context.write.updateBookmark({ path: { id: seen.id }, body }, { seen }) };
  });
  if (edits.length > MOST_CHANGED) {
    throw context.refuse(
      `That would change ${edits.length} bookmarks, and the limit is ${MOST_CHANGED}. Narrow q.`,
    );
  }

  const chosen = args.ids ? chosenById(args.ids) : `Chosen by ${theQuery(args.q ?? '')}, in the archive too.`;
  return {
    each: edits.map(({ id, edit }) => ({ id, writes: [edit] })),
    ...(edits.length > 0 && { question: `${actionsOn(actions, edits.length, 'bookmark')}? ${chosen}` }),
    warnings: [
      ...(missing.length > 0 ? [`${missing.length} of the ids do not exist.`] : []),
      ...(await tagWarnings(args, targets, context)),
    ],
    result: (done) => {
      const succeeded = new Set(done.succeeded);
      const keepsTag = ({ tag_names }: Bookmark): boolean =>
        without(tag_names, args.remove_tags ?? []).length < tag_names.length;
      const retagged = edits.filter(({ id, edit }) => succeeded.has(id) && keepsTag(done.replyOf(edit)));
      return {
        matched_count: targets.length,
        updated_count: succeeded.size,
        unchanged_count: targets.length - edits.length,
        ...(missing.length > 0 && { not_found_ids: missing }),
        ...(retagged.length > 0 && {
          auto_tagged_ids: retagged.map(({ id }) => id),
          note: "An auto-tagging rule put a removed tag back on these. Change the rule in Linkding's settings.",
        }),
      };
    },
  };
};

/** The change in words. Refuses one that is empty or contradicts itself. */
function actionsOf(
  { add_tags = [], remove_tags = [], is_archived, unread }: Args,
  { refuse }: Context,
): Action[] {
  if (without(add_tags, remove_tags).length < add_tags.length) {
    throw refuse('A tag is in both add_tags and remove_tags; case makes no difference. Leave it out of one.');
  }
  const actions: Action[] = [
    add_tags.length > 0 && ((them) => `add ${theNamed('tag', add_tags)} to ${them}`),
    remove_tags.length > 0 && ((them) => `take ${theNamed('tag', remove_tags)} off ${them}`),
    is_archived !== undefined &&
      ((them) => (is_archived ? `archive ${them}` : `take ${them} out of the archive`)),
    unread !== undefined && ((them) => `mark ${them} as ${unread ? 'unread' : 'read'}`),
  ];
  if (!actions.some(Boolean))
    throw refuse('Nothing to change. Give add_tags, remove_tags, is_archived or unread.');
  return actions;
}

/** A misspelt tag removes nothing, and after "not" it selects everything. */
async function tagWarnings(
  { q = '', remove_tags = [] }: Args,
  targets: Bookmark[],
  { all }: Context,
): Promise<string[]> {
  const carried = targets.flatMap(({ tag_names }) => tag_names);
  const unseen = without(tagsIn(q), carried);
  const known = unseen.length > 0 ? (await all.listTags({})).map(({ name }) => name) : [];
  return [
    ...without(unseen, known).map(
      (name) => `The query names the tag ${JSON.stringify(name)}, which does not exist.`,
    ),
    ...without(remove_tags, carried).map(
      (name) => `No selected bookmark has the tag ${JSON.stringify(name)}.`,
    ),
  ];
}

function targetsOf({ ids, q }: Args, context: Context): Promise<Bookmark[]> {
  if (ids) return withIds(context, ids);
  if (!q?.trim())
    throw context.refuse('q is blank, which would match every bookmark. Give a search, or ids.');
  return search(context, q);
}

function changesTo(
  bookmark: Bookmark,
  { add_tags = [], remove_tags = [], is_archived, unread }: Args,
): Patch {
  const kept = without(bookmark.tag_names, remove_tags);
  const tag_names = withTags(kept, add_tags);
  return {
    ...((kept.length < bookmark.tag_names.length || tag_names.length > kept.length) && { tag_names }),
    ...(is_archived === !bookmark.is_archived && { is_archived }),
    ...(unread === !bookmark.unread && { unread }),
  };
}
