import type { Context, Write, Writer } from '../../../generated/linkwarden/handlers.js';
import type { Tag } from '../../../generated/linkwarden/types.js';
import { searchablePart } from './query.js';

export const TAG_SETTINGS = [
  'archiveAsScreenshot',
  'archiveAsMonolith',
  'archiveAsPDF',
  'archiveAsReadable',
  'archiveAsWaybackMachine',
  'aiTag',
] as const;

export type TagSettings = Record<(typeof TAG_SETTINGS)[number], boolean | null>;

export function settingsOf(tag: Partial<TagSettings> = {}): TagSettings {
  return Object.fromEntries(TAG_SETTINGS.map((key) => [key, tag[key] ?? null])) as TagSettings;
}

export const hasSettings = (tag: Partial<TagSettings>): boolean =>
  TAG_SETTINGS.some((key) => typeof tag[key] === 'boolean');

export const sameSettings = (left: Partial<TagSettings>, right: Partial<TagSettings>): boolean =>
  TAG_SETTINGS.every((key) => (left[key] ?? null) === (right[key] ?? null));

/** Names as the app stores them: trimmed, and each once. */
export const storedNames = (names: string[] = []): string[] => [...new Set(names.map((name) => name.trim()))];

export const byName = (names: string[]): { name: string }[] => names.map((name) => ({ name }));

/** At least the visible tags that have this name in any case. */
export function tagsLike({ all }: Context, name: string): Promise<Tag[]> {
  // The cut may fall inside an emoji.
  const start = searchablePart(name)
    .slice(0, 50)
    .replace(/[\ud800-\udbff]$/, '');
  return all.listTags({ query: { search: start } });
}

/** Those of the names that the account has as its own tags. Other people's tags can share a name. */
export async function ownTags(context: Context, names: string[]): Promise<Map<string, Tag>> {
  const me = await context.read.getCurrentUser({});
  const lists = await context.map(names, (name) => tagsLike(context, name));
  const wanted = new Set(names);
  const tags = lists.flat().filter((tag) => tag.ownerId === me.id && wanted.has(tag.name));
  return new Map(tags.map((tag) => [tag.name, tag]));
}

/** Creates a bulk change's new tags ahead of it, as a step of their own that undo can take back. */
export async function createMissingTags(
  context: Context & { write: Writer<'upsertTags'> },
  names: string[],
): Promise<Write[]> {
  const existing = await ownTags(context, names);
  const tags = names.filter((name) => !existing.has(name)).map((label) => ({ label }));
  return tags.length > 0 ? [context.write.upsertTags({ body: { tags } })] : [];
}
