import type { Context, WriteCall } from '../../../generated/joplin/handlers.js';
import type { Folder, Note } from '../../../generated/joplin/types.js';
import { fitsOf } from './entries.js';
import { placeOf } from './places.js';
import { IN_READ_ONLY_NOTEBOOK, INTO_READ_ONLY_NOTEBOOK, type Protection } from './read-only.js';
import { notesTagged } from './tags.js';
import { encryptedSince, notesUsing } from './usage.js';

/** Refuses a write that would change anything under JOPLIN_READ_ONLY_NOTEBOOKS. */
export async function protectReadOnly(
  call: WriteCall,
  protection: Protection,
  context: Context,
): Promise<void> {
  const { ids, roots, notebooks } = protection;
  const isProtected = ({ parent_id = '' }: Note): boolean => ids.has(parent_id);
  const needNote = async (id: string): Promise<void> => {
    if (ids.has((await placeOf(context, id)) ?? '')) throw context.refuse(IN_READ_ONLY_NOTEBOOK);
  };
  const needParent = (id = ''): void => {
    if (ids.has(id)) throw context.refuse(INTO_READ_ONLY_NOTEBOOK);
  };
  const needNotebook = (id: string): void => {
    if (ids.has(id)) throw context.refuse('A notebook under JOPLIN_READ_ONLY_NOTEBOOKS cannot be changed.');
    if (!roots.some((root) => notebooks.withAncestors(root).some((above) => above.id === id))) return;
    throw context.refuse(
      'This notebook holds one that JOPLIN_READ_ONLY_NOTEBOOKS names. Rename, move or delete it in Joplin itself.',
    );
  };
  const needAttachment = async (id: string): Promise<void> => {
    if (!(await notesUsing(context, id)).some(isProtected)) return;
    throw context.refuse(
      'Notes under JOPLIN_READ_ONLY_NOTEBOOKS link to this attachment. Unlink it from the other notes with notes_detach_resource.',
    );
  };

  switch (call.operation) {
    case 'createNote':
      // Joplin would choose the newest notebook, whichever that is.
      if (!call.request.body.parent_id) throw context.refuse('Give a parent_id from folders_tree.');
      return needParent(call.request.body.parent_id);
    case 'updateNote':
      await needNote(call.request.path.id);
      return needParent(call.request.body.parent_id);
    case 'deleteNote':
      return needNote(call.request.path.id);
    case 'tagNote':
      return needNote(call.request.body.id);
    case 'untagNote':
      return needNote(call.request.path.noteId);
    case 'createFolder':
      needParent(call.request.body.parent_id);
      return refuseRival('(new)', call.request.body, protection, context);
    case 'updateFolder':
      needNotebook(call.request.path.id);
      needParent(call.request.body.parent_id);
      return refuseRival(call.request.path.id, call.request.body, protection, context);
    case 'deleteFolder':
      return needNotebook(call.request.path.id);
    case 'updateTag':
    case 'deleteTag':
      if (!(await notesTagged(context, call.request.path.id)).some(isProtected)) return;
      throw context.refuse(
        'Notes under JOPLIN_READ_ONLY_NOTEBOOKS have this tag. Take it off the other notes with notes_bulk_update.',
      );
    case 'createResource': {
      const { id } = call.request.body.props;
      return id === undefined ? undefined : needAttachment(id);
    }
    case 'updateResource':
      return needAttachment(call.request.path.id);
    case 'deleteResource':
      await needAttachment(call.request.path.id);
      for await (const note of encryptedSince(context, call.request.path.id)) {
        if (!isProtected(note)) continue;
        throw context.refuse(
          'Notes under JOPLIN_READ_ONLY_NOTEBOOKS are still encrypted, and may use this attachment. Enter the master password in Joplin, then try again.',
        );
      }
      return;
    case 'createTag':
      return;
    default:
      throw context.refuse('This change is not possible while JOPLIN_READ_ONLY_NOTEBOOKS is set.');
  }
}

/** A second notebook at an entry's path would stop every write, or by a closer spelling take the protection over. */
function refuseRival(id: string, changes: Folder, { notebooks, roots }: Protection, context: Context): void {
  const was = notebooks.get(id);
  const { title = was?.title ?? '', parent_id = was?.parent_id ?? '' } = changes;
  const changed = { id, title, parent_id, deleted_time: changes.deleted_time ?? was?.deleted_time };
  const fits = fitsOf(context, 'readOnlyNotebooks', [
    ...notebooks.all.filter((other) => other !== was),
    changed,
  ]);
  if (fits.every((found, index) => found.length === 1 && found[0] === roots[index])) return;
  throw context.refuse(
    'Another notebook would then fit a path in JOPLIN_READ_ONLY_NOTEBOOKS. Choose another title or parent.',
  );
}
