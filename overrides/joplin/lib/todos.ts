import type { Context } from '../../../generated/joplin/handlers.js';
import type { Note } from '../../../generated/joplin/types.js';

interface TodoArguments {
  is_todo?: boolean | undefined;
  todo_due?: string | undefined;
  todo_completed?: boolean | undefined;
}

interface TodoColumns {
  is_todo?: 0 | 1;
  todo_due?: number;
  todo_completed?: number;
}

const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/i;

/** Milliseconds since 1970. Without a zone the time is local, as Joplin shows it. */
function timeOf(text: string): number | undefined {
  const [, day, time = '00:00', zone = ''] = ISO.exec(text.trim()) ?? [];
  // Date.parse rolls 30 February over into March.
  if (day === undefined || new Date(day).getUTCDate() !== Number(day.slice(8))) return undefined;
  const parsed = Date.parse(`${day}T${time}${zone.toUpperCase()}`);
  return parsed > 0 ? parsed : undefined;
}

/** The columns to write. A due date or a tick shows only on a to-do, so either makes the note one. */
export function todoColumns(context: Context, args: TodoArguments, note: Note = {}): TodoColumns {
  const columns: TodoColumns = {};
  if (args.todo_due !== undefined) {
    const due = args.todo_due === '' ? 0 : timeOf(args.todo_due);
    if (due === undefined) {
      throw context.refuse(
        'todo_due must be a real date, written as 2027-01-15 or 2027-01-15T09:00:00+01:00.',
      );
    }
    columns.todo_due = due;
  }
  if (args.todo_completed !== undefined) {
    columns.todo_completed = args.todo_completed ? note.todo_completed || Date.now() : 0;
  }
  const needsTodo = Boolean(columns.todo_due || columns.todo_completed);
  if (needsTodo && args.is_todo === false) {
    throw context.refuse('Only a to-do can be due or completed. Leave out is_todo, or set it to true.');
  }
  if (needsTodo || args.is_todo !== undefined) columns.is_todo = needsTodo || args.is_todo ? 1 : 0;
  return columns;
}

export function withIsoDates<Row extends Note>(
  note: Row,
): Row & { todo_due_iso?: string; todo_completed_iso?: string } {
  // toJSON gives null where toISOString would throw, for a number that is no date.
  const [due, completed] = [note.todo_due, note.todo_completed].map(
    (time) => time && new Date(time).toJSON(),
  );
  return {
    ...note,
    ...(due ? { todo_due_iso: due } : {}),
    ...(completed ? { todo_completed_iso: completed } : {}),
  };
}
