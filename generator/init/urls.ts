// Proposes a guard for the URLs that the app fetches. One that it only stores may well be on localhost.
import { EACH, formatPath, type Segment } from '../../templates/runtime/paths.js';
import { count } from '../../templates/runtime/words.js';
import { bareRoute } from '../model/addresses.js';
import { isWrite, type Model, type Operation } from '../model/model.js';
import { snakeCase } from '../model/naming.js';
import { declaredFields, findPath, itemsOf, possibleTypes, variantsOf } from '../model/schema-paths.js';
import type { SchemaCatalog } from '../schema/catalog.js';
import { type JsonSchema, propertyOf } from '../schema/json-schema.js';
import { type Advice, sectionsBy } from './advice.js';
import type { Section } from './yaml.js';

const DEEPEST = 5;
const anyOf = (words: string): RegExp => new RegExp(`(?:^|_)(?:${words})s?(?:_|$)`);

const URL_NAME = /(?:^|_)(?:ur[li]|href|webhook|endpoint|(?:clone|remote)_addr(?:ess)?)s?$/;
const URL_FORMAT = /^(?:ur[li]|iri)$/;
/** A browser follows these, whatever the operation is for. */
const FOR_A_BROWSER = anyOf(
  'browser|redirect|return|website|web_site|homepage|home_page|html|blog|auth|authorization',
);
const USUALLY_SHOWN = anyOf(
  'external|target|link|icon|logo|style|developer|doc|documentation|help|term|privacy|profile',
);
const FETCHED_NAME = anyOf(
  'webhook|hook|callback|payload|notify|notification|clone|remote|mirror|feed|import|fetch|token|user_info|jwk|issuer',
);
const HOOKS = anyOf('webhook|hook');
const FETCHING_ROUTE = anyOf(
  'webhook|hook|mirror|migrate|migration|import|scrape|crawl|fetch|feed|rss|unfurl|link_metadata|url',
);
const SAYS_FETCHED =
  /\b(?:fetch|download|scrap|crawl|clon|deliver)(?:e?s|ed?|ing)?\b|\b(?:be|is|are) (?:called|requested|(?:sent|posted) to)\b/i;
const SAYS_STORED =
  /\b(?:never|not) (?:be )?(?:fetch|download|visit|request)|\bonly (?:stored|shown|displayed)/i;
const LOOKUP = anyOf('by|list|search|find');
const REPOSITORY = anyOf('clone|mirror|git|repo|repository|repositories|vcs');
const SETTINGS_MAP = /^(?:config|configuration|settings|options)$/;

type Verdict = 'fetched' | 'stored' | 'unknown';

interface Url {
  path: Segment[];
  description: string;
}

interface Judged extends Url {
  verdict: Verdict;
  /** The same for a create and an update of one record, since what one fetches the other may. */
  field: string;
}

function urlsIn(schema: JsonSchema, path: Segment[], catalog: SchemaCatalog, route: string): Url[] {
  const name = snakeCase(path.findLast((segment) => segment !== EACH) ?? '');
  const variants = variantsOf(schema, catalog);
  const isUrl =
    possibleTypes(schema, catalog).includes('string') &&
    !variants.some((variant) => variant.enum) &&
    (URL_NAME.test(name) || variants.some(({ format = '' }) => URL_FORMAT.test(format)));
  if (isUrl) return [{ path, description: schema.description ?? catalog.resolve(schema).description ?? '' }];
  if (path.length > DEEPEST) return [];
  const [items, fields] = [itemsOf(schema, catalog), declaredFields(schema, catalog)];
  // A webhook's address often sits in a map whose keys the spec leaves open.
  const isOpen = fields.size === 0 && 'schema' in findPath(schema, ['url'], catalog);
  if (isOpen && HOOKS.test(route) && SETTINGS_MAP.test(name)) {
    const value = catalog.resolve(schema).additionalProperties || {};
    const types = possibleTypes(value, catalog);
    return types.length === 0 || types.includes('string')
      ? [{ path: [...path, 'url'], description: '' }]
      : [];
  }
  return [
    ...(items ? urlsIn(items, [...path, EACH], catalog, route) : []),
    ...[...fields].flatMap(([key, field]) => urlsIn(field, [...path, key], catalog, route)),
  ];
}

function namesIn({ path }: Url): string[] {
  return path.slice(1).flatMap((segment) => (segment === EACH ? [] : snakeCase(segment)));
}

