import type { Handlers } from '../../generated/joplin/handlers.js';
import { allTags, findTag } from './lib/tags.js';

export const handler: Handlers['tags_create'] = async ({ title }, context) => {
  const existing = findTag(context, await allTags(context), title);
  if (existing) return { result: () => ({ ...existing, already_existed: true }) };
  const create = context.write.createTag({ body: { title } });
  return { writes: [create], result: (done) => done.replyOf(create) };
};
