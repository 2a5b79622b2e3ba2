import type { Context, WriteCall } from '../../../generated/joplin/handlers.js';
import { mentionedIds } from './links.js';
import { readNote } from './notes.js';
import type { Scope } from './scope.js';
import { notesTagged } from './tags.js';
import { notesUsing } from './usage.js';

/** Refuses a write that would reach beyond JOPLIN_NOTEBOOKS. */
export async function confineWrite(call: WriteCall, scope: Scope, context: Context): Promise<void> {
  const needNote = async (id: string): Promise<void> => {
    if (!(await scope.hasNote(id))) throw scope.notFound('Note');
  };
  const needParent = (id: string | undefined): void => {
    if (!id)
      throw context.refuse('The top level is outside JOPLIN_NOTEBOOKS. Give a parent_id from folders_tree.');
    if (!scope.has(id)) throw scope.notFound('Notebook');
  };
  const needMovable = (id: string): void => {
    if (!scope.has(id)) throw scope.notFound('Notebook');
    if (scope.dependsOn(id)) {
      throw context.refuse(
        'JOPLIN_NOTEBOOKS names this notebook. Rename, move or delete it in Joplin itself.',
      );
    }
  };
  const needOwnAttachment = async (id: string): Promise<void> => {
    if ((await notesUsing(context, id)).every((note) => scope.holds(note))) return;
    throw context.refuse(
      'Notes outside JOPLIN_NOTEBOOKS link to this attachment too. Use notes_detach_resource instead.',
    );
  };

  switch (call.operation) {
    case 'createNote':
    case 'createFolder':
      return needParent(call.request.body.parent_id);
    case 'updateNote': {
      const { path, body } = call.request;
      await needNote(path.id);
      if (body.parent_id !== undefined) needParent(body.parent_id);
      if (body.body !== undefined) await checkNewLinks(path.id, body.body, scope, context);
      return;
    }
    case 'deleteNote':
      return needNote(call.request.path.id);
    case 'tagNote':
      return needNote(call.request.body.id);
    case 'untagNote':
      return needNote(call.request.path.noteId);
    case 'updateFolder':
      needMovable(call.request.path.id);
      if (call.request.body.parent_id !== undefined) needParent(call.request.body.parent_id);
      return;
    case 'deleteFolder':
      return needMovable(call.request.path.id);
    case 'updateTag':
    case 'deleteTag':
      if ((await notesTagged(context, call.request.path.id)).every((note) => scope.holds(note))) return;
      throw context.refuse(
        'Notes outside JOPLIN_NOTEBOOKS have this tag too. Take it off the notes here with notes_bulk_update.',
      );
    case 'createResource': {
      const { id } = call.request.body.props;
      return id === undefined ? undefined : needOwnAttachment(id);
    }
    case 'updateResource':
      return needOwnAttachment(call.request.path.id);
    case 'deleteResource':
      await needOwnAttachment(call.request.path.id);
      if (!(await scope.mayBeUsedOutside(call.request.path.id))) return;
      throw context.refuse(
        'Notes outside JOPLIN_NOTEBOOKS are still encrypted, and may use this attachment. Enter the master password in Joplin, then try again.',
      );
    case 'createTag':
      return;
    default:
      throw context.refuse('This change is not possible while JOPLIN_NOTEBOOKS is set.');
  }
}

/** A link is what makes an attachment readable, so writing one must not pull it in from outside. */
async function checkNewLinks(noteId: string, body: string, scope: Scope, context: Context): Promise<void> {
  const before = new Set(mentionedIds((await readNote(context, noteId)).body));
  for (const id of new Set(mentionedIds(body))) {
    if (before.has(id) || !(await context.orMissing(context.read.getResource({ path: { id } })))) continue;
    if (!(await scope.hasAttachment(id))) {
      throw context.refuse(`The text links to ${id}, which is outside JOPLIN_NOTEBOOKS. Remove that link.`);
    }
  }
}
