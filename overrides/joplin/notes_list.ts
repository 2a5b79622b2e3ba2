import type { Handlers } from '../../generated/joplin/handlers.js';
import type { Note } from '../../generated/joplin/types.js';
import { hiddenNotes } from './lib/notes.js';
import { type FetchPage, filteredPage, pageResult, walk } from './lib/paging.js';
import { onlyColumns, plusColumns } from './lib/records.js';
import { hasTag } from './lib/tags.js';
import { withIsoDates } from './lib/todos.js';

type Direction = 'ASC' | 'DESC';

const FILTER_COLUMNS = ['id', 'parent_id', 'is_conflict', 'is_todo', 'todo_due', 'todo_completed'];

export const handler: Handlers['notes_list'] = async (args, context) => {
  const { parent_id, todo, trash, conflicts, order_by = 'created_time', order_dir = 'ASC' } = args;
  const mark = trash ? 'deleted_time' : conflicts ? 'is_conflict' : undefined;
  if (mark && (args.order_by ?? args.order_dir) !== undefined) {
    const order = trash
      ? 'The trash is always listed last deleted first.'
      : 'Conflict copies cannot be sorted.';
    throw context.refuse(`${order} Leave out order_by and order_dir.`);
  }
  const tag = args.tag === undefined ? undefined : await context.records.tag.require(args.tag);
  const fields = plusColumns(
    args.fields,
    ...FILTER_COLUMNS,
    order_by,
    ...(conflicts ? ['deleted_time'] : []),
  );

  // GET /notes ignores every filter, so the narrowest list is read and the other filters are applied here.
  const sorted =
    (direction: Direction): FetchPage<Note> =>
    (position) => {
      const query = { ...position, fields, order_by, order_dir: direction };
      if (tag) return context.read.listTagNotes({ path: { id: tag.id }, query });
      if (parent_id) return context.read.listFolderNotes({ path: { id: parent_id }, query });
      return context.read.listNotes({ query });
    };
  const passes = (note: Note): boolean | Promise<boolean> => {
    if (parent_id && note.parent_id !== parent_id) return false;
    if (todo && (!note.is_todo || Boolean(note.todo_completed) !== (todo === 'completed'))) return false;
    if (!mark) return !note.is_conflict;
    if (conflicts && (!note.is_conflict || Boolean(note.deleted_time) !== Boolean(trash))) return false;
    return !tag || hasTag(context, note.id ?? '', tag.id);
  };

  const position = { page: args.page, limit: args.limit };
  const fetchPage = sorted(order_dir);
  const isSoonestFirst = order_by === 'todo_due' && order_dir === 'ASC';
  const live = isSoonestFirst ? soonestFirst(sorted) : walk(fetchPage);
  const notes = mark ? hiddenNotes(context, mark, fields) : live;
  const isFiltered = mark || tag || parent_id || todo || isSoonestFirst;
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

/** Joplin stores "no date" as 0, which sorts first. Reading from the far end spares a walk past all of those. */
async function* soonestFirst(sorted: (direction: Direction) => FetchPage<Note>): AsyncGenerator<Note> {
  const isDated = ({ todo_due = 0 }: Note): boolean => todo_due > 0;
  const dated: Note[] = [];
  for await (const note of walk(sorted('DESC'))) {
    if (!isDated(note)) break;
    dated.push(note);
  }
  yield* dated.reverse();
  for await (const note of walk(sorted('ASC'))) {
    if (isDated(note)) return;
    yield note;
  }
}
