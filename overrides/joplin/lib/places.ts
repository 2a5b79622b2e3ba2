// Which notebook a note is in. A plan may ask this of thousands of notes that it has just listed.
import type { Context, ReadCall } from '../../../generated/joplin/handlers.js';
import type { Note } from '../../../generated/joplin/types.js';
import type { Page } from './paging.js';

/** They last as long as the context's own memory of replies. */
const places = new WeakMap<Context, Map<string, string>>();

function notesShown(call: ReadCall, reply: unknown): Note[] {
  if (call.operation === 'getNote') return [reply as Note];
  const listsNotes =
    call.operation === 'listNotes' ||
    call.operation === 'listFolderNotes' ||
    call.operation === 'listTagNotes' ||
    (call.operation === 'search' && (call.request.query.type ?? 'note') === 'note');
  return listsNotes ? (reply as Page<Note>).items : [];
}

export function rememberPlaces(call: ReadCall, reply: unknown, context: Context): void {
  const known = places.get(context) ?? new Map<string, string>();
  places.set(context, known);
  for (const { id, parent_id } of notesShown(call, reply)) if (id && parent_id) known.set(id, parent_id);
}

/** Undefined when there is no such note. */
export async function placeOf(context: Context, id: string): Promise<string | undefined> {
  const { orMissing, read } = context;
  return (
    places.get(context)?.get(id) ??
    (await orMissing(read.getNote({ path: { id }, query: { fields: 'id,parent_id' } })))?.parent_id
  );
}
