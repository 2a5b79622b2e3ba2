// What the later calls of a batch see of the earlier ones.
import type { PlannedRecord, Verdict } from '../../../generated/joplin/handlers.js';
import type { Note } from '../../../generated/joplin/types.js';

/** The ids of a note's members stand in its field `tags`. */
type PlannedNote = PlannedRecord<Note & { tags: string[] }>;

export function hasChanged({ isNew, changed }: PlannedRecord<object>, ...fields: string[]): boolean {
  return isNew || fields.some((field) => changed.includes(field));
}

/** For a list that leaves out the trash, and picks by one field. */
export function byField(note: PlannedNote, field: 'parent_id' | 'tags', id: string): Verdict {
  if (!hasChanged(note, field, 'deleted_time')) return 'as before';
  if (note.after.deleted_time) return false;
  const value = note.after[field];
  return value === undefined ? 'unknown' : [value].flat().includes(id);
}
