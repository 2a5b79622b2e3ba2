import type { Hooks } from '../../generated/joplin/handlers.js';
import { encryptedSince } from './lib/usage.js';

export const hooks: Hooks['createResource'] = {
  // Joplin would refuse too, but only after it has overwritten that attachment's file.
  async check({ request, read, orMissing, refuse }) {
    const { id } = request.body.props;
    if (id !== undefined && (await orMissing(read.getResource({ path: { id } }))))
      throw refuse(`There is an attachment with the id ${id} already.`);
  },

  revert: async ({ declared }) =>
    (await declared()).map((step) =>
      step.skippingIf(async (context) => {
        const id = String(step.request.path?.id);
        const reason = await context.records.attachment.reasonToKeep(id);
        if (reason !== undefined || (await encryptedSince(context, id).next()).done) return reason;
        return `Notes that are still encrypted may use attachment ${id}, so it stays.`;
      }),
    ),
};
