import type { Bulk, Context, Write, Writer } from '../../../generated/linkwarden/handlers.js';
import type { Link } from '../../../generated/linkwarden/types.js';
import { type Action, actionsOn, count, theNamed } from '../../common/words.js';
import { tagNamesOf } from './query.js';
import { byName, createMissingTags } from './tags.js';

export interface Retagging {
  add: string[];
  remove: string[] | 'others';
  /** `place` is how the question calls it. */
  target: { id: number; place: string; writes: Write[] } | undefined;
  /** How the links were chosen, as a sentence. */
  chosen: string;
}

export interface RetagPlan {
  writes: Write[];
  each: Bulk[];
  question: string;
  named: Record<string, string>;
}

/** One write for each link that would change. The app's bulk route cannot say which links it reached. */
export async function planRetag(
  context: Context & { write: Writer<'updateLink' | 'upsertTags'> },
  links: Link[],
  { add, remove, target, chosen }: Retagging,
): Promise<{ plan: RetagPlan; unchanged: number[] }> {
  const edits = links.map((link) => {
    const before = tagNamesOf(link);
    const gained = add.filter((name) => !before.includes(name));
    const lost = before.filter(
      (name) => (remove === 'others' || remove.includes(name)) && !add.includes(name),
    );
    const tags = [...before.filter((name) => !lost.includes(name)), ...gained];
    return { link, gained, lost, tags, moves: target !== undefined && target.id !== link.collectionId };
  });
  const isChange = (edit: (typeof edits)[number]): boolean =>
    edit.moves || edit.gained.length + edit.lost.length > 0;
  const changes = edits.filter(isChange);

  const each = changes.map(({ link, gained, lost, tags, moves }) => {
    const body = {
      ...(gained.length + lost.length > 0 && { tags: byName(tags) }),
      ...(moves && { collection: { id: target?.id } }),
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
  const taken = remove === 'others' ? count(lost.size, 'other tag') : theNamed('tag', remove);
  const actions: Action[] = [
    target !== undefined && ((them) => `move ${them} to ${target.place}`),
    gained.size > 0 && ((them) => `add ${theNamed('tag', add)} to ${them}`),
    lost.size > 0 && ((them) => `take ${taken} off ${them}`),
  ];
  return {
    plan: {
      writes:
        each.length > 0
          ? [...(target?.writes ?? []), ...(await createMissingTags(context, [...new Set(own)]))]
          : [],
      each,
      question: `${actionsOn(actions, each.length, 'link')}? ${chosen}`,
      named: remove === 'others' && lost.size > 0 ? { 'The other tags': [...lost].join(', ') } : {},
    },
    unchanged: edits.filter((edit) => !isChange(edit)).map(({ link }) => link.id),
  };
}
