import type { Handlers } from '../../generated/joplin/handlers.js';
import type { Note } from '../../generated/joplin/types.js';
import { htmlToText } from '../../generated/runtime/policies/text/html.js';
import { findPassages, type Passage } from '../../generated/runtime/policies/text/passages.js';
import { sliceText } from '../../generated/runtime/policies/text/slices.js';
import { quote } from '../../generated/runtime/words.js';
import { isHtml } from './lib/notes.js';
import { type FetchPage, filteredPage, pageResult, walk } from './lib/paging.js';
import { exactSearch, INDEX_LAG, searchWords } from './lib/query.js';
import { columnsOf, onlyColumns, plusColumns } from './lib/records.js';
import { checkQuery } from './lib/selection.js';
import { withIsoDates } from './lib/todos.js';

const COMMON = 'id,title,parent_id,created_time,updated_time,user_created_time,user_updated_time';
const COLUMNS = {
  note: `${COMMON},body,is_todo,todo_due,todo_completed,source_url,author,latitude,longitude,altitude,is_conflict,markup_language`,
  folder: `${COMMON},icon,is_shared`,
  tag: COMMON,
};
const SNIPPET_CHARS = 200;

export const handler: Handlers['search'] = async (args, context) => {
  const { search_type: type, snippets } = args;
  const query = args.query.trim();
  const unknown = columnsOf(args.fields).find((name) => !columnsOf(COLUMNS[type]).includes(name));
  if (unknown)
    throw context.refuse(`A ${type} has no field ${quote(unknown)}. Choose from: ${COLUMNS[type]}.`);
  if (snippets && type !== 'note') throw context.refuse('Only notes have snippets. Leave snippets out.');
  if (type === 'note') await checkQuery(context, query);
  else if (query === '') throw context.refuse('Give a title, or * for all.');

  const shown = plusColumns(args.fields, 'id');
  const exact = type === 'note' ? exactSearch(query) : undefined;
  const needed =
    type === 'folder' ? ['deleted_time'] : snippets || exact ? ['title', 'body', 'markup_language'] : [];
  const asked = { query: exact?.query ?? query, type, fields: plusColumns(shown, ...needed) };
  const fetchPage: FetchPage<Note> = (position) => context.read.search({ query: { ...asked, ...position } });
  const position = { page: args.page, limit: args.limit };
  const passes = type === 'folder' ? (folder: Note): boolean => !folder.deleted_time : exact?.matches;
  const page = await (passes ? filteredPage(walk(fetchPage), position, passes) : fetchPage(position));

  const words = searchWords(query);
  const items = page.items.map((hit) => ({
    ...withIsoDates(onlyColumns(hit, shown)),
    ...(snippets && { snippet: snippetOf(hit, words) }),
  }));
  const result = pageResult({ ...page, items }, position);
  if (items.length > 0 || args.page > 1) return result;
  if (type === 'note') return exact ? result : { ...result, hint: INDEX_LAG };
  return query.includes('*') ? result : { ...result, hint: 'The whole title must match. Try *word*.' };
};

/** Its offset is one for notes_get. A note that matched by title or tag shows its opening. */
function snippetOf(note: Note, words: string[]): Passage {
  const text = isHtml(note) ? htmlToText(note.body ?? '') : (note.body ?? '');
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
