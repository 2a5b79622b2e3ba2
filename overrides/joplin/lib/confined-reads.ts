import type { Context, ReadCall } from '../../../generated/joplin/handlers.js';
import type { Folder, Note, Tag } from '../../../generated/joplin/types.js';
import { markedOnly } from './notes.js';
import { type FetchPage, filteredPage, type Page, type Position, positionOf, walk } from './paging.js';
import { isScan, onlyColumns, plusColumns, scan } from './records.js';
import type { Scope } from './scope.js';
import { idsLinkedFrom, lockedNotes } from './usage.js';

type Query = Partial<Position> & { fields?: string };

/**
 * Answers a read as if Joplin held only what JOPLIN_NOTEBOOKS allows. Undefined when the read can go ahead
 * as it is. Lists go through the context, which fetches each page once however often it is walked.
 */
export async function confineRead(call: ReadCall, scope: Scope, context: Context): Promise<unknown> {
  const { read } = context;
  const notes: Filter<Note> = { passes: (note) => scope.holds(note), needs: 'parent_id' };
  const notebooks: Filter<Folder> = {
    passes: (folder) => scope.has(folder.id),
    needs: 'id',
    show: (folder) =>
      folder.parent_id && !scope.has(folder.parent_id) ? { ...folder, parent_id: '' } : folder,
  };
  const tags: Filter<Tag> = { passes: ({ id = '' }) => isTagInUse(id, scope, context), needs: 'id' };

  switch (call.operation) {
    case 'getNote': {
      const { path, query: { fields = 'id,title' } = {} } = call.request;
      const note = await context.orMissing(
        call.send({ path, query: { fields: plusColumns(fields, 'parent_id') } }),
      );
      if (!note || !scope.holds(note)) throw scope.notFound('Note');
      return note;
    }
    case 'listNoteTags':
    case 'listNoteResources':
      if (!(await scope.hasNote(call.request.path.id))) throw scope.notFound('Note');
      return undefined;
    case 'getFolder':
    case 'listFolderNotes':
      if (!scope.has(call.request.path.id)) throw scope.notFound('Notebook');
      return call.operation === 'getFolder' ? notebooks.show?.(await call.send()) : undefined;
    case 'getResource':
    case 'downloadResource': {
      const { id } = call.request.path;
      const exists = await context.orMissing(read.getResource({ path: { id } }));
      if (!exists || !(await scope.hasAttachment(id))) throw scope.notFound('Attachment');
      return undefined;
    }
    case 'listNotes':
      return narrowed(call.request.query, notes, async (query) =>
        markedOnly(await read.listNotes({ query }), query.order_by),
      );
    case 'listResourceNotes':
      return narrowed(call.request.query, notes, (query) =>
        read.listResourceNotes({ ...call.request, query }),
      );
    case 'listTagNotes':
      return narrowed(call.request.query, notes, (query) => read.listTagNotes({ ...call.request, query }));
    case 'listFolders':
      return narrowed(call.request.query, notebooks, (query) => read.listFolders({ query }));
    case 'listResources': {
      const linked = await linkedAttachments(scope, context);
      const filter: Filter<{ id?: string }> = { passes: ({ id = '' }) => linked.has(id), needs: 'id' };
      return narrowed(call.request.query, filter, (query) => read.listResources({ query }));
    }
    // Titles are unique across all notebooks, so a lookup by title or id must see every tag. Only lists are narrowed.
    case 'getTag':
      return undefined;
    case 'listTags':
      if (isScan(call.request.query)) return undefined;
      return narrowed(call.request.query, tags, (query) => read.listTags({ query }));
    case 'search': {
      const asked = call.request.query;
      if (asked.type === 'resource') break;
      const filter = { note: notes, folder: notebooks, tag: tags }[asked.type ?? 'note'];
      return narrowed(asked, filter, (query) => read.search({ query: { ...asked, ...query } }));
    }
    case 'listEvents': {
      const reply = await call.send();
      const inside = await context.map(reply.items, (event) => scope.hasNote(event.item_id));
      return { ...reply, items: reply.items.filter((_, index) => inside[index]) };
    }
  }
  throw context.refuse('This cannot be read while JOPLIN_NOTEBOOKS is set.');
}

interface Filter<Row> {
  passes: (row: Row) => boolean | Promise<boolean>;
  /** The column that `passes` looks at. */
  needs: string;
  show?: (row: Row) => Row;
}

async function narrowed<Row extends object, Asked extends Query>(
  asked: Asked | undefined,
  { passes, needs, show = (row) => row }: Filter<Row>,
  list: (query: Partial<Asked> & Query) => Promise<Page<Row>>,
): Promise<Page<Partial<Row>>> {
  const fields = asked?.fields ?? 'id,title';
  const rest: Partial<Asked> = asked ?? {};
  const fetchPage: FetchPage<Row> = (position) =>
    list({ ...rest, ...position, fields: plusColumns(fields, needs) });
  const page = await filteredPage(walk(fetchPage), positionOf(asked), passes);
  return { ...page, items: page.items.map((row) => onlyColumns(show(row), fields)) };
}

async function isTagInUse(id: string, scope: Scope, { read }: Context): Promise<boolean> {
  const query = { fields: 'id,parent_id', order_by: 'id' } as const;
  for await (const note of walk((position) =>
    read.listTagNotes({ path: { id }, query: { ...query, ...position } }),
  )) {
    if (scope.holds(note)) return true;
  }
  return false;
}

async function linkedAttachments(scope: Scope, context: Context): Promise<Set<string>> {
  const notes = await context.map(scope.notebooks, ({ id }) =>
    scan(context, ['id', 'body'], (query) => context.all.listFolderNotes({ path: { id }, query })),
  );
  const locked = ((await lockedNotes(context)) ?? []).filter((note) => scope.holds(note));
  return new Set([...notes.flat(), ...locked].flatMap(idsLinkedFrom));
}
