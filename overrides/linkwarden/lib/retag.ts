import type { Bulk, Context, Write, Writer } from '../../../generated/linkwarden/handlers.js';
import type { Link } from '../../../generated/linkwarden/types.js';
import { collectionById } from './collections.js';
import { tagNamesOf } from './query.js';
import { byName, createMissingTags } from './tags.js';
import { counted, listed } from './words.js';

export interface Retagging {
  add: string[];
  removes: (name: string) => boolean;
  moveTo: number | undefined;
}

export interface RetagPlan {
  writes: Write[];
  each: Bulk[];
  question: string;
}

/** One write for each link that would change. The app's bulk route cannot say which links it reached. */
export async function planRetag(
  context: Context & { write: Writer<'updateLink' | 'upsertTags'> },
  links: Link[],
  { add, removes, moveTo }: Retagging,
): Promise<{ plan: RetagPlan; unchanged: number[] }> {
  const target = moveTo === undefined ? undefined : await collectionById(context, moveTo);
  const edits = links.map((link) => {
    const before = tagNamesOf(link);
    const gained = add.filter((name) => !before.includes(name));
    const lost = before.filter((name) => removes(name) && !add.includes(name));
    const tags = [...before.filter((name) => !lost.includes(name)), ...gained];
    return { link, gained, lost, tags, moves: target !== undefined && target.id !== link.collectionId };
  });
  const isChange = (edit: (typeof edits)[number]): boolean =>
    edit.moves || edit.gained.length + edit.lost.length > 0;
  const changes = edits.filter(isChange);

  const each = changes.map(({ link, gained, lost, tags, moves }) => {
    const body = {
      ...(gained.length + lost.length > 0 && { tags: byName(tags) }),
      ...(moves && { collection: { id: moveTo } }),
    };
    return {
      id: link.id,
      writes: [context.write.updateLink({ path: { id: link.id }, body }, { seen: link })],
    };
  });
  const gained = new Set(changes.flatMap((change) => change.gained));
  const lost = new Set(changes.flatMap((change) => change.lost));
  // In a collection that is only shared with the account, tags are its owner's.
  const me = await context.read.getCurrentUser({});
  const own = changes
    .filter(({ link }) => link.collection.ownerId === me.id)
    .flatMap((change) => change.gained);
  const effects = [
    ...(gained.size > 0 ? [`add ${counted(gained.size, 'tag')}`] : []),
    ...(lost.size > 0 ? [`remove ${counted(lost.size, 'tag')}`] : []),
    ...(target ? [`move them to ${target.isPublic ? 'the public ' : ''}collection ${target.id}`] : []),
  ];
  return {
    plan: {
      writes: await createMissingTags(context, [...new Set(own)]),
      each,
      question: `Change ${listed(each, 'link')}: ${effects.join(', ')}?`,
    },
    unchanged: edits.filter((edit) => !isChange(edit)).map(({ link }) => link.id),
  };
}
