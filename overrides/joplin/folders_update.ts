import type { Handlers } from '../../generated/joplin/handlers.js';
import { refusePathAsTitle } from './lib/notebooks.js';

/** The check is no hook of the operation, because undo must be free to put any title back. */
export const handler: Handlers['folders_update'] = async ({ folder_id, title, parent_id }, context) => {
  if (title !== undefined && parent_id === undefined) {
    const notebook = (await context.records.notebook.list()).get(folder_id);
    if (notebook && notebook.title !== title) await refusePathAsTitle(context, title, notebook.parent_id);
  }
  return { writes: [context.write.updateFolder(context.request)] };
};
