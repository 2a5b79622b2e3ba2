// Proposes `page` from a read's parameters and the shape of its reply.
import { formatPath } from '../../templates/runtime/paths.js';
import { count } from '../../templates/runtime/words.js';
import { RESULT_FIELDS } from '../model/listing.js';
import { type Catalogs, isWrite, type Model, type Operation } from '../model/model.js';
import { snakeCase } from '../model/naming.js';
import { listName, type PageRule, pageFields } from '../model/paging.js';
import { declaredFields, possibleTypes } from '../model/schema-paths.js';
import type { SchemaCatalog } from '../schema/catalog.js';
import { type JsonSchema, propertyOf } from '../schema/json-schema.js';
import type { Advice } from './advice.js';
import { hasToolAllowlist } from './secrets.js';
import type { Section } from './yaml.js';

const SIZE = 100;
const PAGE = /^page(?:_(?:number|num|no|index))?$/;
const OFFSET = /^(?:(?:page_)?offset|skip|start_(?:at|index)|first_result)$/;
/** These may as well be a time or a count. */
const UNCLEAR_OFFSET = /^(?:first|start|from)$/;
const CURSOR =
  /^(?:(?:page_|start_|next_)?cursor|(?:page|next|next_page|continuation)_token|after|starting_after|marker)$/;
const LIMIT = /^(?:(?:page_)?limit|per_page|page_?size|size|max|max_results|take|top|count)$/;
const TOTAL = /^(?:total(?:_(?:count|items|elements|results|size|records))?|count)$/;
const NEXT = /^(?:next_(?:cursor|token|page_token|marker)|continuation_token)$/;
/** What a page's own result says as well, so that leaving it out loses nothing. */
const MARKER =
  /^(?:ok|success|status|object|kind|next|prev|previous|first|last|self|pages|more|(?:total|last|next|prev|previous|current)_pages?|page_count|has_(?:more|next|previous|prev)(?:_page)?)$/;
const MARKER_HOLDER = /^(?:meta|metadata|pagination|paging|page_info|links)$/;

interface Field {
  name: string;
  path: string;
  words: string;
  schema: JsonSchema;
  types: string[];
}

interface Found {
  page: PageRule;
  /** Finishes the sentence "It is a comment, since ...". */
  doubt: string | undefined;
}

function fieldsOf(schema: JsonSchema, catalog: SchemaCatalog, above: string[] = []): Field[] {
  return [...declaredFields(schema, catalog)].map(([name, field]) => ({
    name,
    path: formatPath([...above, name]),
    words: snakeCase(name),
    schema: { ...catalog.resolve(field), ...field },
    types: possibleTypes(field, catalog),
  }));
}

/** A query is text anyway, and some specs say no more. */
function isCounter({ types, schema }: Field): boolean {
  return (
    !schema.enum &&
    !schema.format?.startsWith('date') &&
    !types.includes('array') &&
    !types.includes('boolean')
  );
}

const isNumber = ({ types }: Field): boolean => types.includes('integer') || types.includes('number');

/** Without a word from the spec, the server finds out. */
function firstPageOf({ schema }: Field): 0 | 1 | undefined {
  const { description = '', minimum } = schema;
  if (/\b(?:1|one)[- ](?:based|indexed)|start\w* (?:at|from|with) 1\b/i.test(description)) return 1;
  if (/\b(?:0|zero)[- ](?:based|indexed)|start\w* (?:at|from|with) 0\b/i.test(description)) return 0;
  return schema.default === 1 || minimum === 1 ? 1 : undefined;
}

function requestPart({ request }: Operation, { requests }: Catalogs): PageRule | undefined {
  const query = fieldsOf(propertyOf(request, 'query') ?? {}, requests).filter(isCounter);
  const named = (pattern: RegExp): Field | undefined => query.find(({ words }) => pattern.test(words));
  const limit = query.find((field) => LIMIT.test(field.words) && isNumber(field));
  const { maximum = SIZE, default: usual } = limit?.schema ?? {};
  const size = Math.max(Math.floor(Math.min(maximum, SIZE)), Number.isInteger(usual) ? Number(usual) : 1);
  const sizing = limit && { limit: limit.name, size };
  const isPosition = ({ words, schema }: Field): boolean =>
    OFFSET.test(words) ||
    (UNCLEAR_OFFSET.test(words) &&
      (limit?.words === 'max' || /offset|index|position/i.test(schema.description ?? '')));
  const page = query.find((field) => PAGE.test(field.words) && isNumber(field));
  const offset = query.find((field) => isPosition(field) && isNumber(field));
  const cursor = named(CURSOR) ?? named(PAGE);
  if (page) return { style: 'page', param: page.name, ...sizing, first: firstPageOf(page) };
  if (offset) return { style: 'offset', param: offset.name, ...sizing };
  return cursor && { style: 'cursor', param: cursor.name, ...sizing };
}

