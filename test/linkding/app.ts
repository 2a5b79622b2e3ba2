import { randomUUID } from 'node:crypto';
import { servePages } from '../support/loopback.js';

export interface Target {
  url: string;
  token: string;
}

export type App = Awaited<ReturnType<typeof openApp>>;

/** The profile has told the version since 1.39. */
export async function minorVersionOf({ url, token }: Target): Promise<number> {
  const response = await fetch(`${apiOf(url)}/user/profile/`, {
    headers: { authorization: `Token ${token}` },
  });
  return Number(((await response.json()) as { version?: string }).version?.split('.')[1] ?? 38);
}

const apiOf = (url: string) => `${url.replace(/(\/api)?\/*$/, '')}/api`;

/**
 * Linkding's own API, for seeding and for seeing what it stored. Every URL, tag and bundle of a test carries
 * `mark`, which is how `close` removes them and nothing else.
 */
export async function openApp(target: Target) {
  const mark = `tc${randomUUID().slice(0, 6)}`;
  const pages = await servePages({
    [`/${mark}/page`]: '<title>Scraped title</title><meta name="description" content="Scraped description">',
  });
  const minor = await minorVersionOf(target);
  let serial = 0;

  async function send(method: string, path: string, body?: object): Promise<Response> {
    const isJson = body !== undefined && !(body instanceof FormData);
    return fetch(`${apiOf(target.url)}${path}`, {
      method,
      redirect: 'manual',
      headers: {
        authorization: `Token ${target.token}`,
        ...(isJson && { 'content-type': 'application/json' }),
      },
      body: isJson ? JSON.stringify(body) : (body as FormData | undefined),
    });
  }

  async function json(method: string, path: string, body?: object) {
    const response = await send(method, path, body);
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} gave ${response.status}: ${text}`);
    return text === '' ? undefined : JSON.parse(text);
  }

  const all = async (path: string, q = '') =>
    (await json('GET', `${path}?${new URLSearchParams({ limit: '100000', q })}`)).results;
  const marked = async (path: string) => (await all(path)).filter(({ name }) => name.includes(mark));
  /** A word that no other test uses. */
  const word = (stem = 'w') => `${stem}-${mark}-${++serial}x`;
  /** A loopback URL that is not saved yet. */
  const url = (path = word()) => `${pages.url}/${mark}/${path}`;
  /** Archived ones too, oldest first. */
  const find = async (q: string) =>
    [...(await all('/bookmarks/', q)), ...(await all('/bookmarks/archived/', q))].sort((a, b) => a.id - b.id);
  const save = (fields: object = {}) =>
    json('POST', '/bookmarks/?disable_scraping', { url: url(), ...fields });

  return {
    mark,
    pages,
    word,
    url,
    send,
    json,
    find,
    save,
    async saveMany(count: number, fields: (index: number) => object) {
      const saved = [];
      for (let index = 0; index < count; index++) saved.push(await save(fields(index)));
      return saved;
    },
    bookmark: (id: number) => json('GET', `/bookmarks/${id}/`),
    tag: async (name: string) => (await marked('/tags/')).find((tag) => tag.name === name),
    exists: async (path: string) => (await send('GET', path)).status !== 404,
    upload(bookmarkId: number, name: string, type: string, content: string | Uint8Array) {
      const form = new FormData();
      form.set('file', new Blob([content], { type }), name);
      return json('POST', `/bookmarks/${bookmarkId}/assets/upload/`, form);
    },
    async close() {
      for (const { id } of await find(mark)) await json('DELETE', `/bookmarks/${id}/`);
      for (const [path, since] of [
        ['/tags/', 46],
        ['/bundles/', 41],
      ] as const) {
        if (minor < since) continue;
        for (const { id } of await marked(path)) await json('DELETE', `${path}${id}/`);
      }
      await pages.close();
    },
  };
}
