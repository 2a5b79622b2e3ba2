import type { Handlers } from '../../generated/linkding/handlers.js';
import { search } from './lib/selection.js';

export const handler: Handlers['linkding_list_tags'] = async ({ with_counts }, context) => {
  const { items, count, next, previous } = await context.page.listTags(context.request);
  const paging = { count, next, previous };
  if (!with_counts) return { ...paging, results: items };

  const counts = new Map<string, number>();
  for (const { tag_names } of await search(context)) {
    for (const name of tag_names) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return { ...paging, results: items.map((tag) => ({ ...tag, bookmark_count: counts.get(tag.name) ?? 0 })) };
};
