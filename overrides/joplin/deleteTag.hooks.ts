import type { Context, Hooks } from '../../generated/joplin/handlers.js';
import { placeOf } from './lib/places.js';
import { readOnlyIds } from './lib/read-only.js';
import { asciiLower } from './lib/records.js';
import { notesTagged } from './lib/tags.js';

export const hooks: Hooks<string[] | undefined>['deleteTag'] = {
  // A tag that is gone leaves every list by itself.
  sideEffects: () => [],

  saveBefore: async (context) => (await notesTagged(context, context.request.path.id)).map(({ id }) => id),

  // Joplin refuses a title that has been taken since, so then the notes get that tag.
  async revert(context) {
    const { before: noteIds, path, declared, write, read, orMissing } = context;
    await refuseIfReadOnly(context, noteIds);
    const steps = await declared();
    const { title } = (steps[0]?.request.body ?? {}) as { title?: string };
    const namesake = (await context.records.tag.list()).all.find(
      (tag) => asciiLower(tag.title) === asciiLower(title ?? ''),
    );
    if (!namesake) return steps;
    if (namesake.id === path.id) return [];
    if (!noteIds)
      throw context.refuse(`Tag ${namesake.id} has its title now. Rename that one, and undo again.`);
    const tagged = new Set((await notesTagged(context, namesake.id)).map(({ id }) => id));
    const notes = await context.map(
      noteIds.filter((id) => !tagged.has(id)),
      (id) => orMissing(read.getNote({ path: { id }, query: { fields: 'id' } })),
    );
    return notes.flatMap((note) =>
      note?.id ? write.tagNote({ path: { id: namesake.id }, body: { id: note.id } }) : [],
    );
  },
};

/** The tag's old id alone puts it back on its notes, and only the journal knows which those are. */
async function refuseIfReadOnly(context: Context, noteIds: string[] | undefined): Promise<void> {
  const readOnly = await readOnlyIds(context);
  if (readOnly.size === 0) return;
  const places = noteIds && (await context.map(noteIds, (id) => placeOf(context, id)));
  if (places?.every((id = '') => !readOnly.has(id))) return;
  throw context.refuse(
    `The tag ${places ? 'would' : 'might'} come back on notes under JOPLIN_READ_ONLY_NOTEBOOKS, which cannot be changed.`,
  );
}
