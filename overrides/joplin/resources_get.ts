import type { Handlers } from '../../generated/joplin/handlers.js';

const OCR_STATES = ['not_run', 'running', 'done', 'failed'];

export const handler: Handlers['resources_get'] = async (args, context) => {
  const path = { id: args.resource_id };
  const resource = await context.read.getResource({ path });
  const ocr = await context.read.getResource({ path, query: { fields: 'ocr_text,ocr_status' } });
  const rest = { ...resource, ocr_state: OCR_STATES[ocr.ocr_status ?? 0] ?? 'unknown' };
  if (!ocr.ocr_text && args.find !== undefined) {
    throw context.refuse('This attachment has no OCR text to search. Read the file with resources_read.');
  }
  const { text, ...part } = context.text(ocr.ocr_text ?? '', { beside: { ...rest, ocr_text: '' } });
  return { ...rest, ...(part.partial && part), ocr_text: text || undefined };
};
