// What the later calls of a batch see of the earlier ones.
import type {
  Context,
  Foreseen,
  Planned,
  PlannedRecord,
  Verdict,
  Writer,
} from '../../../generated/linkding/handlers.js';
import type { Bookmark } from '../../../generated/linkding/types.js';
import { tagKey, without, withTags } from './tag-names.js';
import { tagNamed } from './tags.js';
import { has } from './versions.js';

const TEXTS = ['url', 'title', 'description', 'notes'];

export async function createMissingTags(
  context: Context & { write: Writer<'createTag'> },
  names: string[] | undefined,
): Promise<Planned[]> {
  if (!names?.length) return [];
  const missing = without(
    withTags([], names),
    (await context.records.tag.list()).all.map(({ name }) => name),
  );
  if (missing.length === 0 || !(await has('tagDeletion', context))) return [];
  return missing.map((name) => context.write.createTag({ body: { name } }));
}

/** Linkding gives a tag that exists its own spelling, and creates one that does not. */
export async function effectsOfTags({ records }: Context, names: string[] | undefined): Promise<Foreseen[]> {
  if (!names?.length) return [];
  const tags = await records.tag.list();
  const stored = names.map((name) => tagNamed(tags, name)?.name ?? name);
  const tag_names = stored.filter((name, index) => without([name], stored.slice(0, index)).length > 0);
  const fresh = tag_names.filter((name) => !tagNamed(tags, name));
  return [
    { kind: 'bookmark', effect: 'update', fields: { tag_names } },
    ...fresh.map((name): Foreseen => ({ kind: 'tag', effect: 'create', fields: { name } })),
  ];
}

/** Only the simplest searches are worked out. Any other must not depend on what has changed. */
export function selectedBy(q = '', isArchive: boolean): (bookmark: PlannedRecord<Bookmark>) => Verdict {
  const words: string[] = q.toLowerCase().match(/[^\s()"']+/g) ?? [];
  const isPlain = !/[()"']/.test(q);
  const texts = words.filter((word) => !/^(?:[#!]|(?:and|or|not)$)/.test(word));
  return ({ before, after, changed, isNew }) => {
    if (Boolean(after.is_archived) !== isArchive) return false;
    const [had = [], now = []] = [before.tag_names, after.tag_names];
    if (isPlain && words.every((word) => word.startsWith('#')))
      return (
        without(
          words.map((word) => word.slice(1)),
          now,
        ).length === 0
      );
    if (
      isPlain &&
      texts.length === words.length &&
      texts.every((word) => after.url?.toLowerCase().includes(word))
    )
      return true;
    // An account may have a plain word match a tag too.
    const retagged = [...without(had, now), ...without(now, had)].map(tagKey);
    const dependsOnTags = words.some(
      (word) => retagged.includes(word.replace(/^#/, '')) || (word === '!untagged' && retagged.length > 0),
    );
    const read = [
      'is_archived',
      'date_added',
      ...(texts.length > 0 ? TEXTS : []),
      ...(words.includes('!unread') ? ['unread'] : []),
    ];
    return isNew || dependsOnTags || changed.some((field) => read.includes(field)) ? 'unknown' : 'as before';
  };
}
