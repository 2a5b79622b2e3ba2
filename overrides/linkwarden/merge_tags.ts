import type { Handlers } from '../../generated/linkwarden/handlers.js';
import { chosenById, count, quote } from '../../generated/runtime/words.js';
import { hasSettings, ownTags, sameSettings, settingsOf } from './lib/tags.js';

export const handler: Handlers['merge_tags'] = async (args, context) => {
  const { read, write, refuse } = context;
  const name = args.new_name.trim();
  const [me, { found, missing }] = await Promise.all([
    read.getCurrentUser({}),
    context.records.tag.requireAny(args.tag_ids),
  ]);
  const unusable = [...missing, ...found.filter((tag) => tag.ownerId !== me.id).map(({ id }) => id)];
  if (unusable.length > 0) {
    throw refuse(`These tags are missing or another account's: ${unusable.join(', ')}. Merge without them.`);
  }

  // The app crashes on a name that is taken, unless that tag is merged too.
  const namesake = (await ownTags(context, [name])).get(name);
  const tags = namesake && !found.some(({ id }) => id === namesake.id) ? [...found, namesake] : found;
  // It also drops all settings.
  const settings = settingsOf(
    namesake ?? found.find((tag) => found.every((other) => sameSettings(tag, other))),
  );
  const overruled = found.filter((tag) => hasSettings(tag) && !sameSettings(tag, settings));

  const tagIds = tags.map(({ id }) => id);
  const merge = write.mergeTags({ body: { newTagName: name, tagIds } });
  const uses = tags.reduce((sum, tag) => sum + (tag._count?.links ?? 0), 0);
  return {
    writes: hasSettings(settings)
      ? [merge, write.upsertTags({ body: { tags: [{ label: name, ...settings }] } })]
      : [merge],
    question: `Merge ${count(tags.length, 'tag')}, used ${count(uses, 'time')}, into ${quote(name)}? ${chosenById(found.map(({ id }) => id))}${tags.length > found.length ? ` Tag ${namesake?.id} has that name already.` : ''}`,
    warnings: overruled.map(
      ({ id }) => `The settings of tag ${id} do not carry over. create_tags can set them.`,
    ),
    result: async (done) => ({
      merged_tag_ids: tagIds,
      new_tag: await done.read.getTag({ path: { id: done.replyOf(merge).id } }),
    }),
  };
};
