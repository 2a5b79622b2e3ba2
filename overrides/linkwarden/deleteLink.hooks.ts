import type { Hooks } from '../../generated/linkwarden/handlers.js';
import type { Requests } from '../../generated/linkwarden/types.js';
import { effectsOfFiling, filingOf } from './lib/foresight.js';

export const hooks: Hooks['deleteLink'] = {
  sideEffects: (context) => effectsOfFiling(context, filingOf(context.current), undefined),

  // An upload has no URL, and the URL guard would refuse a bookmarklet.
  cannotUndo: ({ current }) =>
    /^https?:/i.test(current.url ?? '') ? undefined : 'A link without a web address cannot be saved again.',

  async revert({ declared, path, read, orMissing, write, skip }) {
    const steps = await declared();
    const { collection, ...body } = (steps[0]?.request.body ?? {}) as Requests['createLink']['body'];
    if (!collection?.id || (await orMissing(read.getCollection({ path: { id: collection.id } }))))
      return steps;
    skip(path.id, 'Its collection is gone, so it goes to Unorganized instead.');
    return [write.createLink({ body })];
  },
};
