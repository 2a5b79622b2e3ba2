import type { Hooks } from '../../generated/joplin/handlers.js';
import { byField } from './lib/foresight.js';

export const hooks: Hooks['listFolderNotes'] = {
  selects:
    ({ request }) =>
    (note) =>
      byField(note, 'parent_id', request.path.id),
};
