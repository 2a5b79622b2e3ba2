import type { Arguments, Context, Handlers } from '../../generated/joplin/handlers.js';
import type { Note } from '../../generated/joplin/types.js';
import { type Direction, merged } from './lib/merged.js';
import { everyNotebook, notebooksChosen } from './lib/notebooks.js';
import { hiddenNotes } from './lib/notes.js';
import { type FetchPage, filteredPage, type Page, pageResult, walk } from './lib/paging.js';
import { onlyColumns, plusColumns } from './lib/records.js';
import { hasTag, withoutTagsField, withTags } from './lib/tags.js';
import { withIsoDates } from './lib/todos.js';

type Asked = Arguments['notes_list'];

const FILTER_COLUMNS = [
  'id',
  'parent_id',
  'is_conflict',
  'is_todo',
  'todo_due',
  'todo_completed',
  'encryption_applied',
];
const IN_SUB_NOTEBOOKS =
  'No such note is directly in this notebook, but its sub-notebooks have some. Add sub_notebooks: true.';

export const handler: Handlers['notes_list'] = async (args, context) => {
  const { trash, todo, order_by } = args;
  if ((trash || args.conflicts) && (order_by ?? args.order_dir) !== undefined) {
    const order = trash
      ? 'The trash is always listed last deleted first.'
      : 'Conflict copies cannot be sorted.';
    throw context.refuse(`${order} Leave out order_by and order_dir.`);
  }
  const page = await pageOf(args, context);
  const shown = plusColumns(
    args.fields,
    'id',
    ...(trash ? ['deleted_time'] : []),
    ...(todo ? ['todo_due'] : []),
    // Beside the default updated_time alone, such a list would look unsorted.
    ...(order_by?.startsWith('user_') ? [order_by] : []),
  );
  const items = page.items.map((note) => ({
    ...withIsoDates(onlyColumns(note, shown)),
    // Its blank title and body would pass for an empty note.
    ...(note.encryption_applied ? { encrypted: true } : {}),
  }));
  const result = pageResult(
    { ...page, items: await withTags(context, items, args.fields) },
    { page: args.page, limit: args.limit },
  );
  const isBare = items.length === 0 && args.page === 1 && args.parent_id && !args.sub_notebooks;
  const below = isBare && (await pageOf({ ...args, sub_notebooks: true, fields: 'id', limit: 1 }, context));
  return below && below.items.length > 0 ? { ...result, hint: IN_SUB_NOTEBOOKS } : result;
};

async function pageOf(args: Asked, context: Context): Promise<Page<Note>> {
  const { parent_id, todo, trash, conflicts, order_by = 'created_time', order_dir = 'ASC' } = args;
  const mark = trash ? 'deleted_time' : conflicts ? 'is_conflict' : undefined;
  const tag = args.tag === undefined ? undefined : await context.records.tag.require(args.tag);
  const notebookIds = await notebooksChosen(context, args, mark ? everyNotebook : undefined);
  const fields = plusColumns(
    withoutTagsField(args.fields),
    ...FILTER_COLUMNS,
    order_by,
    ...(conflicts ? ['deleted_time'] : []),
  );

  // GET /notes ignores every filter, so the narrowest list is read and the other filters are applied here.
  const pages =
    (direction: Direction, id?: string): FetchPage<Note> =>
    (position) => {
      const query = { ...position, fields, order_by, order_dir: direction };
      if (tag) return context.read.listTagNotes({ path: { id: tag.id }, query });
      return id ? context.read.listFolderNotes({ path: { id }, query }) : context.read.listNotes({ query });
    };
  const isSoonestFirst = order_by === 'todo_due' && order_dir === 'ASC';
  const sorted = (direction: Direction): AsyncIterable<Note> => {
    if (tag || !notebookIds || notebookIds.size === 1) return walk(pages(direction, parent_id));
    // No notebook can give more than the page needs, and each note may come with its body.
    const needed = todo || isSoonestFirst ? undefined : args.page * args.limit + 1;
    const lists = [...notebookIds].map((id) => walk(pages(direction, id), needed));
    return merged(context, lists, order_by, direction);
  };
  const passes = (note: Note): boolean | Promise<boolean> => {
    if (notebookIds && !notebookIds.has(note.parent_id ?? '')) return false;
    if (todo && (!note.is_todo || Boolean(note.todo_completed) !== (todo === 'completed'))) return false;
    if (!mark) return !note.is_conflict;
    if (conflicts && (!note.is_conflict || Boolean(note.deleted_time) !== Boolean(trash))) return false;
    return !tag || hasTag(context, note.id ?? '', tag.id);
  };

  const position = { page: args.page, limit: args.limit };
  if (mark) return filteredPage(hiddenNotes(context, mark, fields), position, passes);
  if (isSoonestFirst) return filteredPage(soonestFirst(sorted), position, passes);
  return tag || parent_id || todo
    ? filteredPage(sorted(order_dir), position, passes)
    : pages(order_dir)(position);
}

/** Joplin stores "no date" as 0, which sorts first. Reading from the far end spares a walk past all of those. */
async function* soonestFirst(sorted: (direction: Direction) => AsyncIterable<Note>): AsyncGenerator<Note> {
  const isDated = ({ todo_due = 0 }: Note): boolean => todo_due > 0;
  const dated: Note[] = [];
  for await (const note of sorted('DESC')) {
    if (!isDated(note)) break;
    dated.push(note);
  }
  yield* dated.reverse();
  for await (const note of sorted('ASC')) {
    if (isDated(note)) return;
    yield note;
  }
}
