import type { Context } from '../../../generated/linkding/handlers.js';
import type { Bookmark, Tag } from '../../../generated/linkding/types.js';
import { taggedWith, withoutGuessedSnapshot } from './bookmarks.js';
import { spelled, tagKey, tagNameProblem, without } from './tag-names.js';

/** An exact match comes first: an old database may hold one name in several cases. */
export function tagNamed(tags: Tag[], name: string): Tag | undefined {
  return tags.find((tag) => tag.name === name) ?? tags.find((tag) => tagKey(tag.name) === tagKey(name));
}

/** The name as Linkding will store it. Refuses one that it would store as something else. */
export async function tagName(name: string, { all, refuse }: Context): Promise<string> {
  const problem = tagNameProblem(name);
  // A tag that already starts with # must stay usable, or its bookmarks' tags could not be edited.
  const isExistingHashTag = async (): Promise<boolean> =>
    /^#[^\s,]*$/.test(name) && tagNamed(await all.listTags({}), name) !== undefined;
  if (problem && !(await isExistingHashTag())) throw refuse(problem);
  return spelled(name);
}

/** The reason not to delete a tag, if bookmarks have it. */
export async function stillUsed(context: Context, name: string): Promise<string | undefined> {
  const { length } = await taggedWith(context, [name]);
  return length > 0 ? `The tag was kept, because ${length} bookmark(s) have it.` : undefined;
}

/** A written bookmark for a result, with the tags that Linkding's rules put on it unasked. */
export function withAutoTags(
  stored: Bookmark,
  meant: string[],
): { bookmark: Bookmark; auto_tags?: string[] } {
  const added = without(stored.tag_names, meant);
  return { bookmark: withoutGuessedSnapshot(stored), ...(added.length > 0 && { auto_tags: added }) };
}
