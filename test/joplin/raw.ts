import { randomBytes } from 'node:crypto';

export interface Target {
  url: string;
  token: string;
}

export const MISSING_ID = 'f'.repeat(32);
/** The ids of two shares that a synced Joplin has been invited to. */
export const SHARES = { readOnly: 'read-only-share', writable: 'writable-share' };
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

/** A single search word that no other test uses. */
export const unique = (stem: string) => `${stem}${randomBytes(4).toString('hex')}`;

/** Joplin's own API, for seeding and for looking at what it stored without going through the server under test. */
export function rawApi(target: Target) {
  const address = (path: string) =>
    `${target.url}${path}${path.includes('?') ? '&' : '?'}token=${target.token}`;

  async function send(method: string, path: string, body?: object) {
    const content =
      body instanceof FormData
        ? body
        : JSON.stringify(body)?.replace(
            /[\u0080-\uffff]/g,
            (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
          );
    const reply = await fetch(address(path), { method, body: content, headers: { connection: 'close' } });
    const text = await reply.text();
    if (reply.status === 404 && method === 'GET') return undefined;
    if (!reply.ok) throw new Error(`${method} ${path}: ${text.slice(0, 200)}`);
    return text === '' ? null : JSON.parse(text);
  }

  async function list(path: string, fields = 'id,title') {
    const items = [];
    for (let page = 1; ; page++) {
      const reply = await send(
        'GET',
        `${path}${path.includes('?') ? '&' : '?'}fields=${fields}&order_by=id&page=${page}`,
      );
      items.push(...reply.items);
      if (!reply.has_more) return items;
    }
  }

  const create = async (path: string, body: object): Promise<string> => (await send('POST', path, body)).id;

  return {
    send,
    list,
    /** Undefined when the record does not exist. */
    get: (table: string, id: string) => send('GET', `/${table}/${id}?fields=*`),
    body: async (id: string): Promise<string> => (await send('GET', `/notes/${id}?fields=body`)).body,
    tagsOf: async (id: string) => (await list(`/notes/${id}/tags`)).map(({ title }) => title).sort(),
    bytes: async (id: string) =>
      Buffer.from(await (await fetch(address(`/resources/${id}/file`))).arrayBuffer()),
    addFolder: (title = unique('book'), parent_id = '') => create('/folders', { title, parent_id }),
    addNote: (parent_id: string, values: object = {}) =>
      create('/notes', { title: 'A note', parent_id, ...values }),
    async addTag(title = unique('tag'), ...noteIds: string[]) {
      const tagId = await create('/tags', { title });
      for (const id of noteIds) await send('POST', `/tags/${tagId}/notes`, { id });
      return tagId;
    },
    addFile(name = 'file.txt', content: string | Buffer = 'some text') {
      const form = new FormData();
      form.set('data', new Blob([content]), name);
      form.set('props', JSON.stringify({ title: name }));
      return create('/resources', form);
    },
  };
}

export type RawApi = ReturnType<typeof rawApi>;
