import type { Handlers } from '../../generated/linkding/handlers.js';
import { count } from '../../generated/runtime/words.js';
import { sameUrlKey } from './lib/same-url.js';
import { duplicateWarnings, savedUrls } from './lib/saved-urls.js';
import { without } from './lib/tag-names.js';
import { withAutoTags } from './lib/tags.js';

export const handler: Handlers['linkding_update_bookmark'] = async (
  { id, url, replace, tag_names },
  context,
) => {
  const { request, read, write, refuse } = context;
  if (replace && url === undefined) throw refuse('replace needs url. Give it, or leave replace out.');
  const before = await read.getBookmark({ path: { id } });

  const warnings: string[] = [];
  // Linkding refuses only the very same spelling, and stores any other as a duplicate.
  if (url !== undefined && sameUrlKey(url) !== sameUrlKey(before.url)) {
    const { at, like } = await savedUrls(context, [url]);
    const [other] = at(url);
    if (other)
      throw refuse(`Bookmark ${other.id} already has that URL. Edit that one, or delete one of the two.`);
    warnings.push(...duplicateWarnings([url], () => like(url).filter((twin) => twin.id !== id)));
  }

  const edit =
    replace && url !== undefined
      ? write.replaceBookmark({ path: { id }, body: { ...request.body, url } })
      : write.updateBookmark(request);
  const dropped = tag_names ? without(before.tag_names, tag_names) : [];
  if (dropped.length > 0)
    warnings.push(
      `The tags given replace all others, so bookmark ${id} loses ${count(dropped.length, 'tag')}.`,
    );
  return {
    writes: [edit],
    warnings,
    named: dropped.length > 0 ? { [`Tags that bookmark ${id} loses`]: dropped.join(', ') } : {},
    result: (done) => ({
      ...withAutoTags(done.replyOf(edit), tag_names ?? before.tag_names),
      ...(dropped.length > 0 && { dropped_tags: dropped }),
    }),
  };
};
