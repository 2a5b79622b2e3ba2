import { BOOKMARK_RULES, BUNDLE_RULES, Refusal, TAG_RULES, validated } from './fields.js';
import { search } from './search.js';
import { type Asset, type Bookmark, type BookmarkFields, type Bundle, OWNER, type State } from './state.js';

export interface Call {
  /** The whole URL, as the Host header gives it. */
  url: URL;
  query: Record<string, string>;
  body: unknown;
  /** The numbers in the path. */
  ids: number[];
  file?: { name: string; type: string; bytes: Buffer };
}

export interface Answer {
  status: number;
  /** An object goes out as JSON. */
  body?: object | string;
  headers?: Record<string, string>;
}

const PROFILE = {
  theme: 'auto',
  bookmark_date_display: 'relative',
  bookmark_link_target: '_blank',
  web_archive_integration: 'disabled',
  tag_search: 'strict',
  enable_sharing: true,
  enable_public_sharing: false,
  enable_favicons: false,
  display_url: false,
  permanent_notes: false,
  search_preferences: {},
};

const ok = (body: object): Answer => ({ status: 200, body });
const done = (_: unknown): Answer => ({ status: 204 });
export const html = (status: number, title: string): Answer => ({
  status,
  body: `<!doctype html><title>${title}</title>`,
  headers: { 'content-type': 'text/html; charset=utf-8' },
});

function found<Item>(item: Item | undefined | false, type: string): Item {
  if (!item) throw new Refusal(404, { detail: `No ${type} matches the given query.` });
  return item;
}

function showBookmark({ owner: _, tags, ...fields }: Bookmark): object {
  const day = fields.date_added.replace(/\D/g, '').slice(0, 14);
  return {
    ...fields,
    web_archive_snapshot_url:
      fields.web_archive_snapshot_url ?? `https://web.archive.org/web/${day}/${fields.url}`,
    favicon_url: null,
    preview_image_url: null,
    tag_names: tags.map((tag) => tag.name).sort(),
    website_title: null,
    website_description: null,
  };
}

const showAsset = ({ bytes: _, ...fields }: Asset): object => fields;

function page<Item extends object>(
  { url, query }: Call,
  items: Item[],
  show = (item: Item): object => item,
): Answer {
  const limit = Number(query.limit) > 0 ? Number(query.limit) : 100;
  const offset = Math.max(Number(query.offset) || 0, 0);
  const link = (start: number) => {
    const search = new URLSearchParams({ ...query, limit: String(limit), offset: String(start) });
    if (start <= 0) search.delete('offset');
    return `${url.origin}${url.pathname}?${search}`;
  };
  return ok({
    count: items.length,
    next: offset + limit < items.length ? link(offset + limit) : null,
    previous: offset > 0 ? link(offset - limit) : null,
    results: items.slice(offset, offset + limit).map(show),
  });
}

