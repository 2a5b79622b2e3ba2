import type { Context, Handlers } from '../../generated/joplin/handlers.js';
import type { Note } from '../../generated/joplin/types.js';
import { matchingLines } from '../../generated/runtime/policies/text/lines.js';
import { findPassages, type Passage } from '../../generated/runtime/policies/text/passages.js';
import { sliceText } from '../../generated/runtime/policies/text/slices.js';
import { quote } from '../../generated/runtime/words.js';
import { noteSearch } from './lib/note-search.js';
import { textOf } from './lib/notes.js';
import { type FetchPage, filteredPage, pageResult, walk } from './lib/paging.js';
import { INDEX_LAG, searchWords } from './lib/query.js';
import { columnsOf, onlyColumns, plusColumns } from './lib/records.js';
import { withoutTagsField, withTags } from './lib/tags.js';
import { withIsoDates } from './lib/todos.js';
import { hasEncryptedNotes } from './lib/usage.js';

const COMMON = 'id,title,parent_id,created_time,updated_time,user_created_time,user_updated_time';
const COLUMNS = {
  note: `${COMMON},body,tags,is_todo,todo_due,todo_completed,source_url,author,latitude,longitude,altitude,is_conflict,markup_language`,
  folder: `${COMMON},icon,is_shared`,
  tag: COMMON,
};
const SNIPPET_CHARS = 200;
const LATE_SLASH = 'For exact text, the "/" must come first, as in /tomato notebook:Work.';
const ENCRYPTED = 'Some notes are still encrypted, and could not be searched.';

export const handler: Handlers['search'] = async (args, context) => {
  const { search_type: type, snippets, lines } = args;
  const query = args.query.trim();
  const unknown = columnsOf(args.fields).find((name) => !columnsOf(COLUMNS[type]).includes(name));
  if (unknown)
    throw context.refuse(`A ${type} has no field ${quote(unknown)}. Choose from: ${COLUMNS[type]}.`);
  if (snippets && type !== 'note') throw context.refuse('Only notes have snippets. Leave snippets out.');
  if (type !== 'note' && query === '') throw context.refuse('Give a title, or * for all.');
  if (lines && (type !== 'note' || !query.startsWith('/')))
    throw context.refuse(
      'lines needs a search of notes for exact text. Start the query with "/", or use snippets.',
    );

  const shown = plusColumns(args.fields, 'id');
  const needed = type === 'folder' ? ['deleted_time'] : snippets || lines ? ['body', 'markup_language'] : [];
  const fields = plusColumns(withoutTagsField(shown), ...needed);
  const notes = type === 'note' ? await noteSearch(context, query) : undefined;
  const asked = {
    query: notes?.query ?? query,
    type,
    fields: plusColumns(fields, ...(notes?.columns ?? [])),
  };
  const fetchPage: FetchPage<Note> = (position) => context.read.search({ query: { ...asked, ...position } });
  const position = { page: args.page, limit: args.limit };
  const passes = type === 'folder' ? (folder: Note): boolean => !folder.deleted_time : notes?.passes;
  const page = await (passes
    ? filteredPage(notes?.listed?.(asked.fields) ?? walk(fetchPage), position, passes)
    : fetchPage(position));

  const words = searchWords(query);
  const items = page.items.map((hit) => ({
    ...withIsoDates(onlyColumns(hit, shown)),
    ...(snippets && { snippet: snippetOf(hit, words) }),
    ...(lines && { lines: matchingLines(textOf(hit), notes?.exact?.texts ?? []) }),
  }));
  const result = pageResult({ ...page, items: await withTags(context, items, shown) }, position);
  if (items.length > 0 || args.page > 1) return result;
  if (type === 'note') return { ...result, hint: (await whyNone(context, query)).join(' ') || undefined };
  return query.includes('*') ? result : { ...result, hint: 'The whole title must match. Try *word*.' };
};

async function whyNone(context: Context, query: string): Promise<string[]> {
  const hints = query.startsWith('/') ? [] : [query.includes(' /') ? LATE_SLASH : INDEX_LAG];
  return (await hasEncryptedNotes(context)) ? [...hints, ENCRYPTED] : hints;
}

/** Its offset is one for notes_get. A note that matched by title or tag shows its opening. */
function snippetOf(note: Note, words: string[]): Passage {
  const text = textOf(note);
  for (const find of [words.join(' '), ...words]) {
    const [passage] = findPassages(text, find, {
      context: 80,
      maxChars: SNIPPET_CHARS,
      maxPassages: 1,
    }).passages;
    if (passage) return passage;
  }
  return { offset: 0, text: sliceText(text, { maxChars: SNIPPET_CHARS }).text };
}
