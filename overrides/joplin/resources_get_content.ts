import type { Handlers } from '../../generated/joplin/handlers.js';
import { base64Of, download } from './lib/attachments.js';

export const handler: Handlers['resources_get_content'] = async ({ resource_id: id }, context) => {
  const file = await download(context, id);
  return {
    id,
    mime: file.contentType,
    filename: file.name,
    size: file.bytes.length,
    data_base64: base64Of(file),
  };
};
