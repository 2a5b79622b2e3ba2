import type { Hooks } from '../../generated/linkwarden/handlers.js';

export const hooks: Hooks['deleteLink'] = {
  // An upload has no URL, and the URL guard would refuse a bookmarklet.
  cannotUndo: ({ current }) =>
    /^https?:/i.test(current.url ?? '') ? undefined : 'A link without a web address cannot be saved again.',
};
