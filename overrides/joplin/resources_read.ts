import type { Handlers } from '../../generated/joplin/handlers.js';
import { download } from './lib/attachments.js';
import { quoted } from './lib/wording.js';

export const handler: Handlers['resources_read'] = async ({ resource_id }, context) => {
  const file = await download(context, resource_id);
  return [
    { type: 'text', text: `${quoted(file.name)}, ${file.contentType}, ${file.bytes.length} bytes` },
    context.fileBlock(file, `joplin-resource://${resource_id}`),
  ];
};
