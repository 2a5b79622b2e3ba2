// Proposes masking, and allowlists without the reply fields whose names suggest a secret.
import { EACH, formatPath, parsePath, type Segment } from '../../templates/runtime/paths.js';
import { isSecretName } from '../../templates/runtime/secret-names.js';
import { count, firstFew } from '../../templates/runtime/words.js';
import { valueAt } from '../load/pointer.js';
import type { Catalogs, Model, Operation } from '../model/model.js';
import { snakeCase } from '../model/naming.js';
import { declaredFields, itemsOf, possibleTypes, variantsOf } from '../model/schema-paths.js';
import type { SchemaCatalog } from '../schema/catalog.js';
import { type JsonSchema, propertyOf, referencedName, referenceTo } from '../schema/json-schema.js';
import { type Advice, type Doubt, sectionsBy } from './advice.js';
import type { Section } from './yaml.js';

/** Ends the search in a list that holds itself. */
const DEEPEST = 12;
/** In a schema named for a secret, the secret itself often has a bland name. */
const SECRET_HOLDER = /(?:^|_)(?:token|secret|credential|api_?key)s?(?:_|$)/;
const BLAND_FIELD = /^(?:key|value|plaintext|hash|sha\d+)$/;

const NAMED_AT_MOST = 3;
const MASK: Section = {
  comment: [
    'Keys such as token, password or client_secret show as [masked], also in replies that have no schema.',
    'To change which, write { also: [pin], except: [share_token] }.',
  ],
  value: { mask: true },
};

export function looksSecret(
  name: string,
  schema: JsonSchema,
  holder: string,
  catalog: SchemaCatalog,
): boolean {
  const words = snakeCase(name);
  const isNamedSo = isSecretName(name) || (BLAND_FIELD.test(words) && SECRET_HOLDER.test(snakeCase(holder)));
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
function allowlistFor(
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
function hasOwnAllowlist(schema: JsonSchema, catalog: SchemaCatalog): boolean {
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
  const operations = sectionsBy(model.operations, (operation) => resultSections(operation, model.catalogs));
  const lists = Object.fromEntries([...redact].map(([schema, { allowed }]) => [schema, allowed]));
  const comment = [
    'Per schema, the only fields that may leave. One that the app gains later is held back.',
    ...[...redact].map(([schema, { leftOut }]) => `Left out of ${schema}: ${leftOut.join(', ')}.`),
  ];
  const total = redact.size + operations.size;
  return {
    server: [
      MASK,
      redact.size > 0
        ? { comment, value: { redact: lists } }
        : { comment, example: { redact: { User: ['id', 'name'] } } },
    ],
    operations,
    covered: [
      `Masking of secret-named keys in every reply${total > 0 ? `, and ${count(total, 'allowlist')}` : ''}.`,
    ],
    doubts: maskDoubts(model),
  };
}

function maskDoubts({ operations, catalogs }: Model): Doubt[] {
  const unkeyed = operations.filter(({ endpoint, reply }) => {
    const isText =
      endpoint.reply.format === 'file' || possibleTypes(reply, catalogs.replies).includes('string');
    return isText && isSecretName(endpoint.path.split('/').at(-1) ?? '');
  });
  const needing = operations.filter(({ request }) =>
    ['path', 'query'].some((place) => propertyOf(request, place)?.required?.some(isSecretName)),
  );
  const named = (some: Operation[]): string =>
    firstFew(
      some.map(({ id }) => id),
      NAMED_AT_MOST,
    );
  return [
    ...(unkeyed.length > 0
      ? [{ sentence: `No mask hides a reply that is itself a secret. Consider excluding ${named(unkeyed)}.` }]
      : []),
    ...(needing.length > 0
      ? [{ sentence: `A value that results hide may be needed by ${named(needing)}. If so, let it out.` }]
      : []),
  ];
}

export function hasToolAllowlist(operation: Operation, catalogs: Catalogs): boolean {
  return resultSections(operation, catalogs) !== undefined;
}

/** `redact` knows schemas by name, so a reply that is written in place gets a list on its tool, if the mask is not enough. */
function resultSections({ reply, id, toolName }: Operation, catalogs: Catalogs): Section[] | undefined {
  if (hasOwnAllowlist(reply, catalogs.replies)) return undefined;
  const { allowed, leftOut } = allowlistFor(reply, id, catalogs.replies);
  if (leftOut.every((path) => isSecretName(String(parsePath(path).at(-1))))) return undefined;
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
