import type { Hooks } from '../../generated/linkding/handlers.js';
import { stillUsed } from './lib/tags.js';

export const hooks: Hooks<{ name: string }>['createTag'] = {
  saveBefore: async ({ request }) => ({ name: request.body.name }),

  revert: async ({ before, declared }) =>
    (await declared()).map((step) => step.skippingIf((context) => stillUsed(context, before.name))),
};
