// Which notes use an attachment, those whose text cannot be searched included.
import type { Context } from '../../../generated/joplin/handlers.js';
import type { Note } from '../../../generated/joplin/types.js';
import { mentionedIds } from './links.js';
import { hiddenNotes, notesHolding, type PlacedNote } from './notes.js';
import { having } from './records.js';

export const UNSEARCHED =
  'Some notes are still encrypted and could not be searched, so more notes may use the attachment.';

const SHOWN = 'title,deleted_time,is_conflict';
/** A note may have been written on a device whose clock is behind. */
const CLOCK_SLACK_MS = 10 * 60_000;

async function collect<Row>(rows: AsyncIterable<Row>): Promise<Row[]> {
  const all: Row[] = [];
  for await (const row of rows) all.push(row);
  return all;
}

/** Those that Joplin lists. Undefined for a version that cannot lock notes, which has no such column. */
export function lockedNotes(context: Context): Promise<PlacedNote[] | undefined> {
  // The error names the first column that is missing.
  const fields = `is_locked,extracted_resource_ids,${SHOWN}`;
  return context.orMissing(collect(hiddenNotes(context, 'is_locked', fields)));
}

/** A locked note's text is ciphertext, so Joplin keeps its links beside it. */
export function idsLinkedFrom(note: Note): string[] {
  return note.is_locked ? (note.extracted_resource_ids ?? '').split(',') : mentionedIds(note.body ?? '');
}

/** Some versions leave locked notes out of every list but the index of an attachment's notes, which lags. */
export async function lockedUsers(context: Context, id: string): Promise<PlacedNote[]> {
  const listed = await lockedNotes(context);
  if (!listed) return [];
  const query = { fields: `id,parent_id,is_locked,${SHOWN}` };
  const indexed = await context.all.listResourceNotes({ path: { id }, query });
  return [
    ...listed.filter((note) => idsLinkedFrom(note).includes(id)),
    ...indexed.map((note) => having(context, note, ['id', 'parent_id'])).filter((note) => note.is_locked),
  ];
}

/** Every note that is known to need an attachment, with the trash, conflict copies and locked notes. */
export async function notesUsing(context: Context, id: string): Promise<PlacedNote[]> {
  const users = new Map<string, PlacedNote>();
  const hidden = (['deleted_time', 'is_conflict'] as const).map((mark) =>
    hiddenNotes(context, mark, `body,${SHOWN}`),
  );
  for (const notes of [await notesHolding(context, id), ...hidden]) {
    for await (const note of notes) if (idsLinkedFrom(note).includes(id)) users.set(note.id, note);
  }
  for (const note of await lockedUsers(context, id)) users.set(note.id, note);
  return [...users.values()];
}

/** Until Joplin has the master password, nothing tells what a synced note links to. */
export async function hasEncryptedNotes(context: Context): Promise<boolean> {
  return !(await hiddenNotes(context, 'encryption_applied', 'updated_time').next()).done;
}

/**
 * The encrypted notes that were changed since an attachment was made. Many libraries hold a few older ones whose
 * password is lost, and those must not stand in the way of every new upload.
 */
export async function* encryptedSince(context: Context, id: string): AsyncGenerator<PlacedNote> {
  if (!(await hasEncryptedNotes(context))) return;
  const request = { path: { id }, query: { fields: 'user_created_time' } };
  const madeAt = (await context.orMissing(context.read.getResource(request)))?.user_created_time ?? 0;
  for await (const note of hiddenNotes(context, 'encryption_applied', 'updated_time'))
    if ((note.updated_time ?? madeAt) >= madeAt - CLOCK_SLACK_MS) yield note;
}
