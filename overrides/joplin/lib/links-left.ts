// The links that a change leaves pointing into the trash.
import type { Context, WriteCall } from '../../../generated/joplin/handlers.js';
import { count } from '../../../generated/runtime/words.js';
import { linkedIds } from './links.js';
import { isHtml, notesHolding, notesIn } from './notes.js';
import { idsLinkedFrom, lockedNotes } from './usage.js';

/** Each costs a search through the text of every note. */
const MOST_COUNTED = 50;

interface Outcome {
  /** The notes that end in the trash. */
  trashed: Set<string>;
  /** The last text of each note that is edited. */
  bodies: Map<string, string>;
}

async function outcomeOf(writes: WriteCall[], context: Context): Promise<Outcome> {
  const [trashed, bodies] = [new Set<string>(), new Map<string, string>()];
  const moved = { notes: new Set<string>(), notebooks: new Set<string>() };
  for (const { operation, request } of writes) {
    if (operation === 'deleteNote') trashed.add(request.path.id);
    if (operation === 'updateFolder' && request.body.parent_id !== undefined)
      moved.notebooks.add(request.path.id);
    if (operation === 'updateNote') {
      if (request.body.body !== undefined) bodies.set(request.path.id, request.body.body);
      if (request.body.parent_id !== undefined) moved.notes.add(request.path.id);
      if (request.body.deleted_time === 0) trashed.delete(request.path.id);
    }
    if (operation === 'deleteFolder' && trashed.size <= MOST_COUNTED) {
      const tree = await context.records.notebook.list();
      const below = tree.withDescendants(request.path.id);
      const leaving = below.filter(({ id }) => id !== request.path.id && moved.notebooks.has(id));
      const spared = new Set(tree.withDescendants(...leaving.map(({ id }) => id)));
      const notes = await context.map(
        below.filter((notebook) => !spared.has(notebook)),
        ({ id }) => notesIn(context, id),
      );
      for (const { id } of notes.flat()) if (!moved.notes.has(id)) trashed.add(id);
    }
  }
  return { trashed, bodies };
}

/** Counts the notes that stay, as the whole change will leave them. */
export async function linksLeftSentence(writes: WriteCall[], context: Context): Promise<string | undefined> {
  const { trashed, bodies } = await outcomeOf(writes, context);
  // A note that the change itself creates has no id yet.
  const targets = [...trashed].filter((id) => typeof id === 'string');
  if (targets.length === 0) return undefined;
  if (targets.length > MOST_COUNTED)
    return `Links from other notes are not counted for more than ${MOST_COUNTED} notes.`;
  const links = new Map<string, string[]>();
  for (const note of (await context.map(targets, (id) => notesHolding(context, id))).flat())
    if (!links.has(note.id)) links.set(note.id, linkedIds(note.body, isHtml(note)));
  for (const note of (await lockedNotes(context)) ?? [])
    if (!note.deleted_time && !note.is_conflict) links.set(note.id, idsLinkedFrom(note));
  for (const [id, body] of bodies) links.set(id, linkedIds(body));
  const left = [...links]
    .map(([id, linked]) => (trashed.has(id) ? [] : linked.filter((target) => trashed.has(target))))
    .filter((linked) => linked.length > 0);
  if (left.length === 0) return undefined;
  const isAlone = writes.length === 1 && writes[0]?.operation === 'deleteNote';
  const what = isAlone ? 'it' : `${new Set(left.flat()).size} of the deleted notes`;
  return `${count(left.length, 'other note')} ${left.length === 1 ? 'has' : 'have'} ${count(left.flat().length, 'link')} to ${what}.`;
}
