import { gzipSync } from 'node:zlib';

export interface Bookmark {
  id: number;
  owner: string;
  url: string;
  title: string;
  description: string;
  notes: string;
  is_archived: boolean;
  unread: boolean;
  shared: boolean;
  tags: Tag[];
  date_added: string;
  date_modified: string;
  /** Set once the Wayback Machine has really archived the page. */
  web_archive_snapshot_url?: string;
}

export interface Tag {
  id: number;
  name: string;
  date_added: string;
}

export interface Bundle {
  id: number;
  name: string;
  search: string;
  any_tags: string;
  all_tags: string;
  excluded_tags: string;
  filter_unread: string;
  filter_shared: string;
  order: number;
  date_created: string;
  date_modified: string;
}

export interface Asset {
  id: number;
  bookmark: number;
  date_created: string;
  file_size: number;
  asset_type: string;
  content_type: string;
  display_name: string;
  status: string;
  bytes: Buffer;
}

export type BookmarkFields = Partial<Omit<Bookmark, 'id' | 'tags'>> & { tag_names?: string[] };

/** The account that the token belongs to. */
export const OWNER = 'owner';

/** Linkding's idea of the same URL. */
function normalized(url: string): string {
  const [, origin = '', path = '', query = '', fragment = ''] =
    /^([^/]*\/\/[^/?#]*)?([^?#]*)\??([^#]*)#?(.*)$/s.exec(url.trim()) ?? [];
  const pairs = [...new URLSearchParams(query)].map((pair) => JSON.stringify(pair)).sort();
  return [origin.toLowerCase(), path.replace(/\/+$/, ''), pairs, fragment].join(' ');
}

/** What the stand-in stores. Tests may seed it directly, which is much quicker than through HTTP. */
export class State {
  readonly bookmarks = new Map<number, Bookmark>();
  readonly tags = new Map<number, Tag>();
  readonly bundles = new Map<number, Bundle>();
  readonly assets = new Map<number, Asset>();
  /** The URLs that Linkding would have fetched. The stand-in fetches none. */
  readonly fetched: string[] = [];
  /** A URL that holds `part` gets `tag` on every write. */
  readonly autoTags: { part: string; tag: string }[] = [];
  uploadsDisabled = false;
  /** On PostgreSQL, the order of bookmarks that tie in the sorted field depends on the page asked for. */
  reordersTies = false;
  /** An older one lacks the routes and fields that came later. Its search stays as it is. */
  version = '1.46.2';
  /** Grows with every change. */
  revision = 0;

  readonly #tagsByName = new Map<string, Tag>();
  readonly #idsByUrl = new Map<string, Set<number>>();
  readonly #lastIds = { bookmark: 0, tag: 0, bundle: 0, asset: 0 };
  #lastMicros = 0;

  isOlderThan(minor: number): boolean {
    return Number(this.version.split('.')[1]) < minor;
  }

  /** Never the same twice, and to the microsecond, as Linkding's times are. */
  now(): string {
    this.revision += 1;
    this.#lastMicros = Math.max(this.#lastMicros + 1, Date.now() * 1000);
    const micros = String(this.#lastMicros % 1000).padStart(3, '0');
    return new Date(Math.floor(this.#lastMicros / 1000)).toISOString().replace('Z', `${micros}Z`);
  }

  savedAt(url: string): Bookmark[] {
    return [...(this.#idsByUrl.get(normalized(url)) ?? [])]
      .map((id) => this.bookmarks.get(id) as Bookmark)
      .filter((bookmark) => bookmark.owner === OWNER);
  }

  autoTagsFor(url: string): string[] {
    return this.autoTags.filter(({ part }) => url.includes(part)).map(({ tag }) => tag);
  }

  addBookmark(fields: BookmarkFields & { url: string }): Bookmark {
    const blank = { title: '', description: '', notes: '', is_archived: false, unread: false, shared: false };
    const id = ++this.#lastIds.bookmark;
    const bookmark = {
      ...blank,
      id,
      owner: OWNER,
      url: '',
      tags: [],
      date_added: this.now(),
      date_modified: '',
    };
    this.bookmarks.set(id, bookmark);
    this.updateBookmark(bookmark, fields);
    bookmark.date_modified = fields.date_modified ?? bookmark.date_modified;
    return bookmark;
  }

  updateBookmark(bookmark: Bookmark, { tag_names, ...fields }: BookmarkFields): void {
    this.#idsByUrl.get(normalized(bookmark.url))?.delete(bookmark.id);
    Object.assign(bookmark, fields, { date_modified: this.now() });
    const key = normalized(bookmark.url);
    this.#idsByUrl.set(key, (this.#idsByUrl.get(key) ?? new Set<number>()).add(bookmark.id));

    const names = [...(tag_names ?? bookmark.tags.map((tag) => tag.name)), ...this.autoTagsFor(bookmark.url)]
      .flatMap((name) => name.split(','))
      .map((name) => name.trim().replaceAll(' ', '-'))
      .filter(Boolean);
    bookmark.tags = [...new Set(names.map((name) => this.addTag(name)))];
  }

  deleteBookmark(bookmark: Bookmark): void {
    this.revision += 1;
    this.bookmarks.delete(bookmark.id);
    this.#idsByUrl.get(normalized(bookmark.url))?.delete(bookmark.id);
    for (const asset of this.assetsOf(bookmark)) this.assets.delete(asset.id);
  }

  /** Gives the existing tag, if the name is taken in any case. */
  addTag(name: string): Tag {
    const existing = this.#tagsByName.get(name.toLowerCase());
    if (existing) return existing;
    const tag = { id: ++this.#lastIds.tag, name, date_added: this.now() };
    this.tags.set(tag.id, tag);
    this.#tagsByName.set(name.toLowerCase(), tag);
    return tag;
  }

  deleteTag(tag: Tag): void {
    this.revision += 1;
    this.tags.delete(tag.id);
    this.#tagsByName.delete(tag.name.toLowerCase());
    for (const bookmark of this.bookmarks.values()) bookmark.tags = bookmark.tags.filter((t) => t !== tag);
  }

  orderedBundles(): Bundle[] {
    return [...this.bundles.values()].sort((a, b) => a.order - b.order);
  }

  addBundle(fields: Partial<Bundle> & { name: string }): Bundle {
    const bundle = {
      id: ++this.#lastIds.bundle,
      ...{
        search: '',
        any_tags: '',
        all_tags: '',
        excluded_tags: '',
        filter_unread: 'off',
        filter_shared: 'off',
      },
      order: (this.orderedBundles().at(-1)?.order ?? -1) + 1,
      date_created: this.now(),
      date_modified: this.now(),
      ...fields,
    };
    this.bundles.set(bundle.id, bundle);
    return bundle;
  }

  deleteBundle(bundle: Bundle): void {
    this.revision += 1;
    this.bundles.delete(bundle.id);
    for (const [order, other] of this.orderedBundles().entries()) other.order = order;
  }

  assetsOf(bookmark: Bookmark): Asset[] {
    return [...this.assets.values()].filter((asset) => asset.bookmark === bookmark.id);
  }

  addAsset(bookmark: Bookmark, file: { name: string; type: string; bytes: Buffer }): Asset {
    const asset = {
      id: ++this.#lastIds.asset,
      bookmark: bookmark.id,
      date_created: this.now(),
      file_size: gzipSync(file.bytes).length,
      asset_type: 'upload',
      content_type: file.type,
      display_name: file.name,
      status: 'complete',
      bytes: file.bytes,
    };
    this.assets.set(asset.id, asset);
    bookmark.date_modified = this.now();
    return asset;
  }
}
