import type { Handlers } from '../../generated/joplin/handlers.js';
import { download } from './lib/attachments.js';

const OCR = ' If Joplin has read it, resources_get has its OCR text.';

/** Content blocks have no fields, so the first one carries what the result of another tool would. */
export const handler: Handlers['resources_read'] = async ({ resource_id }, context) => {
  const file = await download(context, resource_id);
  const { name: filename, contentType: mime } = file;
  const about = { filename, mime, size: file.bytes.length, untrusted: true, source: 'joplin' };
  const { text, block, ...part } = await context.file(file, {
    beside: about,
    uri: `joplin-resource://${resource_id}`,
  });
  if (part.unreadable === 'no_text') part.hint += OCR;
  const { converted_from, page_count, hint } = part;
  const head = { ...about, ...(part.partial === false ? { converted_from, page_count, hint } : part) };
  const body = text ? ({ type: 'text', text } as const) : block;
  return [{ type: 'text', text: JSON.stringify(head) }, ...(body ? [body] : [])];
};
