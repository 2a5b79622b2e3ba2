// An API that is none of the three: tickets and labels inside projects, and folders of documents. No handler is written for it.
import { text } from 'node:stream/consumers';
import { body, INTEGER, listOf, object, parameter, ref, replies, specOf, TEXT } from '../any-spec/support.js';
import { listen } from '../support/loopback.js';

const FLAG = { type: 'boolean' };
const project = parameter('path', 'project');
const id = (name = 'id') => parameter('path', name, INTEGER);
const taking = (...parameters) => ({ parameters });
const ticketFields = { title: TEXT, state: TEXT, public: FLAG, topics: listOf(TEXT), body: TEXT };
const folderFields = { name: TEXT, parent: { ...INTEGER, nullable: true } };
const schemas = {
  Ticket: object({ number: INTEGER, ...ticketFields }),
  Label: object({ id: INTEGER, name: TEXT }),
  Folder: object({ id: INTEGER, ...folderFields, trashed: FLAG }),
  Document: object({ id: INTEGER, folder: INTEGER, slug: TEXT }),
};
const [one, many] = [(name) => replies(ref(name)), (name) => replies(listOf(ref(name)))];

export const spec = specOf(
  {
    'GET /p/{project}/tickets listTickets': {
      ...taking(project, parameter('query', 'state')),
      ...many('Ticket'),
    },
    'GET /p/{project}/tickets/{number} getTicket': { ...taking(project, id('number')), ...one('Ticket') },
    'PATCH /p/{project}/tickets/{number} editTicket': {
      ...taking(project, id('number')),
      ...body(object(ticketFields)),
      ...one('Ticket'),
    },
    'DELETE /p/{project}/tickets/{number} deleteTicket': taking(project, id('number')),
    'GET /p/{project}/tickets/{number}/labels ticketLabels': {
      ...taking(project, id('number')),
      ...many('Label'),
    },
    'POST /p/{project}/tickets/{number}/labels addLabels': {
      ...taking(project, id('number')),
      ...body(object({ labels: listOf(INTEGER) })),
    },
    'DELETE /p/{project}/tickets/{number}/labels/{id} removeLabel': taking(project, id('number'), id()),
    'GET /p/{project}/labels listLabels': { ...taking(project), ...many('Label') },
    'POST /p/{project}/labels createLabel': {
      ...taking(project),
      ...body(object({ name: TEXT })),
      ...one('Label'),
    },
    'GET /p/{project}/labels/{id} getLabel': { ...taking(project, id()), ...one('Label') },
    'DELETE /p/{project}/labels/{id} deleteLabel': taking(project, id()),
    'GET /folders listFolders': many('Folder'),
    'POST /folders createFolder': { ...body(object(folderFields)), ...one('Folder') },
    'GET /folders/{id} getFolder': { ...taking(id()), ...one('Folder') },
    'PATCH /folders/{id} editFolder': { ...taking(id()), ...body(object(folderFields)), ...one('Folder') },
    'DELETE /folders/{id} deleteFolder': taking(id()),
    'GET /documents listDocuments': { ...taking(parameter('query', 'folder', INTEGER)), ...many('Document') },
    'POST /documents createDocument': {
      ...body(object({ folder: INTEGER, slug: TEXT })),
      ...one('Document'),
    },
    'GET /manual getManual': replies(TEXT, 'text/html'),
  },
  { components: { schemas } },
);

export const records = {
  ticket: {
    get: 'getTicket',
    list: 'listTickets',
    update: 'editTicket',
    delete: 'deleteTicket',
    id: 'number',
    name: 'title',
    members: { labels: { record: 'label', list: 'ticketLabels', add: 'addLabels', remove: 'removeLabel' } },
  },
  label: {
    get: 'getLabel',
    list: 'listLabels',
    create: 'createLabel',
    delete: 'deleteLabel',
    name: { field: 'name', match: 'caseless' },
    unique: { by: 'name', existing: 'return' },
  },
  folder: {
    get: 'getFolder',
    list: 'listFolders',
    create: 'createFolder',
    update: 'editFolder',
    delete: 'deleteFolder',
    name: { field: 'name', match: 'caseless' },
    parent: 'parent',
    trash: 'trashed',
    dependents: { documents: { list: 'listDocuments', with: { 'query.folder': 'current.id' } } },
  },
  document: {
    list: 'listDocuments',
    create: 'createDocument',
    name: 'slug',
    unique: { by: 'slug', existing: 'refuse' },
  },
};

