// Guesses from names which reply fields hold secrets, and proposes allowlists without them.
import { EACH, formatPath, type Segment } from '../../templates/runtime/paths.js';
import { count } from '../../templates/runtime/words.js';
import { valueAt } from '../load/pointer.js';
import type { Model, Operation } from '../model/model.js';
import { snakeCase } from '../model/naming.js';
import { declaredFields, itemsOf, possibleTypes, variantsOf } from '../model/schema-paths.js';
import type { SchemaCatalog } from '../schema/catalog.js';
import { type JsonSchema, referencedName, referenceTo } from '../schema/json-schema.js';
import { type Advice, sectionsBy } from './advice.js';
import type { Section } from './yaml.js';

/** Ends the search in a list that holds itself. */
const DEEPEST = 12;
const SECRET = [
  'pass(?:word|wd|phrase|code)?|pwd|secret|token|jwt|credential|salt|cookie|authorization|psk|t?otp',
  '(?:api|private|access|secret|signing|session|auth|license|encryption|preshared|master)_?key',
  '(?:pin|recovery|backup)_code',
].join('|');
const SECRET_FIELD = new RegExp(`(?:^|_)(?:${SECRET})s?(?:_(?:hash|data|value|header|key|pem))?$`);
const PAGING_TOKEN = /(?:^|_)(?:page|next|prev|previous|continuation|pagination|cursor|sync)_token$/;
/** In a schema named for a secret, the secret itself often has a bland name. */
const SECRET_HOLDER = /(?:^|_)(?:token|secret|credential|api_?key)s?(?:_|$)/;
const BLAND_FIELD = /^(?:key|value|plaintext|hash|sha\d+)$/;

export function looksSecret(
  name: string,
  schema: JsonSchema,
  holder: string,
  catalog: SchemaCatalog,
): boolean {
  const words = snakeCase(name);
  const isNamedSo =
    (SECRET_FIELD.test(words) && !PAGING_TOKEN.test(words)) ||
    (BLAND_FIELD.test(words) && SECRET_HOLDER.test(snakeCase(holder)));
  if (!isNamedSo) return false;
  // A flag or a count is no secret, and a record is judged by its own fields.
  const value = itemsOf(schema, catalog) ?? schema;
  const types = possibleTypes(value, catalog);
  const isOpaque = types.length === 0 || types.includes('string') || types.includes('object');
  return isOpaque && declaredFields(value, catalog).size === 0;
}

export interface Allowlist {
  allowed: string[];
  /** The secret-looking fields. Without any, no allowlist is needed. */
  leftOut: string[];
}

/** Looks inside nested objects that have no name. One that has a name gets its own allowlist. */
export function allowlistFor(
  schema: JsonSchema,
  holder: string,
  catalog: SchemaCatalog,
  above: Segment[] = [],
): Allowlist {
  const items = itemsOf(schema, catalog);
  const children: [Segment, JsonSchema][] = [...declaredFields(schema, catalog)];
  if (items) children.push([EACH, items]);
  const list: Allowlist = { allowed: [], leftOut: [] };
  for (const [segment, child] of children) {
    const path: Segment[] = [...above, segment];
    // An allowlist would let out what the spec itself keeps in.
    if (segment === '' || isWriteOnly(child, catalog)) continue;
    if (segment !== EACH && looksSecret(segment, child, holder, catalog)) {
      list.leftOut.push(formatPath(path));
      continue;
    }
    const inner =
      hasOwnAllowlist(child, catalog) || path.length > DEEPEST
        ? undefined
        : allowlistFor(child, holder, catalog, path);
    list.allowed.push(...(inner?.leftOut.length ? inner.allowed : [formatPath(path)]));
    list.leftOut.push(...(inner?.leftOut ?? []));
  }
  return list;
}

/** `redact` applies to named objects. A named list is part of whatever holds it. */
export function hasOwnAllowlist(schema: JsonSchema, catalog: SchemaCatalog): boolean {
  return isNamed(schema) && (declaredFields(schema, catalog).size > 0 || !itemsOf(schema, catalog));
}

function isNamed(schema: JsonSchema): boolean {
  const parts = [...(schema.anyOf ?? []), ...(schema.allOf ?? [])];
  return referencedName(schema) !== undefined || parts.some(isNamed);
}

export function isWriteOnly(schema: JsonSchema, catalog: SchemaCatalog): boolean {
  const parts = [schema, itemsOf(schema, catalog) ?? {}];
  return parts.some((part) =>
    [catalog.resolve(part), ...variantsOf(part, catalog)].some((one) => one.writeOnly),
  );
}

export function proposeMasking(model: Model): Advice {
  const redact = allowlists(model);
  const operations = sectionsBy(model.operations, (operation) => resultSections(operation, model));
  const lists = Object.fromEntries([...redact].map(([schema, { allowed }]) => [schema, allowed]));
  const comment = [
    'Per schema, the only fields that may leave. One that the app gains later is held back.',
    ...[...redact].map(([schema, { leftOut }]) => `Left out of ${schema}: ${leftOut.join(', ')}.`),
  ];
  const total = redact.size + operations.size;
  return {
    server: [
      redact.size > 0
        ? { comment, value: { redact: lists } }
        : { comment, example: { redact: { User: ['id', 'name'] } } },
    ],
    operations,
    covered: total > 0 ? [`${count(total, 'allowlist')} without the fields that look secret.`] : [],
  };
}

/** `redact` knows schemas by name, so a reply that is written in place gets its list on the tool. */
function resultSections({ reply, id, toolName }: Operation, { catalogs }: Model): Section[] | undefined {
  if (hasOwnAllowlist(reply, catalogs.replies)) return undefined;
  const { allowed, leftOut } = allowlistFor(reply, id, catalogs.replies);
  if (leftOut.length === 0) return undefined;
  const under = (root: string, path: string): string => root + (path.startsWith('[]') ? path : `.${path}`);
  const fields = Object.fromEntries(allowed.map((path) => [under('result', path), under('reply', path)]));
  return [
    {
      comment: [
        `Only these fields of the reply leave. Left out, as they look secret: ${leftOut.join(', ')}.`,
      ],
      value: { tools: { [toolName]: { output: { with: fields } } } },
    },
  ];
}

function allowlists({
  operations,
  catalogs: { replies },
}: Model): Map<string, ReturnType<typeof allowlistFor>> {
  const lists = replies.reachable(operations.map(({ reply }) => reply)).flatMap((name) => {
    const component = replies.componentOf(name);
    const { anyOf = [], $ref } = replies.get(name);
    const isListed = valueAt(operations[0]?.at.source.value, ['components', 'schemas', component]);
    // An alias or a union is covered by the schemas that it names.
    if (!isListed || $ref !== undefined || (anyOf.length > 0 && anyOf.every((part) => part.$ref))) return [];
    if (!hasOwnAllowlist(referenceTo(name), replies)) return [];
    const list = allowlistFor(referenceTo(name), component, replies);
    return list.leftOut.length > 0 ? [[component, list] as const] : [];
  });
  return new Map(lists);
}
