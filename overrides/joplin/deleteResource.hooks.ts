import type { Hooks } from '../../generated/joplin/handlers.js';
import { count } from '../common/words.js';
import { notesUsing } from './lib/notes.js';

export const hooks: Hooks['deleteResource'] = {
  async question(context) {
    return `It is linked from ${count((await notesUsing(context, context.request.path.id)).length, 'note')}.`;
  },
};
