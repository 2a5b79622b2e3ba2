import type { Hooks } from '../../generated/joplin/handlers.js';

export const hooks: Hooks['listResourceNotes'] = {
  // It is read only for locked notes, whose text no call can change.
  selects: () => () => 'as before',
};
