import type { Handlers } from '../../generated/linkding/handlers.js';
import { tagNamed } from './lib/tags.js';

/** Linkding answers 201 for a tag that exists, and an undo must not delete that one. */
export const handler: Handlers['linkding_create_tag'] = async ({ name }, { all, request, write }) => {
  const tag = tagNamed(await all.listTags({}), name);
  if (tag) {
    return {
      warnings: [`That name is tag ${tag.id} already, so nothing is created.`],
      result: () => ({ tag, already_existed: true }),
    };
  }
  const create = write.createTag(request);
  return { writes: [create], result: (done) => ({ tag: done.replyOf(create), already_existed: false }) };
};
