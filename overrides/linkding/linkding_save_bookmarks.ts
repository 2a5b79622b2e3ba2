import type { Handlers } from '../../generated/linkding/handlers.js';
import { dateAdded, unstoredDates } from './lib/date-added.js';
import { sameUrlKey } from './lib/same-url.js';
import { duplicateWarnings, savedUrls, unlessSaved } from './lib/saved-urls.js';
import { withTags } from './lib/tag-names.js';
import { tagName } from './lib/tags.js';

export const handler: Handlers['linkding_save_bookmarks'] = async (args, context) => {
  const firsts = new Map<string, (typeof args.bookmarks)[number]>();
  for (const item of args.bookmarks) {
    for (const name of item.tag_names ?? []) await tagName(name, context);
    const dated =
      item.date_added === undefined
        ? item
        : { ...item, date_added: await dateAdded(item.date_added, context) };
    const key = sameUrlKey(item.url);
    if (!firsts.has(key)) firsts.set(key, dated);
  }
  const items = [...firsts.values()];
  const repeated = args.bookmarks.length - items.length;
  const saved = await savedUrls(
    context,
    items.map(({ url }) => url),
  );
  const savedIds = items.flatMap(({ url }) => saved.at(url)[0]?.id ?? []);

  const query = args.disable_scraping ? { disable_scraping: true } : {};
  const creates = new Map(
    items
      .filter(({ url }) => saved.at(url).length === 0)
      .map((item) => {
        const body = { ...item, tag_names: withTags(args.tag_names ?? [], item.tag_names ?? []) };
        return [item.url, context.write.createBookmark({ query, body }, unlessSaved(item.url))];
      }),
  );

  return {
    each: [...creates].map(([id, create]) => ({ id, writes: [create] })),
    warnings: [
      ...(savedIds.length > 0 ? [`${savedIds.length} URL(s) are already saved and stay as they are.`] : []),
      ...duplicateWarnings([...creates.keys()], saved.like),
    ],
    result: (done) => {
      const succeeded = new Set(done.succeeded);
      const made = items.flatMap(({ url, date_added }) => {
        const create = creates.get(url);
        return create && succeeded.has(url) ? { stored: done.replyOf(create), date_added } : [];
      });
      const ids = made.map(({ stored }) => stored.id);
      return {
        created_count: ids.length,
        created_ids: ids,
        already_saved_count: savedIds.length,
        already_saved_ids: savedIds,
        ...(repeated > 0 && { repeated_count: repeated }),
        ...unstoredDates(made.map(({ stored, date_added }) => [stored, date_added])),
      };
    },
  };
};