function wrapped(rule: PageRule, list: Field, others: Field[], replies: SchemaCatalog): Found {
  const markers = others.flatMap((field) => {
    const inner = MARKER_HOLDER.test(field.words) ? fieldsOf(field.schema, replies, [field.name]) : [];
    return inner.length > 0 ? inner : [field];
  });
  const totals = markers.filter((field) => TOTAL.test(field.words) && isNumber(field));
  const total = totals.find(({ words }) => words !== 'count') ?? totals[0];
  const next = rule.style === 'cursor' ? markers.find(({ words }) => NEXT.test(words)) : undefined;
  const page = { ...rule, items: list.path, ...(next ? { next: next.path } : { total: total?.path }) };
  const isTold = ({ words }: Field): boolean =>
    [MARKER, PAGE, OFFSET, LIMIT, NEXT].some((pattern) => pattern.test(words)) ||
    (!next && TOTAL.test(words));
  const lost = markers.filter((field) => !isTold(field)).map(({ path }) => path);
  if (lost.length > 0) return { page, doubt: `a page's result would lack ${lost.join(', ')}` };
  if ([...RESULT_FIELDS, ...Object.keys(pageFields(page))].includes(listName(page)))
    return {
      page,
      doubt: 'the list has the name of another field of the result, and needs "output: { as }"',
    };
  // This style ends where the total says, with no look at the next page.
  const isVague =
    rule.style === 'offset' && total?.words === 'count' && !markers.some(({ words }) => words === 'next');
  return { page, doubt: isVague ? '"count" may be the length of one page' : undefined };
}

function pagingOf(read: Operation, catalogs: Catalogs): Found | undefined {
  const rule = requestPart(read, catalogs);
  const { format, headers } = read.endpoint.reply;
  if (!rule || isWrite(read) || format === 'file') return undefined;
  const types = possibleTypes(read.reply, catalogs.replies).filter((type) => type !== 'null');
  const fields = fieldsOf(read.reply, catalogs.replies);
  const [list, ...rivals] = fields.filter((field) => field.types.includes('array'));
  let found: Found;
  if (types.join() === 'array') found = { page: rule, doubt: undefined };
  else if (list && rivals.length === 0 && !types.includes('array')) {
    const others = fields.filter((field) => field !== list);
    found = wrapped(rule, list, others, catalogs.replies);
  } else if (fields.length > 0 && !list) return undefined;
  else found = { page: rule, doubt: 'the spec does not show one list in the reply' };
  if (found.page.style === 'cursor' && !found.page.next && !headers?.includes('link'))
    found.doubt ??= 'only a Link header could give the next cursor, and the spec declares none';
  if (format === 'either') found.doubt ??= 'the reply may be a file';
  if (hasToolAllowlist(read, catalogs)) found.doubt ??= 'its tool\'s "output" holds secrets back';
  return found;
}

function sectionOf({ page, doubt }: Found): Section {
  return doubt === undefined
    ? { comment: ['The result says how to go on, and a script can read the whole list.'], value: { page } }
    : { comment: [`REVIEW: this looks paged. It is a comment, since ${doubt}.`], example: { page } };
}

export function proposePaging({ operations, catalogs }: Model): Advice {
  const lists = operations.flatMap((read) => {
    const found = pagingOf(read, catalogs);
    return found ? { read, ...found } : [];
  });
  const doubtful = lists.filter(({ doubt }) => doubt !== undefined).map(({ read }) => read);
  const sure = lists.length - doubtful.length;
  const sentence = `Paging is only a comment for ${count(doubtful.length, 'list')}, which no script can read whole.`;
  return {
    operations: new Map(lists.map((found) => [found.read, [sectionOf(found)]])),
    covered: sure > 0 ? [`Paging for ${count(sure, 'list')}.`] : [],
    doubts: doubtful.length > 0 ? [{ sentence, operations: doubtful }] : [],
  };
}
