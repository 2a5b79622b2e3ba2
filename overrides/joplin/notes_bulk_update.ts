import type { Context, Handlers } from '../../generated/joplin/handlers.js';
import { count, firstFew, quote } from '../../generated/runtime/words.js';
import { notesIn } from './lib/notes.js';
import { INDEX_LAG } from './lib/query.js';
import { selectNotes } from './lib/selection.js';

export const handler: Handlers['notes_bulk_update'] = async ({ query, parent_id }, context) => {
  const plan = await context.bulk({
    select: () => selectNotes(context, query, parent_id),
    mayFindNone: true,
  });
  if (plan.selected.length === 0) {
    if (query?.startsWith('/') === false) plan.warnings.push(INDEX_LAG);
    if (parent_id) plan.warnings.push(...(await notesBelowWarning(context, parent_id)));
  }
  return {
    ...plan,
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

async function notesBelowWarning(context: Context, parentId: string): Promise<string[]> {
  const notebooks = await context.records.notebook.list();
  const below = await context.map(notebooks.withDescendants(parentId).slice(1), async ({ id }) => {
    const { length } = await notesIn(context, id);
    return length > 0 ? [`${quote(notebooks.pathOf(id))} (${count(length, 'note')})`] : [];
  });
  const holding = firstFew(below.flat());
  if (holding === '') return [];
  return [
    `parent_id takes only the notes directly in a notebook. Its sub-notebooks hold notes: ${holding}. Call once for each.`,
  ];
}
