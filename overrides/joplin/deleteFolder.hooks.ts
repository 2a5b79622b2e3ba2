import type { Context, Foreseen, Hooks } from '../../generated/joplin/handlers.js';
import { notesIn, STILL_ENCRYPTED } from './lib/notes.js';
import { restoreNotebookLine } from './lib/trash.js';

interface Contents {
  notebookIds: string[];
  noteIds: string[];
}

/** The journal lists what the delete took, so that undo leaves in the trash what was there before. */
export const hooks: Hooks<Contents, number>['deleteFolder'] = {
  async sideEffects(context) {
    const trashed = (kind: string, id: string, parent_id: string): Foreseen => ({
      kind,
      effect: 'update',
      id,
      was: { parent_id },
      fields: { deleted_time: 1 },
    });
    const notebooks = (await context.records.notebook.list()).withDescendants(context.request.path.id);
    const notes = await context.map(notebooks, async ({ id }) =>
      (await notesIn(context, id)).map((note) => trashed('note', note.id, id)),
    );
    return [...notebooks.map(({ id, parent_id }) => trashed('notebook', id, parent_id)), ...notes.flat()];
  },
  saveBefore: (context) => contentsOf(context, context.request.path.id),
  saveAfter: async ({ read, request }) => (await read.getFolder({ path: request.path })).deleted_time ?? 0,
  async revert(context) {
    const { before, after: trashedAt, read, write } = context;
    const line = await restoreNotebookLine(context, write, context.path.id);
    if (!line) throw context.refuse('The notebook has been erased from the trash.');
    const stillTrashed = async (
      ids: string[],
      get: (request: {
        path: { id: string };
      }) => Promise<{ deleted_time?: number; encryption_applied?: number }>,
    ): Promise<string[]> => {
      const records = await context.map(ids, (id) => context.orMissing(get({ path: { id } })));
      return ids.filter((id, index) => {
        const time = records[index]?.deleted_time;
        // Joplin stamps the outermost notebook last, so a later time is another delete.
        const deletedAgain = Boolean(trashedAt && time && time > trashedAt);
        if (time === undefined) context.skip(id, 'It has been erased from the trash.');
        if (deletedAgain) context.skip(id, 'It was restored and deleted again since.');
        const isEncrypted = Boolean(time && records[index]?.encryption_applied);
        if (isEncrypted && !deletedAgain) context.skip(id, STILL_ENCRYPTED);
        return time && !deletedAgain && !isEncrypted;
      });
    };
    const body = { deleted_time: 0 };
    const notebookIds = await stillTrashed(before.notebookIds, read.getFolder);
    const noteIds = await stillTrashed(before.noteIds, read.getNote);
    return [
      ...line.writes,
      ...notebookIds.map((id) => write.updateFolder({ path: { id }, body })),
      ...noteIds.map((id) => write.updateNote({ path: { id }, body })),
    ];
  },
};

async function contentsOf(context: Context, id: string): Promise<Contents> {
  const ids = (await context.records.notebook.list()).withDescendants(id).map((notebook) => notebook.id);
  const notes = await context.map(ids, (notebookId) => notesIn(context, notebookId));
  return { notebookIds: ids.slice(1), noteIds: notes.flat().map((note) => note.id) };
}
