import type { Handlers } from '../../generated/joplin/handlers.js';
import { notebookTree } from './lib/notebook-lookup.js';

export const handler: Handlers['folders_tree'] = async (args, context) => ({
  result: await notebookTree(context, args.root_id),
});
