import type { Context, Hooks } from '../../generated/joplin/handlers.js';
import type { Requests, Resource } from '../../generated/joplin/types.js';
import { extensionOf, UNKNOWN_TYPE } from './lib/attachments.js';
import { onlyColumns } from './lib/records.js';
import { hasEncryptedNotes, lockedUsers, UNSEARCHED } from './lib/usage.js';

/** What an upload drops. */
const DETAILS = 'filename,mime,user_created_time,user_data,ocr_text,ocr_details,ocr_status';
const UNKNOWN_SIZE = -1;

export const hooks: Hooks<Resource>['deleteResource'] = {
  // A script that looks for unused attachments cannot see these uses, and a long question shows few counts.
  async warn(context) {
    const { id } = context.request.path;
    if ((await lockedUsers(context, id)).length > 0) return `A locked note uses the attachment ${id}.`;
    return (await hasEncryptedNotes(context)) ? UNSEARCHED : undefined;
  },

  cannotUndo: async (context) =>
    (await detailsOf(context, context.request.path.id)).encryption_blob_encrypted
      ? 'The attachment is still encrypted, so no copy can be kept.'
      : undefined,

  saveBefore: (context) => detailsOf(context, context.request.path.id),

  async revert(context) {
    const { before, path, write } = context;
    const body = onlyColumns(before, DETAILS);
    const present = await context.orMissing(detailsOf(context, path.id));
    if (present?.user_created_time === before.user_created_time) return [];
    // An earlier undo got as far as the upload.
    if (present && present.title === before.title && [present.size, UNKNOWN_SIZE].includes(before.size))
      return [write.updateResource({ path, body })];
    if (present) throw context.refuse('Another attachment has its id now, so it was left alone.');
    return (await context.declared()).flatMap(({ request }) => {
      const { data, props } = request.body as Requests['createResource']['body'];
      const upload = write.createResource(
        { body: { props, data: { ...data, filename: uploadNameOf(before) } } },
        { repeatable: true },
      );
      return [upload, write.updateResource({ path: { id: upload.ref('id') }, body })];
    });
  },
};

function detailsOf({ read }: Context, id: string): Promise<Resource> {
  const fields = `${DETAILS},title,size,file_extension,encryption_blob_encrypted`;
  return read.getResource({ path: { id }, query: { fields } });
}

function uploadNameOf({ file_extension, mime = UNKNOWN_TYPE }: Resource): string {
  if (!file_extension && mime === UNKNOWN_TYPE) return 'upload';
  return `upload.${file_extension || extensionOf('', mime)}`;
}
