import * as z from 'zod';
import { collectionFor } from './collections.js';
import {
  type Call,
  crash,
  json,
  linkRow,
  linkView,
  notAccessible,
  ok,
  type Routes,
  refuse,
  withBody,
  without,
} from './replies.js';
import { titleOf } from './state.js';

const long = z.string().trim().max(2048);
const short = z.string().trim().max(50);
const tags = z.array(z.object({ name: short }));
const NewLink = z.object({
  url: long.pipe(z.url()).optional(),
  name: long.optional(),
  description: long.default(''),
  type: z.enum(['url', 'pdf', 'image']).default('url'),
  collection: z.object({ id: z.number().optional(), name: long.optional() }).optional(),
  tags: tags.default([]),
});
const LinkEdit = z.object({
  id: z.number(),
  ...{ name: long.nullish(), url: long.nullish(), description: long.nullish() },
  ...{ icon: short.nullish(), iconWeight: short.nullish(), color: short.nullish() },
  collection: z.object({ id: z.number(), ownerId: z.number() }),
  tags,
  pinnedBy: z.array(z.object({ id: z.number().optional() })).optional(),
});
const LinkIds = z.object({ linkIds: z.array(z.number()).optional() });

const namesOf = (list) => list.map(({ name }) => name);

function reachable({ state, userId }: Call, id, right?) {
  const link = state.links.get(id);
  return link && state.allows(userId, link.collectionId, right) ? link : undefined;
}

function create(call: Call, { url = null, name, description, type, collection, tags }) {
  const { state, userId } = call;
  const target = collectionFor(call, collection?.id, collection?.name);
  if (!target) return refuse(400, 'Collection is not accessible.');
  if (state.preventDuplicateLinks && [...state.links.values()].some((link) => link.url === url)) {
    return refuse(409, 'Link already exists');
  }
  const link = state.addLink({
    ...{ url, description, type, collectionId: target.id, createdById: userId, tags: namesOf(tags) },
    name: name || titleOf(state.pageAt(url)) || url || '',
  });
  state.requeue(link);
  return ok(without(linkView(call, link), 'pinnedBy'));
}

function edit(call: Call, id, body, replaceTags) {
  const { state, userId } = call;
  const link = state.links.get(id);
  const home = state.collections.get(link?.collectionId);
  const pin = () => link.pinnedBy[body.pinnedBy[0]?.id === userId ? 'add' : 'delete'](userId);

  if (body.pinnedBy?.[0] && home?.members.some((member) => member.userId === userId)) {
    pin();
    return ok(without(linkView(call, link), 'tags', 'pinnedBy'));
  }
  if (!state.allows(userId, body.collection.id))
    return refuse(401, 'Target collection does not match the data.');
  const owns = home?.ownerId === userId && body.collection.ownerId === userId;
  if (!owns && home?.id !== body.collection.id) {
    return refuse(401, "You can't move a link to/from a collection you don't own.");
  }
  if (!state.allows(userId, home.id, 'canUpdate')) return notAccessible();
  if (body.url !== link.url) {
    if (!URL.canParse(body.url ?? '')) return refuse(401, 'Invalid URL.');
    link.url = body.url;
    state.requeue(link);
  }

  Object.assign(link, { name: body.name ?? '', description: body.description ?? '', updatedAt: state.now() });
  for (const key of ['icon', 'iconWeight', 'color']) if (body[key] !== undefined) link[key] = body[key];
  home.linkIds.delete(id);
  link.collectionId = body.collection.id;
  state.collections.get(link.collectionId).linkIds.add(id);
  if (replaceTags) state.untagLink(link);
  state.tagLink(link, namesOf(body.tags).filter(Boolean), body.collection.ownerId);
  if (body.pinnedBy) pin();
  return ok(without(linkView(call, link), owns ? '' : 'pinnedBy'));
}

function editMany(call: Call) {
  const { links, newData, removePreviousTags } = call.body;
  if (!links || !newData) return crash();
  const replies = links
    .map(({ id }) => call.state.links.get(id))
    .filter(Boolean)
    .map((link) => {
      const { ownerId } = call.state.collections.get(link.collectionId);
      const collection = { id: newData.collectionId ?? link.collectionId, ownerId };
      return edit(
        call,
        link.id,
        { ...linkRow(link), collection, tags: newData.tags ?? [] },
        removePreviousTags,
      );
    });
  return replies.every(({ status }) => status === 200)
    ? ok('All links updated successfully')
    : refuse(400, 'Some links failed to update');
}

export const linkRoutes: Routes = {
  'POST /links': withBody(NewLink, create),
  'PUT /links': editMany,
  'PUT /links/{id}': withBody(LinkEdit, (call, body) => edit(call, call.id, body, true)),

  'GET /links/{id}': (call) => {
    const link = reachable(call, call.id);
    return link ? ok(linkView(call, link)) : notAccessible();
  },

  'DELETE /links/{id}': (call) => {
    const link = reachable(call, call.id, 'canDelete');
    if (!link) return notAccessible();
    call.state.removeLink(link);
    return ok(linkRow(link));
  },

  'DELETE /links': withBody(LinkIds, (call, { linkIds = [] }) => {
    if (linkIds.length === 0) return refuse(401, 'Please choose valid links.');
    const links = new Set(linkIds.map((id) => reachable(call, id, 'canDelete')));
    if (links.has(undefined)) return notAccessible();
    for (const link of links) call.state.removeLink(link);
    return ok({ count: links.size });
  }),

  'PUT /links/{id}/archive': (call) => {
    if (!call.state.links.has(call.id)) return refuse(404, 'Link not found.');
    const link = reachable(call, call.id, 'canUpdate');
    if (!link) return refuse(401, 'Permission denied.');
    if (!link.url) return ok('Invalid URL.');
    call.state.requeue(link);
    return ok('Link is being archived.');
  },

  'DELETE /links/archive': withBody(LinkIds, (call, { linkIds }) => {
    if (!linkIds) return undefined;
    const links = linkIds.map((id) => reachable(call, id, 'canDelete')).filter((link) => link?.url);
    for (const link of links) call.state.requeue(link);
    return links.length > 0 ? ok('Success.') : refuse(401, 'Permission denied.');
  }),

  'GET /archives/{id}': (call) => {
    if (!call.query.format) return refuse(401, 'Invalid parameters.');
    if (!reachable(call, call.id)) return refuse(401, "You don't have access to this collection.");
    if (call.query.preview) return { status: 200, contentType: 'image/jpeg', body: 'thumbnail' };
    const file = call.state.files.get(call.id)?.[call.query.format];
    if (file) return { status: 200, ...file };
    const article = call.query.format === '3' && call.state.articles.get(call.id);
    return article ? json(article) : { status: 404, contentType: 'text/plain', body: 'File not found.' };
  },

  'POST /archives/{id}': (call) => {
    const link = reachable(call, call.id, 'canCreate');
    if (!link) return refuse(400, 'Collection is not accessible.');
    call.state.storeFile(link, Number(call.query.format), call.body.file);
    return ok(linkRow(link));
  },

  'GET /links/{id}/highlights': ({ state, id, userId }) =>
    ok([...state.highlights.values()].filter((each) => each.linkId === id && each.userId === userId)),

  'POST /highlights': (call) => {
    const { state, userId, body } = call;
    if (!reachable(call, body.linkId, 'canUpdate')) return refuse(400, 'Collection not accessible');
    const highlight = { ...state.row('highlight'), comment: null, ...body, userId };
    state.highlights.set(highlight.id, highlight);
    return ok(highlight);
  },
};
