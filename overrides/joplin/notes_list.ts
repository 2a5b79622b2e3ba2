import type { Handlers } from '../../generated/joplin/handlers.js';
import type { Note } from '../../generated/joplin/types.js';
import { hiddenNotes } from './lib/notes.js';
import { type FetchPage, filteredPage, pageResult, walk } from './lib/paging.js';
import { onlyColumns, plusColumns } from './lib/records.js';
import { hasTag, requireTag } from './lib/tags.js';
import { withIsoDates } from './lib/todos.js';

const FILTER_COLUMNS = ['id', 'parent_id', 'is_conflict', 'is_todo', 'todo_due', 'todo_completed'];

export const handler: Handlers['notes_list'] = async (args, context) => {
  const { parent_id, todo, trash, order_by = 'created_time', order_dir = 'ASC' } = args;
  if (trash && (args.order_by ?? args.order_dir) !== undefined) {
    throw context.refuse('The trash is always listed last deleted first. Leave out order_by and order_dir.');
  }
  const tag = args.tag === undefined ? undefined : await requireTag(context, args.tag);
  const fields = plusColumns(args.fields, ...FILTER_COLUMNS, order_by);

  // GET /notes ignores every filter, so the narrowest list is read and the other filters are applied here.
  const fetchPage: FetchPage<Note> = (position) => {
    const query = { ...position, fields, order_by, order_dir };
    if (tag) return context.read.listTagNotes({ path: { id: tag.id }, query });
    if (parent_id) return context.read.listFolderNotes({ path: { id: parent_id }, query });
    return context.read.listNotes({ query });
  };
  const passes = (note: Note): boolean | Promise<boolean> => {
    if (parent_id && note.parent_id !== parent_id) return false;
    if (todo && (!note.is_todo || Boolean(note.todo_completed) !== (todo === 'completed'))) return false;
    if (!trash) return !note.is_conflict;
    return !tag || hasTag(context, note.id ?? '', tag.id);
  };

  const position = { page: args.page, limit: args.limit };
  const notes = trash ? hiddenNotes(context, 'deleted_time', fields) : walk(fetchPage);
  const isFiltered = trash || tag || parent_id || todo;
  const page = isFiltered ? await filteredPage(notes, position, passes) : await fetchPage(position);
  const shown = plusColumns(
    args.fields,
    'id',
    ...(trash ? ['deleted_time'] : []),
    ...(todo ? ['todo_due'] : []),
  );
  return pageResult(
    { ...page, items: page.items.map((note) => withIsoDates(onlyColumns(note, shown))) },
    position,
  );
};
