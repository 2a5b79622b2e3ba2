import type { Handlers } from '../../generated/linkding/handlers.js';
import { unstoredDates } from './lib/date-added.js';
import { duplicateWarnings, savedUrls } from './lib/saved-urls.js';
import { withTags } from './lib/tag-names.js';
import { withAutoTags } from './lib/tags.js';

/** Linkding's create wipes a bookmark whose URL is saved again, so that case becomes an edit. */
export const handler: Handlers['linkding_create_bookmark'] = async (_args, context) => {
  const { request, write } = context;
  const { url, tag_names = [], ...fields } = request.body;
  const { at, like } = await savedUrls(context, [url]);
  const twins = at(url);
  const saved = twins.find((twin) => twin.url === url) ?? twins[0];
  if (!saved) {
    const create = write.createBookmark(request);
    return {
      writes: [create],
      warnings: duplicateWarnings([url], like),
      result: (done) => ({
        ...withAutoTags(done.replyOf(create), tag_names),
        already_existed: false,
        ...unstoredDates([[done.replyOf(create), fields.date_added]]),
      }),
    };
  }

  const tags = withTags(saved.tag_names, tag_names);
  const body = { ...fields, ...(tags.length > saved.tag_names.length && { tag_names: tags }) };
  const edit = write.updateBookmark({ path: { id: saved.id }, body }, { seen: saved });
  const hasChanges = Object.keys(body).length > 0;
  const where = (fields.is_archived ?? saved.is_archived) ? ', in the archive' : '';
  const outcome = hasChanges ? 'Only the fields given change, and tags are added.' : 'It stays as it is.';
  return {
    writes: hasChanges ? [edit] : [],
    warnings: [`This URL is already saved as bookmark ${saved.id}${where}. ${outcome}`],
    result: (done) => ({
      ...withAutoTags(hasChanges ? done.replyOf(edit) : saved, tags),
      already_existed: true,
      ...(hasChanges && unstoredDates([[done.replyOf(edit), fields.date_added]])),
    }),
  };
};
