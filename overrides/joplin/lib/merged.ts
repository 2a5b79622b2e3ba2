// One sorted list out of several, since Joplin lists the notes of one notebook at a time.
import type { Context } from '../../../generated/joplin/handlers.js';
import type { Note } from '../../../generated/joplin/types.js';
import { asciiLower } from './records.js';

export type Direction = 'ASC' | 'DESC';

interface Head {
  note: Note;
  rest: AsyncIterator<Note>;
}

/** As Joplin sorts: without the case of ASCII letters, and ties by id. */
function precedes(a: Note, b: Note, column: keyof Note, direction: Direction): boolean {
  const rankOf = ({ [column]: value = 0 }: Note): string | number =>
    typeof value === 'string' ? asciiLower(value) : value;
  const [left, right] = rankOf(a) === rankOf(b) ? [a.id ?? '', b.id ?? ''] : [rankOf(a), rankOf(b)];
  return direction === 'ASC' ? left < right : left > right;
}

/** Each list is read only as far as its notes are taken. */
export async function* merged(
  context: Context,
  lists: AsyncIterator<Note>[],
  column: keyof Note,
  direction: Direction,
): AsyncGenerator<Note> {
  const headOf = async (rest: AsyncIterator<Note>): Promise<Head[]> => {
    const { done, value: note } = await rest.next();
    return done ? [] : [{ note, rest }];
  };
  const heads = (await context.map(lists, headOf)).flat();
  while (heads.length > 0) {
    const first = heads.reduce((best, head) =>
      precedes(head.note, best.note, column, direction) ? head : best,
    );
    yield first.note;
    heads.splice(heads.indexOf(first), 1, ...(await headOf(first.rest)));
  }
}
