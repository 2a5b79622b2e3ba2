import type { Context, Handlers, Planned } from '../../generated/joplin/handlers.js';
import { count, firstFew, quote } from '../../generated/runtime/words.js';
import { notebooksChosen } from './lib/notebooks.js';
import { notesIn } from './lib/notes.js';
import { INDEX_LAG } from './lib/query.js';
import { IN_READ_ONLY_NOTEBOOK, INTO_READ_ONLY_NOTEBOOK, readOnlyIds } from './lib/read-only.js';
import { notesWithIds, selectNotes } from './lib/selection.js';
import { fewNotesTagged } from './lib/tags.js';

export const handler: Handlers['notes_bulk_update'] = async (args, context) => {
  const { query, parent_id, sub_notebooks, move_to } = args;
  if (sub_notebooks && !parent_id)
    throw context.refuse('sub_notebooks needs a parent_id. Give one, or leave it out.');
  const readOnly = await readOnlyIds(context);
  if (move_to !== undefined && readOnly.has(move_to)) throw context.refuse(INTO_READ_ONLY_NOTEBOOK);
  const plan = await context.bulk({
    select: async () => selectNotes(context, query, await notebooksChosen(context, args)),
    lookUp: (ids) => notesWithIds(context, ids),
    showsAll: true,
    holders: ({ id }, chosen) => fewNotesTagged(context, id as string, chosen),
    refuses(note) {
      if (readOnly.has(note.parent_id ?? '')) return IN_READ_ONLY_NOTEBOOK;
      const isMoved = move_to !== undefined && move_to !== note.parent_id;
      return isMoved && note.encryption_applied
        ? 'Joplin cannot move a note that is still encrypted.'
        : undefined;
    },
    mayFindNone: true,
  });
  if (plan.selected.length === 0) {
    if (query?.startsWith('/') === false) plan.warnings.push(INDEX_LAG);
    if (parent_id && !sub_notebooks) plan.warnings.push(...(await notesBelowWarning(context, parent_id)));
  }
  return {
    ...plan,
    ...(plan.question &&
      parent_id && { question: plan.question + (await reachOf(context, parent_id, sub_notebooks)) }),
    // Joplin refuses to move a note of a read-only share, which then must not have been tagged either.
    each: plan.each.map(({ id, writes }) => ({
      id,
      writes: writes.toSorted((a, b) => turnOf(a) - turnOf(b)),
    })),
    result(done) {
      const { matched, changed, unchanged, missing, in_trash } = plan.result(done);
      return {
        matched: matched.length,
        updated: changed.length,
        unchanged: unchanged.length,
        ...(missing.length > 0 && { not_found: missing }),
        ...(in_trash.length > 0 && { in_trash }),
      };
    },
  };
};

const turnOf = ({ operation }: Planned): number => (operation === 'updateNote' ? 0 : 1);

async function reachOf({ records }: Context, parentId: string, isDeep: boolean | undefined): Promise<string> {
  const below = (await records.notebook.list()).withDescendants(parentId).length - 1;
  return below > 0
    ? ` Notes in the ${count(below, 'sub-notebook')} are ${isDeep ? '' : 'not '}included.`
    : '';
}

async function notesBelowWarning(context: Context, parentId: string): Promise<string[]> {
  const notebooks = await context.records.notebook.list();
  const below = await context.map(notebooks.withDescendants(parentId).slice(1), async ({ id }) => {
    const { length } = await notesIn(context, id);
    return length > 0 ? [`${quote(notebooks.pathOf(id))} (${count(length, 'note')})`] : [];
  });
  const holding = firstFew(below.flat());
  if (holding === '') return [];
  return [
    `parent_id takes only the notes directly in a notebook. Its sub-notebooks hold notes: ${holding}. Add sub_notebooks: true.`,
  ];
}
