import type { Handlers } from '../../generated/linkwarden/handlers.js';
import { leftOutIds } from '../../generated/runtime/words.js';
import { differByTracking, duplicateKey } from '../common/duplicates.js';
import { destinationOf } from './lib/collections.js';
import { savedLinks } from './lib/saved-urls.js';
import { byName, createMissingTags, storedNames } from './lib/tags.js';

export const handler: Handlers['save_links'] = async (args, context) => {
  const destination = await destinationOf(args, context);
  const saved = await savedLinks(
    context,
    args.links.map(({ url }) => url),
  );

  const fresh = new Map<string, (typeof args.links)[number]>();
  const already_saved: { url: string; link_id: number }[] = [];
  const repeated_urls: string[] = [];
  const [sameIds, trackedIds]: [number[], number[]] = [[], []];
  for (const link of args.links) {
    const key = duplicateKey(link.url);
    const twin = saved.get(key);
    if (twin) (differByTracking(twin.url ?? '', link.url) ? trackedIds : sameIds).push(twin.id);
    if (twin) already_saved.push({ url: link.url, link_id: twin.id });
    else if (fresh.has(key)) repeated_urls.push(link.url);
    else fresh.set(key, { ...link, tags: storedNames([...(link.tags ?? []), ...(args.tags ?? [])]) });
  }

  // Each save waits for the app to fetch a title. They may overlap once their tags exist, but in a collection
  // that is only shared with the account, tags are its owner's and cannot be created ahead.
  const isOwn = destination.ownerId === (await context.read.getCurrentUser({})).id;
  const names = storedNames([...fresh.values()].flatMap(({ tags = [] }) => tags));
  const tagWrites = isOwn ? await createMissingTags(context, names) : [];
  const creations = [...fresh.values()].map(({ tags = [], ...fields }) => {
    const body = { ...fields, tags: byName(tags), collection: { id: destination.id } };
    return {
      id: fields.url,
      write: context.write.createLink({ body }, { overlaps: isOwn || tags.length === 0 }),
    };
  });
  return {
    writes: fresh.size > 0 ? [...destination.writes, ...tagWrites] : [],
    warnings: [
      ...(fresh.size > 0 ? destination.warnings : []),
      ...leftOutIds(sameIds, 'saved already in links'),
      ...leftOutIds(trackedIds, 'saved already, apart from tracking parameters, in links'),
    ],
    each: creations.map(({ id, write }) => ({ id, writes: [write] })),
    result(done) {
      const succeeded = new Set(done.succeeded);
      const links = creations.filter(({ id }) => succeeded.has(id)).map(({ write }) => done.replyOf(write));
      return {
        saved_count: links.length,
        saved_link_ids: links.map(({ id }) => id),
        collection_id: links[0]?.collectionId,
        already_saved,
        repeated_urls,
      };
    },
  };
};
