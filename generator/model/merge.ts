import { EACH, formatPath, parsePath, type Segment } from '../../templates/runtime/paths.js';
import type { At } from '../at.js';
import type { OperationFile } from '../overrides/operation-file.js';
import type { SchemaCatalog } from '../schema/catalog.js';
import { coversType, type JsonSchema, propertyOf } from '../schema/json-schema.js';
import type { ApiOperation } from './model.js';
import { findPath, possibleTypes, propertiesOf, schemaAt, variantsOf } from './schema-paths.js';
import { replyField, type Scope } from './scope.js';

type Lists = NonNullable<OperationFile['merge']>;
const LISTS = ['keep', 'keepIfPresent', 'skip'] as const;

/** The body fields that no listed path covers. It looks inside a field only where a listed path does. */
function unlistedFields(
  schema: JsonSchema,
  listed: Segment[][],
  catalog: SchemaCatalog,
  above: Segment[] = [],
): string[] {
  const children = variantsOf(schema, catalog).flatMap((variant): [Segment, JsonSchema][] => [
    ...propertiesOf(variant),
    ...(variant.items ? [[EACH, variant.items] as [Segment, JsonSchema]] : []),
  ]);
  const paths = children.flatMap(([segment, child]) => {
    const within = listed.filter(([first]) => first === segment).map((path) => path.slice(1));
    if (within.length === 0) return [formatPath([...above, segment])];
    return within.some((path) => path.length === 0)
      ? []
      : unlistedFields(child, within, catalog, [...above, segment]);
  });
  return [...new Set(paths)];
}

/** A field in no list would be wiped by every update, as soon as the app gains it. */
export function fieldsAtRisk({ request }: ApiOperation, merge: Lists, requests: SchemaCatalog): string[] {
  const listed = LISTS.flatMap((key) => merge[key] ?? []).map(parsePath);
  return unlistedFields(propertyOf(request, 'body') ?? {}, listed, requests);
}

/** An open body stores fields that no list can name, and those are all that the spec does not. */
export function namedFieldsIfOpen(
  { request }: ApiOperation,
  { reply }: ApiOperation,
  { catalogs: { requests, replies } }: Scope,
): string[] | undefined {
  const bodies = variantsOf(propertyOf(request, 'body') ?? {}, requests);
  if (!bodies.some(({ additionalProperties }) => additionalProperties)) return undefined;
  const fields = [...bodies, ...variantsOf(reply, replies)].flatMap(propertiesOf);
  return [...new Set(fields.map(([name]) => name))];
}

/** A null that the spec forbids would fail a write that goes through without the field. */
export function fieldsWithoutNull(
  { request }: ApiOperation,
  { reply }: ApiOperation,
  { keepIfPresent = [] }: Lists,
  { catalogs: { requests, replies } }: Scope,
): string[] | undefined {
  const takesNull = (schema: JsonSchema, path: string, catalog: SchemaCatalog): boolean => {
    const found = findPath(schema, parsePath(path), catalog);
    return 'schema' in found && coversType(possibleTypes(found.schema, catalog), 'null');
  };
  const paths = keepIfPresent.filter(
    (path) =>
      takesNull(reply, path, replies) && !takesNull(propertyOf(request, 'body') ?? {}, path, requests),
  );
  return paths.length > 0 ? paths : undefined;
}

export function checkMerge(
  operation: ApiOperation,
  read: ApiOperation,
  merge: Lists,
  at: At,
  scope: Scope,
): void {
  const { requests } = scope.catalogs;
  const body = propertyOf(operation.request, 'body');
  if (!body) {
    at.error('invalid-value', `${operation.id} has no body to merge.`, 'Remove "merge".');
    return;
  }
  const listOf = new Map<string, string>();
  for (const key of LISTS) {
    for (const [index, path] of (merge[key] ?? []).entries()) {
      const where = at.in(key, index);
      if (schemaAt(body, path, requests, where, `The body of ${operation.id}`) && key !== 'skip')
        replyField(scope, read, path, where);
      const [earlier, other] =
        [...listOf].find(([listed, list]) => list !== key && overlap(listed, path)) ?? [];
      if (other) where.error('invalid-value', `"${earlier}" is under ${other} already.`, 'Choose one list.');
      listOf.set(path, key);
    }
  }
  for (const path of fieldsAtRisk(operation, merge, requests)) {
    at.error(
      'unlisted-field',
      `The body field "${path}" is in neither keep nor skip, so an update could wipe it.`,
      'Add it to keep to send it back, or to skip if the app keeps it when it is left out.',
    );
  }
}

/** Whether one path is the other, or lies inside it. */
function overlap(one: string, other: string): boolean {
  const segments = parsePath(other);
  return parsePath(one).every((segment, index) => segment === (segments[index] ?? segment));
}
