import type { Handlers } from '../../generated/joplin/handlers.js';
import { count, quote, theNamed } from '../../generated/runtime/words.js';
import { notesTagged } from './lib/tags.js';

export const handler: Handlers['tags_merge'] = async (args, context) => {
  const { write, records } = context;
  const named = await context.map(args.tags, (reference) => records.tag.require(reference));
  const existing = await records.tag.find(args.into);
  // For a new title the first tag is renamed, which keeps its id and spares its notes a write each.
  const kept = existing ?? named[0];
  if (!kept) throw context.refuse('Name at least one tag in tags.');
  const into = args.into.trim();
  if (!existing && /^[0-9a-f]{32}$/.test(into)) await records.tag.require(into);
  const isRespelled = named.some(({ id }) => id === kept.id) && into !== kept.id;
  const title = !existing || isRespelled ? into : kept.title;
  const goneIds = [...new Set(named.map(({ id }) => id))].filter((id) => id !== kept.id);
  if (goneIds.length === 0 && title === kept.title) {
    throw context.refuse('tags and into name the same tag. Name another tag, or a new title.');
  }

  const noteIdsOf = async (tagId: string): Promise<string[]> =>
    (await notesTagged(context, tagId)).map(({ id }) => id);
  const affected = new Set((await context.map(goneIds, noteIdsOf)).flat());
  const already = new Set(affected.size > 0 ? await noteIdsOf(kept.id) : []);
  const titles = theNamed('tag', args.tags);
  return {
    writes: title === kept.title ? [] : [write.updateTag({ path: { id: kept.id }, body: { title } })],
    each: [...affected]
      .filter((id) => !already.has(id))
      .map((id) => ({ id, writes: [write.tagNote({ path: { id: kept.id }, body: { id } })] })),
    afterAll: goneIds.map((id) => write.deleteTag({ path: { id } })),
    question:
      goneIds.length === 0
        ? `Rename ${titles} to ${quote(into)}?`
        : `Merge ${titles} into ${quote(into)}? That deletes ${count(goneIds.length, 'tag')}, on ${count(affected.size, 'note')}.`,
    result: async (done) => {
      const left = await context.map(goneIds, (id) => context.orMissing(done.read.getTag({ path: { id } })));
      const merged_tag_ids = goneIds.filter((_, index) => !left[index]);
      return { tag: { id: kept.id, title }, merged_tag_ids, notes_retagged: done.succeeded.length };
    },
  };
};
