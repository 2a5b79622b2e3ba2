import type { Page } from '../../support/loopback.js';

export const OWNER = 1;
export const MEMBER = 2;
export const PAGE_SIZE = 50;
export const TAG_SETTINGS = [
  'archiveAsScreenshot',
  'archiveAsMonolith',
  'archiveAsPDF',
  'archiveAsReadable',
  'archiveAsWaybackMachine',
  'aiTag',
];
const COPIES = ['preview', 'image', 'pdf', 'readable', 'monolith'];

export const filled = (keys, value) => Object.fromEntries(keys.map((key) => [key, value]));

/** The stand-in's records. Tests may seed it through the `add` methods and change its switches. */
export class State {
  links = new Map();
  collections = new Map();
  tags = new Map();
  subscriptions = new Map();
  highlights = new Map();
  /** Readable copies, by link id. */
  articles = new Map();
  files = new Map();
  lastId = { link: 0, collection: 0, tag: 0, subscription: 0, highlight: 0 };
  version = 'v2.16.1';
  meilisearch = false;
  /** Links that Meilisearch does not know yet. */
  unindexed = new Set();
  deprecatedRoutes = true;
  /** Off: links stay pending. */
  worker = true;
  preventDuplicateLinks = false;
  /** What the app would find at a URL, by path. The stand-in itself opens no connection. */
  pages: Record<string, Page> = {};
  #tagsByName = new Map();
  #clock = Date.now();

  get isOld() {
    return this.version.startsWith('v2.13');
  }

  /** Never the same instant twice, so that every change shows. */
  now() {
    this.#clock = Math.max(this.#clock + 1, Date.now());
    return new Date(this.#clock).toISOString();
  }

  row(kind) {
    const createdAt = this.now();
    return { id: ++this.lastId[kind], createdAt, updatedAt: createdAt };
  }

  addCollection(fields) {
    const collection = {
      ...this.row('collection'),
      ...{ description: '', color: '#0ea5e9', icon: null, iconWeight: null, parentId: null, isPublic: false },
      ...{ ownerId: OWNER, createdById: OWNER, members: [], linkIds: new Set() },
      ...fields,
    };
    this.collections.set(collection.id, collection);
    return collection;
  }

  unorganized(ownerId = OWNER) {
    for (const each of this.collections.values()) {
      if (each.name === 'Unorganized' && each.ownerId === ownerId && each.parentId === null) return each;
    }
    return this.addCollection({ name: 'Unorganized', ownerId });
  }

  findTag(name, ownerId = OWNER) {
    return this.#tagsByName.get(`${ownerId} ${name}`);
  }

  /** Gives the existing tag if the owner has one of this name. */
  addTag(name, ownerId = OWNER) {
    const existing = this.findTag(name, ownerId);
    if (existing) return existing;
    const settings = filled(TAG_SETTINGS, null);
    const tag = { ...this.row('tag'), name, ownerId, ...settings, aiGenerated: false, linkIds: new Set() };
    this.tags.set(tag.id, tag);
    this.#tagsByName.set(`${ownerId} ${name}`, tag);
    return tag;
  }

  renameTag(tag, name) {
    this.#tagsByName.delete(`${tag.ownerId} ${tag.name}`);
    this.#tagsByName.set(`${tag.ownerId} ${name}`, Object.assign(tag, { name, updatedAt: this.now() }));
  }

  removeTag(tag) {
    for (const id of tag.linkIds) this.links.get(id).tagIds.delete(tag.id);
    this.tags.delete(tag.id);
    this.#tagsByName.delete(`${tag.ownerId} ${tag.name}`);
  }

  /** `tags` are names. */
  addLink({ tags = [], collectionId = this.unorganized().id, ...fields }) {
    const link = {
      ...this.row('link'),
      ...{ name: '', type: 'url', description: '', url: null, collectionId, createdById: OWNER },
      ...filled(['icon', 'iconWeight', 'color', 'textContent', 'metaDescription', ...COPIES], null),
      ...{ clientSide: false, aiTagged: false, indexVersion: null, lastPreserved: null, importDate: null },
      ...{ tagIds: new Set(), pinnedBy: new Set() },
      ...fields,
    };
    const collection = this.collections.get(collectionId);
    this.links.set(link.id, link);
    collection.linkIds.add(link.id);
    this.tagLink(link, tags, collection.ownerId);
    return link;
  }

  tagLink(link, names, ownerId) {
    for (const name of names) {
      const tag = this.addTag(name, ownerId);
      tag.linkIds.add(link.id);
      link.tagIds.add(tag.id);
    }
  }

  untagLink(link) {
    for (const id of link.tagIds) this.tags.get(id).linkIds.delete(link.id);
    link.tagIds.clear();
  }

  removeLink(link) {
    this.untagLink(link);
    this.collections.get(link.collectionId).linkIds.delete(link.id);
    this.links.delete(link.id);
    this.articles.delete(link.id);
  }

  pageAt(url): string | undefined {
    const page = this.pages[URL.parse(url ?? '')?.pathname ?? ''];
    return typeof page === 'object' ? String(page.body) : page;
  }

  /** Erases a link's copies. The worker makes new ones right after the reply. */
  requeue(link) {
    Object.assign(link, filled(COPIES, null), { lastPreserved: null });
    this.articles.delete(link.id);
    this.files.delete(link.id);
    if (this.worker && link.url) queueMicrotask(() => this.preserve(link));
  }

  /** `format` is the app's number for a PNG, a JPEG or a PDF. */
  storeFile(link, format: number, body: Buffer) {
    const contentType = ['image/png', 'image/jpeg', 'application/pdf'][format];
    link[format === 2 ? 'pdf' : 'image'] =
      `archives/${link.collectionId}/${link.id}.${contentType.split('/')[1]}`;
    this.files.set(link.id, { ...this.files.get(link.id), [format]: { contentType, body } });
  }

  preserve(link, html = this.pageAt(link.url)) {
    Object.assign(link, filled(COPIES, 'unavailable'), { lastPreserved: this.now(), updatedAt: this.now() });
    const page = this.pages[URL.parse(link.url ?? '')?.pathname ?? ''];
    if (page?.type === 'application/pdf') this.storeFile(Object.assign(link, { type: 'pdf' }), 2, page.body);
    const content = html?.match(/<article>.*<\/article>/s)?.[0];
    if (!content) return;
    // As in the app, nothing separates one block's text from the next.
    const textContent = content.replace(/<[^>]*>/g, '');
    Object.assign(link, {
      textContent,
      readable: `archives/${link.collectionId}/${link.id}_readability.json`,
    });
    this.articles.set(link.id, {
      ...{ title: '', content, textContent, length: textContent.length },
      ...filled(['byline', 'dir', 'lang', 'siteName', 'publishedTime'], null),
      excerpt: content.match(/<p>(.*?)<\/p>/s)?.[1] ?? null,
    });
  }

  /** `right` is canCreate, canUpdate or canDelete; without it, any member may. */
  allows(userId, collectionId, right?) {
    const collection = this.collections.get(collectionId);
    if (!collection) return false;
    if (collection.ownerId === userId) return true;
    return collection.members.some((member) => member.userId === userId && (!right || member[right]));
  }
}

export function titleOf(html) {
  return html?.match(/<title>(.*?)<\/title>/s)?.[1];
}
