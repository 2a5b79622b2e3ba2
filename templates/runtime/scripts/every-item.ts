// `all.<tool>`: the pages of a list, to the last. A list that may have more, and no known way to it, is refused.
import type { ToolReader } from '../call/read-call.js';
import type { Call } from '../change/change.js';
import type { JsonObject } from '../contract.js';
import { ToolError } from '../errors.js';
import { digest } from '../fingerprint.js';
import { identityOf, isRecord, stringifyJson } from '../json.js';
import { fieldOf, valueAt } from '../paths.js';
import { nextRequest } from '../reads/context.js';
import { trimmed } from '../results/trim.js';
import type { ApiRequest } from '../upstream/endpoint.js';
import { PAGING_NAME, type Page } from './protocol.js';

/** The arguments by which a handler's tool goes on, and the result field that has each one's next value. */
const MARKERS = [
  ['page', 'next_page'],
  ['cursor', 'next_cursor'],
  ['offset', 'next.offset'],
  ['offset', 'next_offset'],
] as const;

export interface ListPage extends Page {
  fields: JsonObject;
}

function argumentsOf({ listing }: Call): JsonObject {
  return (listing.inputSchema.properties ?? {}) as JsonObject;
}

function notWhole({ listing }: Call, why: string): ToolError {
  return new ToolError(
    'invalid-input',
    `${why}, so its list cannot be read whole. Call tools.${listing.name} for each page.`,
  );
}

function itemsIn(call: Call, fields: JsonObject): Omit<Page, 'isLast'> {
  const { list, as = '' } = call.tool.output;
  const value = fieldOf(trimmed(call, fields), list ?? as);
  if (Array.isArray(value)) return { items: value, path: [list ?? as] };
  const [found, ...rivals] = Object.entries(isRecord(value) && list === undefined ? value : {}).flatMap(
    ([key, items]) => (Array.isArray(items) ? { items, path: [as, key] } : []),
  );
  if (found && rivals.length === 0) return found;
  throw new ToolError(
    'invalid-input',
    `It does not return one list. Call tools.${call.listing.name} instead.`,
  );
}

/** A tool without a handler is paged by its requests, whichever of their parameters it offers as arguments. */
async function* byRequests(call: Call, reader: ToolReader): AsyncGenerator<ListPage> {
  const paging = call.tool.operation?.paging;
  const prepared = await reader.prepare(call.args);
  const visited = new Set<string>();
  for (let request: ApiRequest | undefined = paging?.widest(prepared.request); request && paging; ) {
    if (visited.size === visited.add(identityOf(request)).size) throw notWhole(call, 'Its pages do not end');
    const { assembled, reply } = await reader.send({ ...prepared, request });
    request = nextRequest(paging, reply, request);
    yield { fields: assembled.fields, ...itemsIn(call, assembled.fields), isLast: request === undefined };
  }
}

function nextArguments(call: Call, fields: JsonObject): JsonObject | undefined {
  if (isRecord(fields.continue_with)) return fields.continue_with;
  const names = Object.keys(argumentsOf(call));
  const markers = MARKERS.filter(([name]) => call.tool.handler && names.includes(name));
  for (const [name, path] of markers) {
    const value = valueAt(fields, path);
    if (value !== undefined && value !== null) return { [name]: value };
  }
  const links = String(valueAt(fields, 'http.headers.link'));
  const saysMore = fields.has_more === true || fields.complete === false || /rel="?next/.test(links);
  const isUndeclared = !call.tool.handler && names.some((name) => PAGING_NAME.test(name));
  if (saysMore || isUndeclared)
    throw notWhole(call, 'The server is not told how its pages follow each other');
  return undefined;
}

async function* byArguments(call: Call, reader: ToolReader): AsyncGenerator<ListPage> {
  const limit = valueAt(argumentsOf(call), 'limit.maximum');
  const isOwn = call.tool.handler !== undefined || call.tool.builtIn !== undefined;
  let args = isOwn && typeof limit === 'number' ? { ...call.args, limit } : call.args;
  for (const visited = new Set<string>(); ; ) {
    if (visited.size === visited.add(identityOf(args)).size) throw notWhole(call, 'Its pages do not end');
    const { fields } = (await reader.read(args)).assembled;
    const found = itemsIn(call, fields);
    const next = nextArguments(call, fields);
    yield { fields, ...found, isLast: next === undefined };
    args = { ...args, ...next };
  }
}

/** Where the order shifts between pages, a record that comes twice has taken the place of another. */
async function* withoutRepeats(pages: AsyncGenerator<ListPage>): AsyncGenerator<ListPage> {
  const earlier = new Set<string>();
  for await (const page of pages) {
    const records = page.items.filter((item) => fieldOf(item, 'id') !== undefined);
    const keys = records.map((record) => digest(stringifyJson(record)));
    if (keys.some((key) => earlier.has(key))) {
      throw new ToolError(
        'invalid-input',
        'A record came on two pages, so another may be missing. Try again, or sort by a field in which records do not tie.',
      );
    }
    for (const key of keys) earlier.add(key);
    yield page;
  }
}

/** All pages share one reader, so a handler that starts each from the top of the list repeats no request. */
export function pagesOf(call: Call, reader: ToolReader): AsyncGenerator<ListPage> {
  const read = call.tool.output.kind === 'page' && !call.tool.handler ? byRequests : byArguments;
  return withoutRepeats(read(call, reader));
}