const folder = (to) => ({ to, resolve: 'folder' });
export const overrides = {
  'server.yaml': { unlisted: 'tool', undo: { none: 'It is for good.' }, records },
  'getTicket.yaml': { tools: { get_ticket: { text: { field: 'result.body', format: 'markdown' } } } },
  'getManual.yaml': { tools: { get_manual: { text: true } } },
  'editTicket.yaml': {
    confirm: { when: { changes: 'public', to: true }, message: 'Publish ticket {path.number}?' },
    tools: {
      edit_ticket: null,
      edit_tickets: {
        input: {
          project: 'path.project',
          numbers: 'ids',
          in_state: 'filter.query.state',
          state: 'body.state',
          public: 'body.public',
          add_topics: 'add.topics',
          remove_topics: 'remove.topics',
          add_labels: 'add.labels',
          remove_labels: 'remove.labels',
        },
        bulk: { list: 'listTickets' },
      },
      close_open_tickets: {
        says: 'Close {records}',
        input: { project: 'path.project' },
        fixed: { 'filter.query.state': 'open', 'body.state': 'closed' },
        bulk: { list: 'listTickets' },
      },
    },
  },
  'addLabels.yaml': {
    tools: {
      add_labels: {
        input: {
          project: 'path.project',
          number: 'path.number',
          labels: { to: 'body.labels', resolve: 'label' },
        },
      },
    },
  },
  'editFolder.yaml': {
    tools: { edit_folder: { input: { folder: folder('path.id'), into: folder('body.parent') } } },
  },
  'deleteFolder.yaml': {
    tools: { delete_folder: null, delete_folders: { input: { ids: 'ids' }, bulk: true } },
  },
};

function fresh() {
  const ticket = (number, state, topics = []) => ({
    number,
    title: `Ticket ${number}`,
    state,
    public: false,
    topics,
    body: '',
    labels: [],
  });
  const named = (entries) => entries.map(([own, name, parent]) => ({ id: own, name, parent }));
  return {
    p: {
      web: {
        tickets: [ticket(1, 'open', ['ui']), ticket(2, 'open'), ticket(3, 'closed', ['ui'])],
        labels: named([
          [1, 'Bug'],
          [2, '1'],
        ]),
      },
      api: { tickets: [ticket(1, 'open')], labels: named([[7, 'Bug']]) },
    },
    folders: named([
      [1, 'Work', null],
      [2, 'Plans', 1],
      [3, 'Old', 2],
      [4, 'Home', null],
      [5, 'Plans', 4],
    ]),
    documents: [
      { id: 1, folder: 1, slug: 'budget' },
      { id: 2, folder: 3, slug: 'draft' },
    ],
  };
}

function answer(app, method, url, sent) {
  const steps = url.pathname.split('/').slice(1);
  const scope = steps[0] === 'p' ? app.state.p[steps.splice(0, 2)[1]] : app.state;
  const [table, key, below, member] = steps;
  const rows = scope?.[table];
  const row = rows?.find((one) => (app.picks?.(one) ?? String(one.number ?? one.id)) === key);
  if (!rows || (key && !row)) return [404, {}];
  if (below && method === 'GET') return [200, scope.labels.filter((label) => row.labels.includes(label.id))];
  if (below)
    row.labels = sent
      ? [...(app.oneLabel ? [] : row.labels), ...sent.labels]
      : row.labels.filter((own) => own !== Number(member));
  else if (method === 'PATCH') Object.assign(row, sent);
  else if (method === 'DELETE') rows.splice(rows.indexOf(row), 1);
  else if (method === 'POST') return [200, rows[rows.push({ id: 100 + app.writes.length, ...sent }) - 1]];
  if (row) return [200, { ...row, labels: undefined }];
  const matching = rows.filter((one) =>
    [...url.searchParams].every(([name, value]) => String(one[name]) === value),
  );
  // As many lists do, this one shows less of a record than its own read.
  return [200, matching.map(({ topics: _, labels: __, ...listed }) => listed)];
}

export async function trackerApp() {
  const app = {
    state: fresh(),
    writes: [],
    manual: '',
    reset: () =>
      Object.assign(app, { state: fresh(), writes: [], picks: undefined, heldBack: 0, oneLabel: false }),
  };
  const { url, close } = await listen(async (request, response) => {
    const sent = await text(request);
    if (request.method !== 'GET') app.writes.push(`${request.method} ${request.url} ${sent}`.trim());
    if (request.url === '/manual')
      return response.writeHead(200, { 'content-type': 'text/html' }).end(app.manual);
    const [status, reply] = answer(
      app,
      request.method,
      new URL(request.url, 'http://app'),
      sent ? JSON.parse(sent) : undefined,
    );
    const total = Array.isArray(reply) && { 'x-total-count': reply.length + app.heldBack };
    response.writeHead(status, { 'content-type': 'application/json', ...total }).end(JSON.stringify(reply));
  });
  return Object.assign(app, { url, close });
}
