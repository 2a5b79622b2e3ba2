import type { Hooks } from '../../generated/joplin/handlers.js';

export const hooks: Hooks['listFolders'] = {
  selects:
    () =>
    ({ after }) =>
      !after.deleted_time,
};