/** Handlers by method and path under /api, with `#` for each id. */
export function routesFor(state: State): Record<string, (call: Call) => Answer> {
  function bookmark({ ids }: Call): Bookmark {
    const record = state.bookmarks.get(ids[0]);
    return found(record?.owner === OWNER && record, 'Bookmark');
  }
  function asset(call: Call): Asset {
    const record = state.assets.get(call.ids[1]);
    return found(record?.bookmark === bookmark(call).id && record, 'BookmarkAsset');
  }
  const tag = ({ ids }: Call) => found(state.tags.get(ids[0]), 'Tag');
  const bundle = ({ ids }: Call) => found(state.bundles.get(ids[0]), 'BookmarkBundle');

  function scrape(url: string) {
    state.fetched.push(url);
    return { url, title: 'Scraped title', description: 'Scraped description', preview_image: null };
  }

  // Paging through one search sorts once, which keeps 10,000 records quick.
  let lastSearch = { key: '', matches: [] as Bookmark[] };
  function list(call: Call, scope: (bookmark: Bookmark) => boolean): Answer {
    if (/\D/.test(call.query.bundle ?? '')) return html(500, 'Server Error (500)');
    const key = JSON.stringify([state.revision, call.url.pathname, { ...call.query, offset: '' }]);
    if (key !== lastSearch.key || state.reordersTies)
      lastSearch = { key, matches: search(state, scope, call.query) };
    return page(call, lastSearch.matches, showBookmark);
  }

  function createBookmark({ body, query }: Call): Answer {
    const fields = validated<BookmarkFields & { url: string }>(body, BOOKMARK_RULES, 'url');
    if (state.isOlderThan(45)) delete fields.date_added;
    const [existing] = state.savedAt(fields.url);
    if (existing) {
      const {
        title = '',
        description = '',
        notes = '',
        unread = false,
        shared = false,
        tag_names = [],
      } = fields;
      state.updateBookmark(existing, { title, description, notes, unread, shared, tag_names });
    }
    const saved = existing ?? state.addBookmark(fields);
    if (!('disable_scraping' in query)) {
      const scraped = scrape(saved.url);
      saved.title ||= scraped.title;
      saved.description ||= scraped.description;
    }
    return { status: 201, body: showBookmark(saved), headers: { location: encodeURI(saved.url) } };
  }

  function updateBookmark(call: Call, required?: string): Answer {
    const record = bookmark(call);
    const fields = validated<BookmarkFields>(call.body, BOOKMARK_RULES, required);
    if (state.savedAt(fields.url ?? '').some((other) => other !== record && other.url === fields.url)) {
      throw new Refusal(400, { url: ['A bookmark with this URL already exists.'] });
    }
    state.updateBookmark(record, fields);
    return ok(showBookmark(record));
  }

  function updateBundle(call: Call, required?: string): Answer {
    const record = bundle(call);
    return ok(
      Object.assign(record, validated(call.body, BUNDLE_RULES, required), { date_modified: state.now() }),
    );
  }

  const setArchived = (call: Call, is_archived: boolean) =>
    done(Object.assign(bookmark(call), { is_archived, date_modified: state.now() }));

  return {
    'GET /user/profile/': () => ok({ ...PROFILE, ...(!state.isOlderThan(39) && { version: state.version }) }),

    'GET /bookmarks/': (call) => list(call, (b) => b.owner === OWNER && !b.is_archived),
    'GET /bookmarks/archived/': (call) => list(call, (b) => b.owner === OWNER && b.is_archived),
    'GET /bookmarks/shared/': (call) => {
      const { user } = call.query;
      const known = user === OWNER || [...state.bookmarks.values()].some((b) => b.owner === user);
      return list(call, (b) => b.shared && (!known || b.owner === user));
    },
    'GET /bookmarks/check/': ({ query: { url = '' } }) => {
      const [saved] = state.savedAt(url);
      return ok({
        bookmark: saved ? showBookmark(saved) : null,
        metadata: scrape(url),
        auto_tags: state.autoTagsFor(url),
      });
    },
    'POST /bookmarks/': createBookmark,
    'GET /bookmarks/#/': (call) => ok(showBookmark(bookmark(call))),
    'PATCH /bookmarks/#/': (call) => updateBookmark(call),
    'PUT /bookmarks/#/': (call) => updateBookmark(call, 'url'),
    'DELETE /bookmarks/#/': (call) => done(state.deleteBookmark(bookmark(call))),
    'POST /bookmarks/#/archive/': (call) => setArchived(call, true),
    'POST /bookmarks/#/unarchive/': (call) => setArchived(call, false),

    'GET /bookmarks/#/assets/': (call) => page(call, state.assetsOf(bookmark(call)), showAsset),
    'POST /bookmarks/#/assets/upload/': (call) => {
      if (state.uploadsDisabled) throw new Refusal(403, { error: 'Asset upload is disabled.' });
      const record = bookmark(call);
      if (!call.file) throw new Refusal(400, { error: 'No file provided.' });
      return { status: 201, body: showAsset(state.addAsset(record, call.file)) };
    },
    'POST /bookmarks/singlefile/': ({ body, file }) => {
      const [record] = state.savedAt(String(body.url));
      if (!record || !file)
        throw new Refusal(400, { error: "Both 'url' and 'file' parameters are required." });
      state.addAsset(record, file).asset_type = 'snapshot';
      return { status: 201, body: { message: 'Snapshot uploaded successfully.' } };
    },
    'GET /bookmarks/#/assets/#/': (call) => ok(showAsset(asset(call))),
    'DELETE /bookmarks/#/assets/#/': (call) => done(state.assets.delete(asset(call).id)),
    'GET /bookmarks/#/assets/#/download/': (call) => {
      const { bytes, content_type, display_name } = asset(call);
      const plain = `attachment; filename="${display_name}"`;
      const disposition = /^[ -~]*$/.test(plain)
        ? plain
        : `=?utf-8?b?${Buffer.from(plain).toString('base64')}?=`;
      return {
        status: 200,
        body: bytes,
        headers: { 'content-type': content_type, 'content-disposition': disposition },
      };
    },

    'GET /tags/': (call) => page(call, [...state.tags.values()]),
    'POST /tags/': ({ body }) => ({
      status: 201,
      body: state.addTag(validated<{ name: string }>(body, TAG_RULES, 'name').name),
    }),
    'GET /tags/#/': (call) => ok(tag(call)),
    'DELETE /tags/#/': (call) => done(state.deleteTag(tag(call))),

    'GET /bundles/': (call) => page(call, state.orderedBundles()),
    'POST /bundles/': ({ body }) => ({
      status: 201,
      body: state.addBundle(validated<Bundle>(body, BUNDLE_RULES, 'name')),
    }),
    'GET /bundles/#/': (call) => ok(bundle(call)),
    'PATCH /bundles/#/': (call) => updateBundle(call),
    'PUT /bundles/#/': (call) => updateBundle(call, 'name'),
    'DELETE /bundles/#/': (call) => done(state.deleteBundle(bundle(call))),
  };
}
