import type { Context, Handlers } from '../../generated/joplin/handlers.js';
import { hasEncryptedNotes, notesUsing, UNSEARCHED } from './lib/usage.js';

const MOST_NOTES = 20;
const OCR_STATES = ['not_run', 'running', 'done', 'failed'];

export const handler: Handlers['resources_get'] = async (args, context) => {
  const path = { id: args.resource_id };
  const resource = await context.read.getResource({ path });
  const ocr = await context.read.getResource({ path, query: { fields: 'ocr_text,ocr_status' } });
  const rest = {
    ...resource,
    ...(await usageOf(context, path.id)),
    ocr_state: OCR_STATES[ocr.ocr_status ?? 0] ?? 'unknown',
  };
  if (!ocr.ocr_text && args.find !== undefined) {
    throw context.refuse('This attachment has no OCR text to search. Read the file with resources_read.');
  }
  const { text, ...part } = context.text(ocr.ocr_text ?? '', { beside: { ...rest, ocr_text: '' } });
  return { ...rest, ...(part.partial && part), ocr_text: text || undefined };
};

interface Usage {
  note_count: number;
  notes: { id: string; title: string; in_trash?: true; conflict_copy?: true; locked?: true }[];
  notes_incomplete?: string;
}

async function usageOf(context: Context, id: string): Promise<Usage> {
  const users = await notesUsing(context, id);
  const trashLast = users.toSorted(
    (a, b) => Number(Boolean(a.deleted_time)) - Number(Boolean(b.deleted_time)),
  );
  return {
    note_count: users.length,
    notes: trashLast.slice(0, MOST_NOTES).map((note) => ({
      id: note.id,
      title: note.title ?? '',
      ...(note.deleted_time ? { in_trash: true } : {}),
      ...(note.is_conflict ? { conflict_copy: true } : {}),
      ...(note.is_locked ? { locked: true } : {}),
    })),
    ...((await hasEncryptedNotes(context)) && { notes_incomplete: UNSEARCHED }),
  };
}
