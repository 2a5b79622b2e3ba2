import type { Hooks } from '../../generated/joplin/handlers.js';
import type { PlannedNote } from './lib/foresight.js';

export const hooks: Hooks['listNoteTags'] = {
  selects({ request, planned }) {
    const note: PlannedNote | undefined = planned('note', request.path.id);
    return ({ id }) => note?.after.tags?.includes(id as string) ?? 'as before';
  },
};
