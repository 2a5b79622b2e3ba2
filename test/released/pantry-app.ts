import { buffer } from 'node:stream/consumers';
import { listen } from '../support/loopback.js';

export const TOKEN = 'token-for-tests';

const BLANK_ITEM = { quantity: 1, notes: '', url: '', shelf_id: 0, tags: [], revision: 1 };

/** The app of fixtures/0.1.0/spec.yaml. A function in `quirks`, under its route's name, answers in its place. */
export async function startPantry() {
  const tables = { items: new Map(), shelves: new Map(), labels: new Map(), photos: new Map() };
  const { items, shelves, labels, photos } = tables;
  const edited: number[] = [];
  const requests = [];
  const quirks = {};
  let lastId = 0;

  function add(kind, fields) {
    const record = { id: ++lastId, ...(kind === 'items' && BLANK_ITEM), ...fields };
    tables[kind].set(record.id, record);
    return record;
  }
  const ok = (data) => ({ status: 200, data });

  const routes = {
    'GET /account': () => ok({ name: 'Ada', pin: '4711' }),
    'GET /items': ({ query: { page = 1, limit = 20, shelf_id, descending } }) => {
      const found = [...items.values()].filter((item) => !shelf_id || item.shelf_id === Number(shelf_id));
      if (descending === '1') found.reverse();
      return ok({
        items: found.slice((page - 1) * limit, page * limit),
        has_more: found.length > page * limit,
      });
    },
    'POST /items': ({ body }) =>
      [...items.values()].some(({ name }) => name === body.name) ? { status: 409 } : ok(add('items', body)),
    // A PUT erases what it is not sent, so a merge that forgets a field shows.
    'PUT /items/{id}': ({ record: { id, revision }, body }) => {
      items.set(id, { id, ...BLANK_ITEM, ...body, revision: revision + 1 });
      edited.push(id);
      return ok(items.get(id));
    },
    'POST /search': ({ body }) => {
      const found = [...items.values()].filter(({ name }) => name.includes(body.text));
      return ok({ items: found.slice(0, 2), has_more: found.length > 2 });
    },
    'POST /moves': ({ body }) => {
      items.get(body.id).shelf_id = body.shelf_id;
      return ok({ id: body.id });
    },
    'GET /shelves': ({ query: { offset = 0, limit = 20, fields = 'id,name,room' } }) => {
      const page = [...shelves.values()].slice(offset).slice(0, limit);
      const narrowed = (shelf) => Object.fromEntries(fields.split(',').map((name) => [name, shelf[name]]));
      return ok({ results: page.map(narrowed), count: shelves.size });
    },
    'POST /shelves': ({ body }) => ok(add('shelves', body)),
    'GET /labels': ({ query: { cursor = 0 } }) => {
      const rest = [...labels.values()].filter(({ id }) => id >= cursor);
      return ok({ labels: rest.slice(0, 2), next: rest[2]?.id ?? null });
    },
    'POST /labels': ({ body }) => ok({ labels: body.names.map((name) => add('labels', { name })) }),
    'POST /photos': async ({ bytes, headers }) => {
      const form = await new Response(bytes, {
        headers: { 'content-type': headers['content-type'] },
      }).formData();
      const file = form.get('file') as File;
      const { id, name } = add('photos', { name: file.name, content: await file.text() });
      return ok({ id, name });
    },
    'GET /photos/{id}/file': ({ record }) => ({ status: 200, type: 'image/png', text: record.content }),
    'GET /events': ({ query: { since = edited.length } }) =>
      ok({ cursor: String(edited.length), item_ids: edited.slice(since) }),
  };
  for (const [kind, table] of Object.entries(tables)) {
    routes[`GET /${kind}/{id}`] = ({ record }) => ok(record);
    routes[`DELETE /${kind}/{id}`] = ({ record }) => {
      table.delete(record.id);
      return { status: 204 };
    };
  }

  async function answer(request) {
    const { method, headers } = request;
    const { pathname, searchParams } = new URL(request.url, server.url);
    const [, kind, id] = pathname.split('/');
    const route = `${method} ${pathname.replace(/\d+/, '{id}')}`;
    const bytes = await buffer(request);
    const body = headers['content-type']?.includes('json') ? JSON.parse(bytes.toString()) : undefined;
    const seen = { route, headers, bytes, body, query: Object.fromEntries(searchParams) };
    requests.push(seen);
    if (headers.authorization !== `Token ${TOKEN}`) return { status: 401 };
    const record = tables[kind]?.get(Number(id));
    if (!routes[route] || (id && !record)) return { status: 404 };
    return (quirks[route] ?? routes[route])({ ...seen, record });
  }

  const server = await listen(async (request, response) => {
    const {
      status,
      data,
      type = 'application/json',
      text = JSON.stringify({ data }),
    } = await answer(request);
    response.writeHead(status, { 'content-type': type }).end(status === 204 ? undefined : text);
  });
  return {
    ...server,
    items,
    shelves,
    labels,
    photos,
    add,
    quirks,
    sentTo: (route) => requests.filter((request) => request.route === route),
  };
}
