import type { Handlers } from '../../generated/joplin/handlers.js';
import { withoutLinksTo } from './lib/links.js';
import { editPlan, isHtml, readNote, shownNote } from './lib/notes.js';

export const handler: Handlers['notes_detach_resource'] = async (args, context) => {
  const note = await readNote(context, args.note_id);
  const { body, removed } = withoutLinksTo(note.body, args.resource_id, isHtml(note));
  if (removed > 0) return editPlan(context.write, note, { body }, { links_removed: removed });
  return {
    warnings: ['The note has no link to that attachment, so nothing was changed.'],
    result: () => ({ ...shownNote(note), links_removed: 0 }),
  };
};
