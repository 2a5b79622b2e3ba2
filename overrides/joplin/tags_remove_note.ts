import type { Handlers } from '../../generated/joplin/handlers.js';
import { isAttached } from './lib/tags.js';

export const handler: Handlers['tags_remove_note'] = async ({ tag_id, note_id }, context) => ({
  writes: (await isAttached(context, { tag_id, note_id }))
    ? [context.write.untagNote({ path: { id: tag_id, noteId: note_id } })]
    : [],
  result: () => ({ tag_id, note_id, attached: false }),
});
