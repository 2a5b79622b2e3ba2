import type { Context, Foreseen, Hooks, Write } from '../../generated/linkwarden/handlers.js';
import { newTag } from './lib/foresight.js';
import { ownTags, sameSettings, settingsOf, TAG_SETTINGS, type TagSettings } from './lib/tags.js';

interface Upserted {
  name: string;
  /** The settings that the write named. */
  sent: Partial<TagSettings>;
  /** Null for a tag that the write created. */
  earlier: TagSettings | null;
}

const namesakes = (context: Context, tags: { label: string }[]): ReturnType<typeof ownTags> =>
  ownTags(
    context,
    tags.map(({ label }) => label),
  );

export const hooks: Hooks<Upserted[], { id: number; name: string }[]>['upsertTags'] = {
  async foresee(context) {
    const { tags } = context.request.body;
    const [me, existing] = [await context.read.getCurrentUser({}), await namesakes(context, tags)];
    return tags.map(({ label, ...settings }): Foreseen => {
      const [was, fresh] = [existing.get(label), newTag(label, me.id, 0)];
      return was
        ? { kind: 'tag', effect: 'update', id: was.id, was, fields: settings }
        : { ...fresh, fields: { ...fresh.fields, ...settings } };
    });
  },

  // A tag's settings show on no link.
  sideEffects: () => [],

  async isDone(context) {
    const { tags } = context.request.body;
    const existing = await namesakes(context, tags);
    return tags.every(({ label, ...sent }) => {
      const tag = existing.get(label);
      return tag !== undefined && sameSettings(tag, { ...tag, ...sent });
    });
  },

  async saveBefore(context) {
    const { tags } = context.request.body;
    const existing = await namesakes(context, tags);
    return tags.map(({ label: name, ...sent }) => ({
      name,
      sent,
      earlier: existing.has(name) ? settingsOf(existing.get(name)) : null,
    }));
  },

  saveAfter: ({ reply }) => reply.map(({ id, name }) => ({ id, name })),

  async revert(context) {
    const { before, after = [], write, skip, read, orMissing } = context;
    const tags = await ownTags(
      context,
      before.map(({ name }) => name),
    );
    // A tag that has lost its name may only have been renamed.
    const gone = await context.map(
      after.filter(({ name }) => !tags.has(name)),
      async ({ id, name }) =>
        (await orMissing(read.getTag({ path: { id: context.idNow('tag', id) } }))) ? undefined : name,
    );
    return before.flatMap(({ name, sent, earlier }): Write[] => {
      const tag = tags.get(name);
      const touched = TAG_SETTINGS.filter((key) => key in sent && sent[key] !== earlier?.[key]);
      if (earlier ? touched.length === 0 : gone.includes(name)) return [];
      if (!tag || !sameSettings(tag, earlier ? { ...tag, ...sent } : sent)) {
        skip(tag?.id ?? name, 'The tag was edited, renamed or deleted since.');
        return [];
      }
      if (!earlier) return [write.deleteTag({ path: { id: tag.id } })];
      const restored = Object.fromEntries(touched.map((key) => [key, earlier[key]]));
      return [write.upsertTags({ body: { tags: [{ label: name, ...restored }] } })];
    });
  },
};
