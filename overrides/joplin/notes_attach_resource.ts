import type { Handlers } from '../../generated/joplin/handlers.js';
import { appendedToHtml } from '../../generated/runtime/policies/text/html-edits.js';
import { appended } from '../../generated/runtime/policies/text/joining.js';
import { nameOf } from './lib/attachments.js';
import { linkTo } from './lib/links.js';
import { editPlan, isHtml, readNote } from './lib/notes.js';

export const handler: Handlers['notes_attach_resource'] = async (args, context) => {
  const note = await readNote(context, args.note_id);
  const resource = await context.read.getResource({ path: { id: args.resource_id } });
  const label = args.alt_text?.trim() || resource.title || nameOf(resource);
  const link = linkTo(args.resource_id, label, { embed: args.embed, isHtml: isHtml(note) });
  const body = (isHtml(note) ? appendedToHtml : appended)(note.body, link);
  return editPlan(context.write, note, { body }, {});
};
