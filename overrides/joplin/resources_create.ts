import type { Handlers } from '../../generated/joplin/handlers.js';
import { extensionOf, UNKNOWN_TYPE } from './lib/attachments.js';

export const handler: Handlers['resources_create'] = async (args, { write }) => {
  const { filename, data_base64, mime, title = filename } = args;
  const upload = write.createResource({
    body: { data: { filename: `upload.${extensionOf(filename, mime)}`, data_base64 }, props: { title } },
  });
  // An upload drops its name and its type.
  const describe = write.updateResource({
    path: { id: upload.ref('id') },
    body: { filename, ...(mime !== UNKNOWN_TYPE && { mime }) },
  });
  return { writes: [upload, describe], result: (done) => done.replyOf(describe) };
};
