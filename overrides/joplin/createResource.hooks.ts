import type { Hooks } from '../../generated/joplin/handlers.js';
import { notesUsing } from './lib/notes.js';

export const hooks: Hooks<undefined, string>['createResource'] = {
  saveAfter: async ({ reply }) => reply.id,
  async revert({ declared, after: id }) {
    return (await declared()).map((step) =>
      step.skippingIf(async (context) =>
        id && (await notesUsing(context, id)).length > 0 ? 'A note links to it now, so it stays.' : undefined,
      ),
    );
  },
};
