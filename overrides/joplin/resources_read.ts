import type { Handlers } from '../../generated/joplin/handlers.js';
import { download } from './lib/attachments.js';

/** Content blocks have no fields, so the first one carries what the result of another tool would. */
export const handler: Handlers['resources_read'] = async (args, context) => {
  const file = await download(context, args.resource_id);
  const block = context.fileBlock(file, `joplin-resource://${args.resource_id}`);
  const { name: filename, contentType: mime } = file;
  const about = { filename, mime, size: file.bytes.length, untrusted: true, source: 'joplin' };
  const summary = (more: object = {}): typeof block => ({
    type: 'text',
    text: JSON.stringify({ ...about, ...more }),
  });
  if (block.type !== 'text') {
    if ((args.find ?? args.offset ?? args.max_chars) === undefined) return [summary(), block];
    throw context.refuse(
      'find, offset and max_chars need a text file. resources_get has the OCR text of others.',
    );
  }
  const { text, ...part } = context.text(block.text, {
    format: mime === 'text/html' ? 'html' : 'plain',
    beside: about,
  });
  const head = summary(part.partial ? part : { converted_from: part.converted_from });
  return text ? [head, { type: 'text', text }] : [head];
};
