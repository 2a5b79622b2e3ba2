import type { Hooks } from '../../generated/linkwarden/handlers.js';
import { effectsOnTagged } from './lib/foresight.js';
import { recreate, type SavedTag, saveTag } from './lib/saved-tag.js';
import { ownTags } from './lib/tags.js';

/** The app edits a request's links one by one, and must finish within the timeout. */
const LINKS_PER_REQUEST = 100;

export const hooks: Hooks<SavedTag>['deleteTag'] = {
  sideEffects: (context) => effectsOnTagged(context, [context.request.path.id], []),

  saveBefore: (context) => saveTag(context, context.request.path.id),

  async revert(context) {
    const { before: tag, write } = context;
    const exists = (await ownTags(context, [tag.name])).has(tag.name);
    const steps = recreate(write, exists ? [] : [tag]);
    for (let start = 0; start < tag.linkIds.length; start += LINKS_PER_REQUEST) {
      const links = tag.linkIds
        .slice(start, start + LINKS_PER_REQUEST)
        .map((id) => ({ id: context.idNow('link', id) }));
      steps.push(write.updateLinks({ body: { links, newData: { tags: [{ name: tag.name }] } } }));
    }
    return steps;
  },
};
