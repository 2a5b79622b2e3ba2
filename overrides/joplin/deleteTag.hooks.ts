import type { Hooks } from '../../generated/joplin/handlers.js';
import { notesTagged } from './lib/tags.js';
import { count } from './lib/wording.js';

export const hooks: Hooks['deleteTag'] = {
  async question(context) {
    return `It is on ${count((await notesTagged(context, context.request.path.id)).length, 'note')}.`;
  },
};
