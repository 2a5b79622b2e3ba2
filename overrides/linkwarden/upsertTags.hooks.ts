import type { Hooks, Write } from '../../generated/linkwarden/handlers.js';
import {
  deleteIfUnused,
  ownTags,
  sameSettings,
  settingsOf,
  TAG_SETTINGS,
  type TagSettings,
} from './lib/tags.js';

interface Upserted {
  name: string;
  /** The settings that the write named. */
  sent: Partial<TagSettings>;
  /** Null for a tag that the write created. */
  earlier: TagSettings | null;
}

export const hooks: Hooks<Upserted[]>['upsertTags'] = {
  async saveBefore(context) {
    const { tags } = context.request.body;
    const existing = await ownTags(
      context,
      tags.map(({ label }) => label),
    );
    return tags.map(({ label: name, ...sent }) => ({
      name,
      sent,
      earlier: existing.has(name) ? settingsOf(existing.get(name)) : null,
    }));
  },

  async revert(context) {
    const { before, write, skip } = context;
    const tags = await ownTags(
      context,
      before.map(({ name }) => name),
    );
    return before.flatMap(({ name, sent, earlier }): Write[] => {
      const tag = tags.get(name);
      const touched = TAG_SETTINGS.filter((key) => key in sent && sent[key] !== earlier?.[key]);
      if (earlier && touched.length === 0) return [];
      if (!tag || !sameSettings(tag, earlier ? { ...tag, ...sent } : sent)) {
        skip(tag?.id ?? name, 'The tag was edited, renamed or deleted since.');
        return [];
      }
      if (!earlier) return [deleteIfUnused(write, tag.id)];
      const restored = Object.fromEntries(touched.map((key) => [key, earlier[key]]));
      return [write.upsertTags({ body: { tags: [{ label: name, ...restored }] } })];
    });
  },
};
