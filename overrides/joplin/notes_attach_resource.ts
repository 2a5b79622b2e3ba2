import type { Handlers } from '../../generated/joplin/handlers.js';
import { nameOf } from './lib/attachments.js';
import { linkTo } from './lib/links.js';
import { appended, editPlan, isHtml, readNote } from './lib/notes.js';

export const handler: Handlers['notes_attach_resource'] = async (args, context) => {
  const note = await readNote(context, args.note_id);
  const resource = await context.read.getResource({ path: { id: args.resource_id } });
  const label = args.alt_text?.trim() || resource.title || nameOf(resource);
  const link = linkTo(args.resource_id, label, { embed: args.embed, isHtml: isHtml(note) });
  return editPlan(context.write, note, { body: appended(note.body, link) }, {});
};
