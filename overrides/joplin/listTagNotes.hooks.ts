import type { Hooks } from '../../generated/joplin/handlers.js';
import { byField } from './lib/foresight.js';

export const hooks: Hooks['listTagNotes'] = {
  selects:
    ({ request }) =>
    (note) =>
      byField(note, 'tags', request.path.id),
};
