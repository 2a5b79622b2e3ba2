import type { Handlers } from '../../generated/joplin/handlers.js';
import { liveNotebooks, refusePathAsTitle } from './lib/notebook-lookup.js';

/** The check is no hook of the operation, because undo must be free to put any title back. */
export const handler: Handlers['folders_update'] = async ({ folder_id, title, parent_id }, context) => {
  if (title !== undefined && parent_id === undefined) {
    const notebook = (await liveNotebooks(context)).get(folder_id);
    if (notebook && notebook.title !== title) await refusePathAsTitle(context, title, notebook.parent_id);
  }
  return { writes: [context.write.updateFolder(context.request)] };
};
