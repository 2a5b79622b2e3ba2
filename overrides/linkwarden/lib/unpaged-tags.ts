// Before 2.14 the app gives all tags at once, in no order, and never answers a read of one.
import type { Context } from '../../../generated/linkwarden/handlers.js';
import type { Requests, Tag, TagPage } from '../../../generated/linkwarden/types.js';
import { PAGE_SIZE } from './listing.js';
import { isBefore, versionOf } from './versions.js';

type Order = (left: Tag, right: Tag) => number;

const byAge: Order = (left, right) => left.id - right.id;
const byName: Order = (left, right) => left.name.localeCompare(right.name, 'en') || byAge(left, right);
const byUse: Order = (left, right) =>
  (left._count?.links ?? 0) - (right._count?.links ?? 0) || byAge(left, right);
const reversed =
  (order: Order): Order =>
  (left, right) =>
    order(right, left);
/** By the app's number for each. */
const ORDERS = [reversed(byAge), byAge, byName, reversed(byName), reversed(byUse), byUse];

/** Without a token or a version, the read of the tags is left to say what is wrong. */
export async function hasUnpagedTags(context: Context): Promise<boolean> {
  if (!context.settings.token) return false;
  return isBefore(await versionOf(context).catch(() => undefined), '2.14.0');
}

export async function tagPage({ read }: Context, { query = {} }: Requests['listTags']): Promise<TagPage> {
  const text = (query.search ?? '').trim().toLowerCase();
  const tags = (await read.listUnpagedTags({})).filter(({ name }) => name.toLowerCase().includes(text));
  const start = tags.sort(ORDERS[query.sort ?? 0]).findIndex(({ id }) => id === query.cursor) + 1;
  const page = tags.slice(start, start + PAGE_SIZE);
  return { tags: page, nextCursor: start + PAGE_SIZE < tags.length ? (page.at(-1)?.id ?? null) : null };
}

export async function oneTag({ read, refuse }: Context, { path }: Requests['getTag']): Promise<Tag> {
  const tag = (await read.listUnpagedTags({})).find(({ id }) => id === path.id);
  if (tag) return tag;
  throw refuse(
    'Not found. No tag that this account can see has that id; list_tags finds the right one.',
    'not-found',
  );
}
