import type { Context, Handlers } from '../../generated/joplin/handlers.js';
import { isReadOnly } from './lib/notebooks.js';
import { shownNote } from './lib/notes.js';
import { scan } from './lib/records.js';
import { todoColumns } from './lib/todos.js';

export const handler: Handlers['notes_create'] = async (args, context) => {
  const { write } = context;
  const { title, source_url, body } = args;
  const parent_id = args.parent_id ?? (await newestNotebook(context));
  const tags = await context.records.tag.ensure(args.tags ?? [], write);

  // Joplin downloads the images that a new note names, file: URLs included. An update stores text as it is.
  const create = write.createNote({ body: { title, parent_id, source_url, ...todoColumns(context, args) } });
  const id = create.ref('id');
  const fill = write.updateNote({ path: { id }, body: { body } });
  const tagging = tags.ids.map((tagId) => write.tagNote({ path: { id: tagId }, body: { id } }));
  const which = context.settings.readOnlyNotebooks ? 'notebook that is not read-only' : 'notebook';
  return {
    writes: [create, fill, ...tags.writes, ...tagging],
    warnings: args.parent_id ? [] : [`No parent_id was given, so the note is in the newest ${which}.`],
    result: (done) => shownNote(done.replyOf(fill)),
  };
};

/** Joplin's own default is the newest notebook too, but even one that is read-only or in the trash. */
async function newestNotebook(context: Context): Promise<string> {
  const notebooks = await scan(context, ['id', 'created_time'], (query) =>
    context.all.listFolders({ query }),
  );
  const [newest] = notebooks
    .filter((notebook) => !isReadOnly(notebook))
    .sort((a, b) => b.created_time - a.created_time);
  if (newest) return newest.id;
  const lack = notebooks.length > 0 ? 'Every notebook is read-only.' : 'There is no notebook yet.';
  throw context.refuse(`${lack} Make one with folders_create first.`);
}
