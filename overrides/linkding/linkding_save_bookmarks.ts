import type { Handlers } from '../../generated/linkding/handlers.js';
import { savedUrls, unlessSaved } from './lib/bookmarks.js';
import { sameUrlKey } from './lib/same-url.js';
import { withTags } from './lib/tag-names.js';
import { tagName } from './lib/tags.js';

export const handler: Handlers['linkding_save_bookmarks'] = async (args, context) => {
  const firsts = new Map<string, (typeof args.bookmarks)[number]>();
  for (const item of args.bookmarks) {
    for (const name of item.tag_names ?? []) await tagName(name, context);
    const key = sameUrlKey(item.url);
    if (!firsts.has(key)) firsts.set(key, item);
  }
  const items = [...firsts.values()];
  const repeated = args.bookmarks.length - items.length;
  const savedAt = await savedUrls(
    context,
    items.map(({ url }) => url),
  );
  const savedIds = items.flatMap(({ url }) => savedAt(url)[0]?.id ?? []);

  const query = args.disable_scraping ? { disable_scraping: true } : {};
  const creates = new Map(
    items
      .filter(({ url }) => savedAt(url).length === 0)
      .map((item) => {
        const body = { ...item, tag_names: withTags(args.tag_names ?? [], item.tag_names ?? []) };
        return [item.url, context.write.createBookmark({ query, body }, unlessSaved(item.url))];
      }),
  );

  return {
    each: [...creates].map(([id, create]) => ({ id, writes: [create] })),
    warnings:
      savedIds.length > 0 ? [`${savedIds.length} URL(s) are already saved and stay as they are.`] : [],
    result: (done) => {
      const succeeded = new Set(done.succeeded);
      const ids = [...creates].flatMap(([url, create]) =>
        succeeded.has(url) ? done.replyOf(create).id : [],
      );
      return {
        created_count: ids.length,
        created_ids: ids,
        already_saved_count: savedIds.length,
        already_saved_ids: savedIds,
        ...(repeated > 0 && { repeated_count: repeated }),
      };
    },
  };
};
