import { randomBytes } from 'node:crypto';
import { vi } from 'vitest';

export interface Account {
  url: string;
  token: string;
}

export type App = Awaited<ReturnType<typeof openApp>>;

const PATIENTLY = { timeout: 90_000, interval: 200 };
export const namesOf = (records) => records.map(({ name }) => name).sort();
export const idsOf = (records) => records.map(({ id }) => id);

const letters = (count: number) => String.fromCharCode(...randomBytes(count).map((byte) => 97 + (byte % 26)));

/**
 * Linkwarden's own API, for seeding and for seeing what it stored. Every collection, tag, feed and URL of a
 * test carries `mark`, which is how `close` removes them and nothing else.
 */
export async function openApp({ url: instance, token }: Account, site: string) {
  const mark = `tc${letters(6)}`;

  async function send(method: string, path: string, body?: object) {
    const isForm = body instanceof FormData;
    // Before 2.14, the import crashes on a body that is declared as JSON.
    const type = path === '/migration' ? 'text/plain' : 'application/json';
    const response = await fetch(`${instance.replace(/(\/api\/v1)?\/*$/, '')}/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${token}`, ...(body && !isForm && { 'content-type': type }) },
      body: isForm ? body : body && JSON.stringify(body),
    });
    const isJson = response.headers.get('content-type')?.includes('json');
    const reply = isJson ? await response.json() : { response: await response.text() };
    return { status: response.status, value: 'response' in reply ? reply.response : (reply.data ?? reply) };
  }

  async function json(method: string, path: string, body?: object) {
    const { status, value } = await send(method, path, body);
    if (status !== 200) throw new Error(`${method} ${path} gave ${status}: ${value}`);
    return value;
  }

  async function all(path: string, list: string, query: object) {
    const items = [];
    for (let cursor = 0; cursor !== null; ) {
      const page = await json('GET', `${path}?${new URLSearchParams({ ...query, sort: 1, cursor })}`);
      items.push(...page[list]);
      cursor = page.nextCursor;
    }
    return items;
  }

  const me = await json('GET', '/users/me');
  const marked = async (path: string) => (await json('GET', path)).filter(({ name }) => name.includes(mark));
  /** A word that no other test uses, and that Meilisearch cannot take for a typo of another. */
  const word = () => `${letters(8)}${mark}`;
  const url = (page = 'page') => `${site}/${page}?id=${word()}`;
  const addCollection = (fields = {}) => json('POST', '/collections', { name: word(), ...fields });
  const home = await addCollection();
  const link = (id: number) => json('GET', `/links/${id}`);
  const linksIn = ({ id } = home) => all('/search', 'links', { collectionId: id });
  const version: string = (await json('GET', '/config')).INSTANCE_VERSION.replace(/^v/, '');
  const isOld = version.startsWith('2.13.');
  const tags = async () =>
    isOld ? (await marked('/tags')).sort((a, b) => a.id - b.id) : all('/tags', 'tags', { search: mark });
  /** Without a URL unless one is given, which spares the app a fetch. `tags` are names. */
  const addLink = ({ tags = [], collection = home, ...fields } = {}) =>
    json('POST', '/links', {
      ...{ name: word(), ...fields },
      ...{ collection: { id: collection.id }, tags: tags.map((name) => ({ name })) },
    });
  const putLink = async (id: number, fields: object) =>
    json('PUT', `/links/${id}`, { ...(await link(id)), pinnedBy: undefined, ...fields });
  const putCollection = async (id: number, fields: object) =>
    json('PUT', `/collections/${id}`, { ...(await json('GET', `/collections/${id}`)), ...fields });
  const hasMeilisearch = Array.isArray(await json('GET', `/search?searchQueryString=${word()}`));

  return {
    ...{ mark, me, home, version, isOld, hasMeilisearch, word, url, send, json },
    ...{ addCollection, addLink, putLink, putCollection, link, linksIn, tags },
    async addLinks(count: number, fields: (index: number) => object = () => ({})) {
      const links = [];
      for (let index = 0; index < count; index++) links.push(await addLink(fields(index)));
      return links;
    },
    /** Links in a new collection, as the app's import makes them. A `createdAt` becomes their `importDate`. */
    async importLinks(links: object[]) {
      const name = word();
      const filled = links.map((link) => ({ name: word(), tags: [], createdAt: new Date(), ...link }));
      await json('POST', '/migration', {
        format: 0,
        data: JSON.stringify({ collections: [{ name, links: filled }], pinnedLinks: [] }),
      });
      const collection = (await marked('/collections')).find((each) => each.name === name);
      // The app reports success even when an import stops half way.
      if (collection._count.links !== links.length) throw new Error('The import is incomplete');
      return { collection, links: await linksIn(collection) };
    },
    addTag: async (settings = {}) =>
      (await json('POST', '/tags', { tags: [{ label: word(), ...settings }] }))[0],
    tag: async (name: string) => (await tags()).find((tag) => tag.name === name),
    tagsOf: async (id: number) => namesOf((await link(id)).tags),
    collection: (id: number) => json('GET', `/collections/${id}`),
    collections: () => marked('/collections'),
    feeds: () => marked('/rss'),
    upload(id: number, type: string, bytes: Uint8Array) {
      const form = new FormData();
      form.set('file', new Blob([bytes], { type }), 'upload');
      return json(
        'POST',
        `/archives/${id}?format=${['image/png', 'image/jpeg', 'application/pdf'].indexOf(type)}`,
        form,
      );
    },
    hasLink: async (id: number) => (await send('GET', `/links/${id}`)).status === 200,
    pin: (id: number) => putLink(id, { pinnedBy: [{ id: me.id }] }),
    highlight: (linkId: number, text: string) =>
      json('POST', '/highlights', { linkId, text, color: 'yellow', startOffset: 0, endOffset: text.length }),
    share: (id: number, member: { id: number }, may: boolean) =>
      putCollection(id, { members: [{ userId: member.id, canCreate: may, canUpdate: may, canDelete: may }] }),
    preserved: (id: number) => vi.waitUntil(async () => (await link(id)).lastPreserved, PATIENTLY),
    async indexed() {
      if (!hasMeilisearch) return;
      await vi.waitUntil(async () => !(await json('GET', '/users/me')).hasUnIndexedLinks, PATIENTLY);
    },
    async close() {
      const collections = await json('GET', '/collections');
      for (const collection of collections.filter(({ ownerId }) => ownerId === me.id)) {
        if (collection.name.includes(mark)) await send('DELETE', `/collections/${collection.id}`);
        if (collection.name !== 'Unorganized') continue;
        for (const { id, url } of await linksIn(collection))
          if (url?.includes(mark)) await json('DELETE', `/links/${id}`);
      }
      const tagIds = idsOf(await tags());
      if (tagIds.length > 0) await json('DELETE', '/tags', { tagIds });
    },
  };
}
