import type { Hooks } from '../../generated/joplin/handlers.js';
import { notesTagged } from './lib/tags.js';

/** Joplin tells titles apart as SQLite does, which folds the case of no other letters. */
const asciiLower = (title: string): string => title.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

export const hooks: Hooks<string[] | undefined>['deleteTag'] = {
  // A tag that is gone leaves every list by itself.
  sideEffects: () => [],

  saveBefore: async (context) => (await notesTagged(context, context.request.path.id)).map(({ id }) => id),

  // Joplin refuses a title that has been taken since, so then the notes get that tag.
  async revert(context) {
    const { before: noteIds, path, declared, write, read, orMissing } = context;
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
