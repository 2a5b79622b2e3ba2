// Holds each field of an update's body against the read: what could be sent back as it is shown.
import { EACH, formatPath, type Segment } from '../../templates/runtime/paths.js';
import type { Catalogs } from '../model/model.js';
import { snakeCase } from '../model/naming.js';
import { declaredFields, itemsOf, possibleTypes, variantsOf } from '../model/schema-paths.js';
import { VERSION } from '../model/versions.js';
import type { SchemaCatalog } from '../schema/catalog.js';
import type { JsonSchema } from '../schema/json-schema.js';
import { isWriteOnly } from './secrets.js';

/** Below this depth a value is sent back whole, which also ends a recursive schema. */
const DEEPEST = 4;
const REFERRING = ['id', 'login', 'username', 'slug', 'name', 'key', 'value'];

export interface Split {
  kept: Segment[][];
  unread: Segment[][];
}

export function choicesOf(schema: JsonSchema, catalog: SchemaCatalog): unknown[] {
  return variantsOf(schema, catalog).flatMap((variant) => variant.enum ?? []);
}

export function isRetired(schema: JsonSchema): boolean {
  return schema.deprecated === true || /^deprecated\b/i.test(schema.description ?? '');
}

function typesIn(schema: JsonSchema, catalog: SchemaCatalog): string[] {
  return possibleTypes(schema, catalog).flatMap((type) =>
    type === 'null' ? [] : type === 'integer' ? 'number' : type,
  );
}

function formsAgree(sent: JsonSchema, read: JsonSchema, { requests, replies }: Catalogs): boolean {
  const [accepted, shown] = [typesIn(sent, requests), typesIn(read, replies)];
  // An id or an object picks another record, and the two must not be mixed.
  if (accepted.length > 1 && accepted.includes('object') && shown.join() === 'object') return false;
  const formats = [variantsOf(sent, requests), variantsOf(read, replies)].map(
    (variants) => variants.find(({ format = '' }) => /^(?:date|time|binary)/.test(format))?.format,
  );
  const allowed = choicesOf(sent, requests);
  return (
    (accepted.length === 0 || shown.every((type) => accepted.includes(type))) &&
    (formats[0] === formats[1] || (formats.includes(undefined) && !formats.includes('binary'))) &&
    (allowed.length === 0 || choicesOf(read, replies).every((one) => one === null || allowed.includes(one)))
  );
}

export function splitValue(
  sent: JsonSchema,
  read: JsonSchema | undefined,
  catalogs: Catalogs,
  path: Segment[],
): Split {
  const { requests, replies } = catalogs;
  const whole: Split = { kept: [path], unread: [] };
  const none: Split = { kept: [], unread: [path] };
  const name = path.at(-1);
  if (typeof name === 'string' && VERSION.test(snakeCase(name))) return none;
  if (!read || isWriteOnly(read, replies) || !formsAgree(sent, read, catalogs)) return none;
  if (path.length >= DEEPEST) return whole;

  const [sentItems, readItems] = [itemsOf(sent, requests), itemsOf(read, replies)];
  const [accepted, shown] = [declaredFields(sent, requests), declaredFields(read, replies)];
  const needed = variantsOf(sent, requests).flatMap(({ required = [] }) => required);
  let parts: Split[];
  if (sentItems && readItems) parts = [splitValue(sentItems, readItems, catalogs, [...path, EACH])];
  else if (accepted.size > 0 && shown.size > 0 && !sentItems) {
    // Such an object picks another record by its fields, and an old one beside the caller's would find none.
    const picksByFields = shown.has('id') && !accepted.has('id') && name !== EACH;
    parts = [...accepted].map(([key, field]) =>
      splitValue(field, picksByFields && !needed.includes(key) ? undefined : shown.get(key), catalogs, [
        ...path,
        key,
      ]),
    );
  } else return whole;
  const inner = { kept: parts.flatMap(({ kept }) => kept), unread: parts.flatMap(({ unread }) => unread) };
  const lacksNeeded = inner.unread.some(
    (at) => at.length === path.length + 1 && needed.includes(at.at(-1) as string),
  );
  if (inner.kept.length === 0 || lacksNeeded) return none;
  // A reply often adds fields, such as a link to the record, that a request must not carry.
  const isAlike =
    inner.unread.length === 0 &&
    inner.kept.every(({ length }) => length === path.length + 1) &&
    [...shown.keys()].every((key) => accepted.has(key));
  return isAlike ? whole : inner;
}

/** Where the body takes a key and the read shows the whole of another record: the path of that key, if only one fits. */
export function referenceIn(
  name: string,
  sent: JsonSchema,
  read: JsonSchema,
  catalogs: Catalogs,
): string | undefined {
  const { requests, replies } = catalogs;
  const [sentItems, readItems] = [itemsOf(sent, requests), itemsOf(read, replies)];
  if (!sentItems !== !readItems) return undefined;
  const accepted: string[] = typesIn(sentItems ?? sent, requests).filter(
    (type) => type === 'number' || type === 'string',
  );
  const shown = declaredFields(readItems ?? read, replies);
  const fitting = [...REFERRING, 'number', 'iid'].filter((key) => {
    const types = shown.has(key) ? typesIn(shown.get(key) as JsonSchema, replies) : [];
    return types.length > 0 && types.every((type) => accepted.includes(type));
  });
  const [key, other] = fitting;
  if (key === undefined || other !== undefined || !REFERRING.includes(key)) return undefined;
  return formatPath(['current', name, ...(readItems ? [EACH as Segment] : []), key]);
}

/** Two fields that set one thing, as `assignee` and `assignees` do. Sending both would let the old value win. */
export function isAlternative(name: string, body: ReadonlyMap<string, JsonSchema>): boolean {
  const own = snakeCase(name);
  if ([body.get(name)?.type].flat().includes('boolean')) return false;
  const others = [...body.keys()].map(snakeCase);
  const isMapOf = (one: string, base: string): boolean =>
    /^_(?:map|ids?|list)$/.test(one.slice(base.length)) && one.startsWith(base);
  return others.some((other) => other === `${own}s` || isMapOf(other, own) || isMapOf(own, other));
}
