import type { Arguments, Handlers } from '../../generated/joplin/handlers.js';
import {
  type Action,
  actionsOn,
  chosenById,
  inWords,
  leftOutIds,
  quoted,
  theNamed,
  theQuery,
} from '../common/words.js';
import { INDEX_LAG } from './lib/query.js';
import { notesBelowWarning, selectNotes } from './lib/selection.js';
import { allTags, findTag, planTags, tagsOf, titleKey } from './lib/tags.js';

const MOST_NOTES = 10_000;

export const handler: Handlers['notes_bulk_update'] = async (args, context) => {
  const { write } = context;
  const { add_tags = [], remove_tags = [], move_to } = args;
  const retags = add_tags.length + remove_tags.length > 0;
  if (!retags && !move_to) throw context.refuse('Say what to change: add_tags, remove_tags or move_to.');
  const known = retags ? await allTags(context) : [];
  const identity = (title: string): string => findTag(context, known, title)?.id ?? titleKey(title);
  const both = add_tags.find((title) => remove_tags.map(identity).includes(identity(title)));
  if (both) throw context.refuse(`${quoted(both)} is in add_tags and in remove_tags. Keep it in one.`);

  const { notes, ...left } = await selectNotes(context, args);
  if (notes.length > MOST_NOTES) {
    throw context.refuse(`That is ${notes.length} notes, and the limit is ${MOST_NOTES}. Narrow the choice.`);
  }
  const added = await planTags(context, write, add_tags);
  const removedIds = new Set(remove_tags.flatMap((title) => findTag(context, known, title)?.id ?? []));
  const planned = await context.map(notes, async ({ id, parent_id }) => {
    const present = retags ? (await tagsOf(context, id)).map((tag) => tag.id) : [];
    const toAdd = added.ids.filter((tagId) => !present.includes(tagId));
    const toRemove = present.filter((tagId) => removedIds.has(tagId));
    const moves = move_to !== undefined && move_to !== parent_id;
    const writes = [
      ...toAdd.map((tagId) => write.tagNote({ path: { id: tagId }, body: { id } })),
      ...toRemove.map((tagId) => write.untagNote({ path: { id: tagId, noteId: id } })),
      ...(moves ? [write.updateNote({ path: { id }, body: { parent_id: move_to } })] : []),
    ];
    return { id, writes };
  });
  const each = planned.filter(({ writes }) => writes.length > 0);

  const counts = { matched: notes.length, unchanged: notes.length - each.length, ...left };
  const warnings = [
    ...leftOutIds(left.not_found, 'not found'),
    ...leftOutIds(left.in_trash, 'in the trash'),
    ...remove_tags
      .filter((title) => !findTag(context, known, title))
      .map((title) => `No tag is ${quoted(title)}.`),
    ...(notes.length === 0 && args.query?.startsWith('/') === false ? [INDEX_LAG] : []),
    ...(notes.length === 0 && args.parent_id ? await notesBelowWarning(context, args.parent_id) : []),
  ];
  if (each.length === 0) return { warnings, result: () => ({ ...counts, updated: 0 }) };
  return {
    writes: added.creates,
    each,
    warnings,
    question: questionOf(context.given, each.length),
    result: (done) => ({ ...counts, updated: done.succeeded.length }),
  };
};

function questionOf(given: Partial<Arguments['notes_bulk_update']>, amount: number): string {
  const { add_tags = [], remove_tags = [], move_to, note_ids, query, parent_id } = given;
  const actions: Action[] = [
    move_to !== undefined && ((notes) => `move ${notes} to ${quoted(move_to)}`),
    add_tags.length > 0 && ((notes) => `add ${theNamed('tag', add_tags)} to ${notes}`),
    remove_tags.length > 0 && ((notes) => `take ${theNamed('tag', remove_tags)} off ${notes}`),
  ];
  const filters = [
    ...(query ? [theQuery(query)] : []),
    ...(parent_id ? [`being directly in ${quoted(parent_id)}`] : []),
  ];
  return `${actionsOn(actions, amount, 'note')}? ${note_ids ? chosenById(note_ids) : `Chosen by ${inWords(filters)}.`}`;
}
