import * as z from 'zod';
import { type Call, crash, data, ok, type Routes, refuse, tagRow, tagView, withBody } from './replies.js';
import { filled, PAGE_SIZE, TAG_SETTINGS } from './state.js';

const name = z.string().trim().max(50);
const tagIds = z.array(z.number()).min(1);
const Upsert = z.object({
  tags: z.array(z.object({ label: name, ...filled(TAG_SETTINGS, z.boolean().nullish()) })),
});
const ORDERS = [
  (a, b) => b.id - a.id,
  (a, b) => a.id - b.id,
  (a, b) => a.name.localeCompare(b.name),
  (a, b) => b.name.localeCompare(a.name),
  (a, b) => b.linkIds.size - a.linkIds.size || b.id - a.id,
  (a, b) => a.linkIds.size - b.linkIds.size || a.id - b.id,
];

function visible({ state, userId }: Call, tag) {
  if (tag.ownerId === userId) return true;
  return [...tag.linkIds].some((id) => state.allows(userId, state.links.get(id).collectionId));
}

const owned = ({ state, userId }: Call, ids) =>
  [...new Set(ids)].map((id) => state.tags.get(id)).filter((tag) => tag?.ownerId === userId);

/** The app decodes the text a second time, where it can. */
function searchText(text = '') {
  try {
    return decodeURIComponent(text).trim().toLowerCase();
  } catch {
    return text.trim().toLowerCase();
  }
}

export const tagRoutes: Routes = {
  'GET /tags': (call) => {
    if (call.state.isOld)
      return ok([...call.state.tags.values()].filter((tag) => visible(call, tag)).map(tagView));
    const { search, sort = 0, cursor } = call.query;
    const text = searchText(search);
    const all = [...call.state.tags.values()]
      .filter((tag) => tag.name.toLowerCase().includes(text) && visible(call, tag))
      .sort(ORDERS[sort]);
    const start = all.findIndex((tag) => tag.id === Number(cursor)) + 1;
    const tags = Number(cursor) && start === 0 ? [] : all.slice(start, start + PAGE_SIZE);
    return data({ tags: tags.map(tagView), nextCursor: tags.length === PAGE_SIZE ? tags.at(-1).id : null });
  },

  'GET /tags/{id}': (call) => {
    if (call.state.isOld) return undefined;
    const tag = call.state.tags.get(call.id);
    return tag && visible(call, tag) ? ok(tagView(tag)) : refuse(404, 'Tag not found.');
  },

  'POST /tags': withBody(Upsert, ({ state, userId }, { tags }) =>
    ok(tags.map(({ label, ...settings }) => tagView(Object.assign(state.addTag(label, userId), settings)))),
  ),

  'PUT /tags/{id}': withBody(z.object({ name }), (call, body) => {
    if (call.state.findTag(body.name, call.userId)) return refuse(400, 'Tag names should be unique.');
    const [tag] = owned(call, [call.id]);
    if (!tag) return refuse(401, 'Permission denied.');
    call.state.renameTag(tag, body.name);
    return ok(tagView(tag));
  }),

  'DELETE /tags/{id}': (call) => {
    const [tag] = owned(call, [call.id]);
    if (!tag) return refuse(401, 'Permission denied.');
    call.state.removeTag(tag);
    return ok(tagRow(tag));
  },

  'DELETE /tags': withBody(z.object({ tagIds }), (call, body) => {
    const tags = owned(call, body.tagIds);
    for (const tag of tags) call.state.removeTag(tag);
    return ok(tags.length);
  }),

  'PUT /tags/merge': withBody(z.object({ newTagName: name, tagIds }), (call, body) => {
    const { state, userId } = call;
    const tags = owned(call, body.tagIds);
    const namesake = state.findTag(body.newTagName, userId);
    if (namesake && !tags.includes(namesake)) return crash();
    const linkIds = tags.flatMap((tag) => [...tag.linkIds]);
    for (const tag of tags) state.removeTag(tag);
    for (const id of linkIds) state.tagLink(state.links.get(id), [body.newTagName], userId);
    return ok(tagRow(state.addTag(body.newTagName, userId)));
  }),
};
