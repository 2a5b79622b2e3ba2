import { EACH, formatPath, parsePath, type Segment } from '../../templates/runtime/paths.js';
import type { At } from '../at.js';
import type { ApiOperation } from '../model/model.js';
import { propertiesOf, schemaAt, variantsOf } from '../model/schema-paths.js';
import { replyField, type Scope } from '../model/scope.js';
import type { SchemaCatalog } from '../schema/catalog.js';
import { type JsonSchema, propertyOf } from '../schema/json-schema.js';

/** The body fields that no listed path covers. It looks inside a field only where a listed path does. */
export function unlistedFields(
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

/** A field in neither list would be wiped by every update, as soon as the app gains it. */
export function checkMerge(
  operation: ApiOperation,
  read: ApiOperation,
  { keep, skip = [] }: { keep: string[]; skip?: string[] | undefined },
  at: At,
  scope: Scope,
): void {
  const { requests } = scope.catalogs;
  const body = propertyOf(operation.request, 'body') ?? { not: {} };
  const what = `The body of ${operation.id}`;
  for (const [index, path] of keep.entries()) {
    const where = at.in('keep', index);
    if (schemaAt(body, path, requests, where, what)) replyField(scope, read, path, where);
    if (skip.includes(path))
      where.error('invalid-value', `"${path}" is in both keep and skip.`, 'Choose one.');
  }
  for (const [index, path] of skip.entries()) schemaAt(body, path, requests, at.in('skip', index), what);
  for (const path of unlistedFields(body, [...keep, ...skip].map(parsePath), requests)) {
    at.error(
      'unlisted-field',
      `The body field "${path}" is in neither keep nor skip, so an update could wipe it.`,
      'Add it to keep to send it back, or to skip if the app keeps it when it is left out.',
    );
  }
}
