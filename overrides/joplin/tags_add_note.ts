import type { Handlers } from '../../generated/joplin/handlers.js';
import { isAttached } from './lib/tags.js';

export const handler: Handlers['tags_add_note'] = async ({ tag_id, note_id }, context) => ({
  // A write that changed nothing would give undo a tag to take away.
  writes: (await isAttached(context, { tag_id, note_id }))
    ? []
    : [context.write.tagNote({ path: { id: tag_id }, body: { id: note_id } })],
  result: () => ({ tag_id, note_id, attached: true }),
});
