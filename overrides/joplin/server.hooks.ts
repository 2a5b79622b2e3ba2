import type { Context, ReadCall, ServerHooks } from '../../generated/joplin/handlers.js';
import { base64Of, download } from './lib/attachments.js';
import { confineRead } from './lib/confined-reads.js';
import { confineWrite } from './lib/confined-writes.js';
import { linksLeftSentence } from './lib/links-left.js';
import { notebookTree, resolveNotebook } from './lib/notebooks.js';
import { notesIn, readNote, textOf } from './lib/notes.js';
import { positionOf } from './lib/paging.js';
import { rememberPlaces } from './lib/places.js';
import { protectionOf, withReadOnlyMarks } from './lib/read-only.js';
import { protectReadOnly } from './lib/read-only-writes.js';
import { isScan } from './lib/records.js';
import { Scope } from './lib/scope.js';
import { notesTagged } from './lib/tags.js';
import { notesUsing } from './lib/usage.js';
import { appVersion } from './lib/version.js';

const NOTE_EVENT = 1;

export const hooks: ServerHooks = {
  resolvers: {
    note: (id, context) =>
      checkedId(id, context, 'note_id takes an id, not a title. Get it from search or notes_list.'),
    resource: (id, context) =>
      checkedId(
        id,
        context,
        'resource_id takes an id, not a name. Get it from resources_list or notes_list_resources.',
      ),
    notebook: resolveNotebook,
    notebookOrTop: (reference, context) =>
      /^\s*\/?\s*$/.test(reference) ? '' : resolveNotebook(reference, context),
  },

  dependents: {
    notebook: { notes: ({ id }, context) => notesIn(context, id) },
    tag: { notes: ({ id }, context) => notesTagged(context, id) },
    attachment: { notes: ({ id }, context) => notesUsing(context, id) },
  },

  // A look-up by title sees every tag, even in a confined server.
  suggests: {
    tag: async ({ id }, { settings, read }) =>
      settings.notebooks === undefined ||
      (await read.listTagNotes({ path: { id }, query: { fields: 'id', limit: 1 } })).items.length > 0,
  },

  async aroundRead(call, context) {
    const scope = await Scope.of(context);
    const reply = (scope && (await confineRead(call, scope, context))) ?? (await sendExactly(call));
    rememberPlaces(call, reply, context);
    return withReadOnlyMarks(call, reply, context);
  },

  async beforeWrite(call, context) {
    const scope = await Scope.of(context);
    if (scope) await confineWrite(call, scope, context);
    // Second, since its refusals tell that a record exists.
    const protection = await protectionOf(context);
    if (protection) await protectReadOnly(call, protection, context);
  },

  question: linksLeftSentence,

  resources: {
    async note({ note_id }, context) {
      const note = await readNote(context, idIn(note_id, context));
      return { mimeType: 'text/markdown', text: `# ${note.title}\n\n${textOf(note)}` };
    },
    async folders({ root_id }, context) {
      const root = root_id ? await resolveNotebook(root_id, context) : undefined;
      return { mimeType: 'application/json', text: JSON.stringify(await notebookTree(context, root)) };
    },
    async attachment({ resource_id }, context) {
      const file = await download(context, idIn(resource_id, context));
      return { mimeType: file.contentType, blob: base64Of(file) };
    },
  },

  version: appVersion,

  async feed(since, { read }) {
    const uris: string[] = [];
    for (let cursor = since; ; ) {
      const batch = await read.listEvents({ query: { cursor } });
      const events = batch.items.filter((event) => event.item_type === NOTE_EVENT);
      uris.push(...events.map((event) => `joplin-note://${event.item_id}`));
      if (!batch.has_more || batch.cursor === cursor) return { cursor: batch.cursor, uris };
      cursor = batch.cursor;
    }
  },
};

function checkedId(value: string | undefined, { refuse }: Context, advice: string): string {
  if (value !== undefined && /^[0-9a-f]{32}$/.test(value)) return value;
  throw refuse(`${advice} An id is 32 lowercase hexadecimal digits.`);
}

function idIn(variable: string | undefined, context: Context): string {
  return checkedId(variable, context, 'The URI must end in an id.');
}

/** Joplin promises more after an exactly full last page, so the row that would follow is looked up. */
async function sendExactly(call: ReadCall): Promise<unknown> {
  const reply = await call.send();
  if (call.operation === 'listEvents' || !('has_more' in reply) || !reply.has_more) return reply;
  const list = call as Extract<ReadCall, { operation: 'listNotes' }>;
  const { query } = list.request;
  if (isScan(query)) return reply;
  const { page, limit } = positionOf(query);
  const next = await list.send({ ...list.request, query: { ...query, page: page * limit + 1, limit: 1 } });
  return { ...reply, has_more: next.items.length > 0 };
}
