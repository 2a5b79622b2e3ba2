import type { Context, Write, Writer } from '../../../generated/joplin/handlers.js';
import { everyNotebook } from './notebooks.js';

/**
 * The writes that bring a notebook back into view, outermost first. Joplin restores one item at a time, and
 * hides whatever lies below a trashed notebook. Undefined when the notebook was erased.
 */
export async function restoreNotebookLine(
  context: Context,
  write: Writer<'updateFolder'>,
  notebookId: string,
): Promise<{ ids: string[]; writes: Write[] } | undefined> {
  const notebooks = await everyNotebook(context);
  const line = notebooks.withAncestors(notebookId);
  if (line.length === 0) return undefined;
  const trashed = line.filter((notebook) => notebook.deleted_time).reverse();
  const writes = trashed.map(({ id, parent_id }) => {
    const isStray = parent_id !== '' && !notebooks.get(parent_id);
    return write.updateFolder({ path: { id }, body: { deleted_time: 0, ...(isStray && { parent_id: '' }) } });
  });
  return { ids: trashed.map(({ id }) => id), writes };
}

export async function restoreNoteInPlace(
  context: Context,
  write: Writer<'updateFolder' | 'updateNote'>,
  note: { id: string; parent_id: string },
): Promise<{ notebookIds: string[]; writes: Write[] }> {
  const line = await restoreNotebookLine(context, write, note.parent_id);
  if (!line) throw context.refuse("The note's notebook was erased. Call notes_restore with a parent_id.");
  const restore = write.updateNote({ path: { id: note.id }, body: { deleted_time: 0 } });
  return { notebookIds: line.ids, writes: [...line.writes, restore] };
}
