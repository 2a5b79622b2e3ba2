import type { Context, RecordSet } from '../../../generated/linkding/handlers.js';
import type { Bookmark, Tag } from '../../../generated/linkding/types.js';
import { withoutGuessedSnapshot } from './bookmarks.js';
import { spelled, tagNameProblem, without } from './tag-names.js';

/** An old database may hold one name in several cases, and Linkding then takes the first. */
export function tagNamed(tags: RecordSet<'tag'>, name: string): Tag | undefined {
  return tags.named(name)[0] ?? tags.named(spelled(name))[0];
}

/** The name as Linkding will store it. Refuses one that it would store as something else. */
export async function tagName(name: string, { records, refuse }: Context): Promise<string> {
  const problem = tagNameProblem(name);
  // A tag that already starts with # must stay usable, or its bookmarks' tags could not be edited.
  const isExistingHashTag = async (): Promise<boolean> =>
    /^#[^\s,]*$/.test(name) && tagNamed(await records.tag.list(), name) !== undefined;
  if (problem && !(await isExistingHashTag())) throw refuse(problem);
  return spelled(name);
}

/** A written bookmark for a result, with the tags that Linkding's rules put on it unasked. */
export function withAutoTags(
  stored: Bookmark,
  meant: string[],
): { bookmark: Bookmark; auto_tags?: string[] } {
  const added = without(stored.tag_names, meant);
  return { bookmark: withoutGuessedSnapshot(stored), ...(added.length > 0 && { auto_tags: added }) };
}
