import type { Handlers } from '../../generated/joplin/handlers.js';
import { inWords, shown } from '../../generated/runtime/words.js';
import { sectionChoice, withNewBody, withNewSection } from './lib/note-text.js';
import { editPlan, readNote } from './lib/notes.js';
import { todoColumns } from './lib/todos.js';

export const handler: Handlers['notes_update'] = async (args, context) => {
  const { title, parent_id } = args;
  const note = await readNote(context, args.note_id);
  const choice = await sectionChoice(context, note, args);
  const changes = { title, parent_id, ...todoColumns(context, args, note) };
  if (args.body === undefined) {
    if (choice)
      throw context.refuse("section needs body, the new text below the heading. title is the note's own.");
    return editPlan(context.write, note, changes, {});
  }
  const { body, question, ...cautions } = choice
    ? withNewSection(context, note, choice, args.body)
    : withNewBody(context, note, args.body);
  return {
    ...editPlan(context.write, note, { ...changes, body }, {}),
    ...cautions,
    ...(question && { question: question + otherChanges(context.given) }),
    ...(choice && { says: 'Replace the section {section} of note {note_id} by {body}' }),
  };
};

/** A question stands in for the sentence that would name every argument. */
function otherChanges(given: Record<string, unknown>): string {
  const others = ['title', 'parent_id', 'is_todo', 'todo_completed', 'todo_due']
    .filter((name) => given[name] !== undefined)
    .map((name) => `${name} to ${shown(given[name])}`);
  return others.length > 0 ? ` It also sets ${inWords(others)}.` : '';
}
