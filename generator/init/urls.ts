// Finds the values of a request that look like a URL that the app might fetch.
import { EACH, formatPath, type Segment } from '../../templates/runtime/paths.js';
import { count } from '../../templates/runtime/words.js';
import { isWrite, type Model, type Operation } from '../model/model.js';
import { snakeCase } from '../model/naming.js';
import { declaredFields, itemsOf, possibleTypes, variantsOf } from '../model/schema-paths.js';
import type { SchemaCatalog } from '../schema/catalog.js';
import { type JsonSchema, propertyOf } from '../schema/json-schema.js';
import { type Advice, sectionsBy } from './advice.js';
import type { Section } from './yaml.js';

const DEEPEST = 5;
const URL_NAME = /(?:^|_)(?:ur[li]|href|webhook|(?:clone|remote)_addr(?:ess)?)s?$/;
const URL_FORMAT = /^(?:ur[li]|iri)$/;
/** A browser follows these, not the app, and they often lead to localhost or to a scheme of their own. */
const FOR_A_BROWSER = /redirect/;

export function urlFields(operation: Operation, catalog: SchemaCatalog): string[] {
  const query = propertyOf(operation.request, 'query') ?? {};
  const body = propertyOf(operation.request, 'body') ?? {};
  // In a read, an optional URL is most likely a filter.
  const parameters = [...declaredFields(query, catalog)].filter(
    ([name]) => isWrite(operation) || query.required?.includes(name) || name === 'url',
  );
  return [
    ...parameters.flatMap(([name, schema]) => urlsIn(schema, ['query', name], catalog)),
    ...urlsIn(body, ['body'], catalog),
  ];
}

function urlsIn(schema: JsonSchema, path: Segment[], catalog: SchemaCatalog): string[] {
  const name = snakeCase(path.findLast((segment) => segment !== EACH) ?? '');
  const variants = variantsOf(schema, catalog);
  const isUrl =
    possibleTypes(schema, catalog).includes('string') &&
    !variants.some((variant) => variant.enum) &&
    (URL_NAME.test(name) || variants.some(({ format = '' }) => URL_FORMAT.test(format)));
  if (isUrl) return FOR_A_BROWSER.test(name) ? [] : [formatPath(path)];
  if (path.length > DEEPEST) return [];
  const items = itemsOf(schema, catalog);
  return [
    ...(items ? urlsIn(items, [...path, EACH], catalog) : []),
    ...[...declaredFields(schema, catalog)].flatMap(([key, field]) => urlsIn(field, [...path, key], catalog)),
  ];
}

export function proposeGuards(model: Model): Advice {
  const operations = sectionsBy(model.operations, (operation) => guardSections(operation, model));
  return {
    operations,
    covered: operations.size > 0 ? [`URL guards on ${count(operations.size, 'operation')}.`] : [],
  };
}

function guardSections(operation: Operation, { catalogs }: Model): Section[] | undefined {
  const fetchedUrl = urlFields(operation, catalogs.requests);
  if (fetchedUrl.length === 0) return undefined;
  const comment = [
    'These must be http(s) URLs that do not lead to the machine that the app runs on, or to a metadata service.',
    'Remove one that the app only stores.',
  ];
  return [{ comment, value: { guard: { fetchedUrl } } }];
}