function verdictOn(url: Url, operation: Operation, route: string): Verdict {
  const names = namesIn(url);
  const name = names.at(-1) ?? '';
  const [summary = ''] = operation.description.split('\n');
  if (FOR_A_BROWSER.test(name) || SAYS_STORED.test(url.description)) return 'stored';
  // In a sign-in, the callback is where the browser goes next.
  if (/(?:^|_)oauth/.test(route) && /callback|^url$/.test(name)) return 'stored';
  if (FETCHED_NAME.test(name) || SAYS_FETCHED.test(url.description)) return 'fetched';
  const isHook = HOOKS.test([route, ...names].join('_'));
  if (USUALLY_SHOWN.test(name) && !(isHook && name.startsWith('target'))) return 'stored';
  if (isHook || FETCHING_ROUTE.test(names.at(-2) ?? '')) return 'fetched';
  // Further down, a URL belongs to a part or to another record, of which the operation's words say nothing.
  if (names.length > 1) return names.length > 2 ? 'stored' : 'unknown';
  const isLookup = !isWrite(operation) && LOOKUP.test(route);
  return !isLookup && (FETCHING_ROUTE.test(route) || SAYS_FETCHED.test(summary)) ? 'fetched' : 'unknown';
}

function guardOf(urls: Url[], route: string): object {
  const isClone = (url: Url): boolean =>
    !HOOKS.test(route) &&
    (REPOSITORY.test([route, ...namesIn(url)].join('_')) || /\bgit\b/i.test(url.description));
  const fetchedUrl = urls.map(({ path }) => formatPath(path));
  return { guard: { fetchedUrl, schemes: urls.some(isClone) ? ['git', 'ssh'] : undefined } };
}

function wordsOf({ endpoint, id }: Operation): string {
  return snakeCase(`${endpoint.path.replace(/\{[^{}]*\}/g, '')} ${id}`);
}

function judgedUrls(operation: Operation, catalog: SchemaCatalog): Judged[] {
  const route = wordsOf(operation);
  const query = propertyOf(operation.request, 'query') ?? {};
  // In a read, an optional URL is most likely a filter.
  const parameters = [...declaredFields(query, catalog)].filter(
    ([name]) => isWrite(operation) || query.required?.includes(name) || name === 'url',
  );
  const urls = [
    ...parameters.flatMap(([name, schema]) => urlsIn(schema, ['query', name], catalog, route)),
    ...urlsIn(propertyOf(operation.request, 'body') ?? {}, ['body'], catalog, route),
  ];
  const collection = bareRoute(operation).replace(/\/\{\}$/, '');
  return urls.map((url) => ({
    ...url,
    verdict: verdictOn(url, operation, route),
    field: `${collection} ${formatPath(url.path)}`,
  }));
}

function guardSections(urls: Judged[], known: ReadonlySet<string>, route: string): Section[] {
  const fetched = urls.filter(({ field }) => known.has(field));
  const unknown = urls.filter(({ field, verdict }) => verdict === 'unknown' && !known.has(field));
  const guard = {
    comment: ['The app fetches these, so they must not lead to its own machine or to a metadata service.'],
    value: guardOf(fetched, route),
  };
  const doubt = {
    comment: [
      'REVIEW: nothing says whether the app fetches these or only stores them. Guard each that it fetches.',
    ],
    example: guardOf(unknown, route),
  };
  return [...(fetched.length > 0 ? [guard] : []), ...(unknown.length > 0 ? [doubt] : [])];
}

export function proposeGuards({ operations: all, catalogs }: Model): Advice {
  const sending = all.filter(({ endpoint }) => endpoint.method !== 'DELETE');
  const urls = new Map(sending.map((operation) => [operation, judgedUrls(operation, catalogs.requests)]));
  const known = new Set(
    [...urls.values()].flat().flatMap(({ verdict, field }) => (verdict === 'fetched' ? field : [])),
  );
  const operations = sectionsBy(sending, (operation) =>
    guardSections(urls.get(operation) ?? [], known, wordsOf(operation)),
  );
  const having = (key: keyof Section): Operation[] =>
    all.filter((operation) => operations.get(operation)?.some((section) => section[key]));
  const [guarded, doubtful] = [having('value'), having('example')];
  const sentence = `The app may fetch an unguarded URL in ${count(doubtful.length, 'operation')}.`;
  return {
    operations,
    covered: guarded.length > 0 ? [`URL guards on ${count(guarded.length, 'operation')}.`] : [],
    doubts: doubtful.length > 0 ? [{ sentence, operations: doubtful }] : [],
  };
}
