import type { Hooks } from '../../generated/joplin/handlers.js';
import { notesUsing } from './lib/notes.js';
import { count } from './lib/wording.js';

export const hooks: Hooks['deleteResource'] = {
  async question(context) {
    return `It is linked from ${count((await notesUsing(context, context.request.path.id)).length, 'note')}.`;
  },
};
