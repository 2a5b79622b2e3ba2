import type { Handlers } from '../../generated/joplin/handlers.js';
import { afterProofOfRight } from './lib/shares.js';

export const handler: Handlers['folders_delete'] = async ({ folder_id: id }, { read, write, request }) => {
  const notebook = await read.getFolder({ path: { id } });
  const emptyEdit = write.updateFolder({ path: { id }, body: {} });
  return { writes: afterProofOfRight(notebook, emptyEdit, write.deleteFolder(request)) };
};
