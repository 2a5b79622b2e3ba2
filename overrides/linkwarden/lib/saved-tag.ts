import type { Context, Write, Writer } from '../../../generated/linkwarden/handlers.js';
import { take } from './listing.js';
import { findLinks } from './search.js';
import { settingsOf, type TagSettings } from './tags.js';

/** What the journal keeps of a tag that is about to go. */
export interface SavedTag {
  id: number;
  name: string;
  settings: TagSettings;
  linkIds: number[];
}

export async function saveTag(context: Context, id: number): Promise<SavedTag> {
  const tag = await context.read.getTag({ path: { id } });
  const links = await take((await findLinks(context, { tag_id: id })).links);
  return { id, name: tag.name, settings: settingsOf(tag), linkIds: links.map((link) => link.id) };
}

export function recreate(write: Writer<'upsertTags'>, tags: SavedTag[]): Write[] {
  if (tags.length === 0) return [];
  return [
    write.upsertTags({ body: { tags: tags.map(({ name, settings }) => ({ label: name, ...settings })) } }),
  ];
}
