import type * as z from 'zod';
import type { State } from './state.js';

export interface Call {
  state: State;
  userId: number;
  /** The `{id}` of the path. */
  id: number;
  query: Record<string, string>;
  body: unknown;
}

export interface Reply {
  status: number;
  contentType?: string;
  body: unknown;
}

/** Keyed by method and path. A route that gives nothing is never answered. */
export type Routes = Record<string, (call: Call) => Reply | undefined>;

export const json = (body, status = 200): Reply => ({ status, contentType: 'application/json', body });
export const ok = (response) => json({ response });
export const data = (value) => json({ data: value, success: true, message: 'Success' });
export const refuse = (status, response) => json({ response }, status);
export const crash = (): Reply => ({ status: 500, body: 'Internal Server Error' });
export const notAccessible = () => refuse(401, 'Collection is not accessible.');

/** Like the app, names only a body's first problem and ignores unknown fields. */
export function withBody<Body>(
  schema: z.ZodType<Body>,
  route: (call: Call, body: Body) => Reply | undefined,
) {
  return (call: Call) => {
    const parsed = schema.safeParse(call.body);
    if (parsed.success) return route(call, parsed.data);
    const [{ message, path }] = parsed.error.issues;
    return refuse(400, `Error: ${message} [${path.join(', ')}]`);
  };
}

export const without = (record, ...keys) =>
  Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key)));

export const tagRow = (tag) => without(tag, 'linkIds');
export const tagView = (tag) => ({ ...tagRow(tag), _count: { links: tag.linkIds.size } });
export const collectionRow = (collection) => without(collection, 'linkIds', 'members');
export const linkRow = (link) => without(link, 'tagIds', 'pinnedBy');

export const collectionView = (collection) => ({
  ...collectionRow(collection),
  _count: { links: collection.linkIds.size },
  members: collection.members.map((member) => ({
    ...member,
    collectionId: collection.id,
    user: { username: 'member', name: 'Test member', image: null },
  })),
});

export const linkView = ({ state, userId }: Call, link) => ({
  ...linkRow(link),
  tags: [...link.tagIds].sort((a, b) => a - b).map((id) => tagRow(state.tags.get(id))),
  collection: collectionRow(state.collections.get(link.collectionId)),
  pinnedBy: link.pinnedBy.has(userId) ? [{ id: userId }] : [],
});
