import type { Handlers } from '../../generated/joplin/handlers.js';
import { UNKNOWN_TYPE } from './lib/attachments.js';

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

/** Joplin stores a file without an extension under a name made from its type, and loses it when the type is set. */
function extensionOf(filename: string, mime: string): string {
  const own = /.\.([a-z\d]{1,16})$/i.exec(filename)?.[1];
  return own ?? (mime === 'text/plain' ? 'txt' : /\/([a-z\d]{1,16})$/i.exec(mime)?.[1]) ?? 'bin';
}
