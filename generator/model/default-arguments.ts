// The arguments of a tool with no override: parameters and body properties, side by side.
import { formatPath } from '../../templates/runtime/paths.js';
import {
  type Argument,
  CONFIRM_ARGUMENT,
  SKIP_ARGUMENT,
  TOKEN_ARGUMENT,
  type Tool,
} from '../../templates/runtime/tool.js';
import type { SchemaCatalog } from '../schema/catalog.js';
import { constraintsOf, isAnything, type JsonSchema, propertyOf, typesOf } from '../schema/json-schema.js';
import type { Operation } from './model.js';
import { PLACES } from './request.js';
import { propertiesOf } from './schema-paths.js';

export const ARGUMENT_NAME = /^[a-zA-Z0-9_.-]{1,64}$/;
const PLAIN_KEYWORDS = ['type', 'properties', 'required', 'additionalProperties'];
const SYMBOLS: Record<string, string> = { '<': '_lt', '>': '_gt', '!': '_not', '=': '_eq' };

export interface ArgumentModel {
  name: string;
  schema: JsonSchema;
  required: boolean;
  rule: Argument;
}

export interface Arguments {
  list: ArgumentModel[];
  together?: Tool['together'];
  /** The listed fields of a body that the spec opens to others in so many words. */
  openFields?: string[] | undefined;
}

export function reservedArguments(hasGate: boolean): string[] {
  return [TOKEN_ARGUMENT, SKIP_ARGUMENT, '__proto__', ...(hasGate ? [CONFIRM_ARGUMENT] : [])];
}

function legalName(wireName: string): string {
  if (ARGUMENT_NAME.test(wireName)) return wireName;
  const spelled = wireName
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[<>!=]/g, (symbol) => SYMBOLS[symbol] ?? '');
  return (
    spelled
      .split(/[^\w.-]+/)
      .filter(Boolean)
      .join('_')
      .slice(0, 64) || 'value'
  );
}

/** A body that means no more than its listed properties can be spread into arguments. */
function plainObject(schema: JsonSchema, catalog: SchemaCatalog): JsonSchema | undefined {
  const resolved = catalog.resolve(schema);
  const { properties, required = [], additionalProperties } = resolved;
  const isPlain =
    properties !== undefined &&
    !catalog.isUpload(schema) &&
    typesOf(resolved).every((type) => type === 'object' || type === 'null') &&
    Object.keys(constraintsOf(resolved)).every((keyword) => PLAIN_KEYWORDS.includes(keyword)) &&
    (additionalProperties === false ||
      (propertiesOf(resolved).length > 0 && isAnything(additionalProperties ?? {}))) &&
    required.every((name) => propertyOf(resolved, name));
  return isPlain ? resolved : undefined;
}

/** A default in an update's schema reads as "left out means this", which is not what happens. */
function withoutDefault(schema: JsonSchema, catalog: SchemaCatalog): JsonSchema {
  if (catalog.resolve(schema).default === undefined) return schema;
  const { default: _, ...rest } = catalog.resolve(schema);
  return rest;
}

export function defaultArguments(operation: Operation, catalog: SchemaCatalog, hasGate: boolean): Arguments {
  const { request, endpoint, keep } = operation;
  const fields = PLACES.flatMap((place) => {
    const part = propertyOf(request, place) ?? {};
    return propertiesOf(part).map(([wireName, schema]) => ({
      path: [place as string, wireName],
      schema,
      required: part.required?.includes(wireName) ?? false,
    }));
  });
  const body = propertyOf(request, 'body');
  const plain = body && plainObject(body, catalog);
  const kept = new Set(keep?.map((path) => path.replace(/[.[].*/, '')));
  const needed = (plain?.required ?? []).filter((name) => !kept.has(name));
  if (body && !plain)
    fields.push({ path: ['body'], schema: body, required: endpoint.body?.required === true });
  for (const [name, schema] of plain ? propertiesOf(plain) : []) {
    const shown = endpoint.effect === 'update' ? withoutDefault(schema, catalog) : schema;
    fields.push({
      path: ['body', name],
      schema: shown,
      required: !operation.bodyIsOptional && needed.includes(name),
    });
  }

  // Names that are legal as they stand are handed out first, so that a respelled one never takes theirs.
  const taken = new Set(reservedArguments(hasGate));
  const names = new Map<object, string>();
  const claim = (field: object, name: string): void => {
    if (names.has(field) || taken.has(name)) return;
    names.set(field, name);
    taken.add(name);
  };
  const wireNameOf = ({ path }: { path: string[] }): string => path.at(-1) ?? '';
  for (const field of fields) if (ARGUMENT_NAME.test(wireNameOf(field))) claim(field, wireNameOf(field));
  for (const field of fields) {
    const legal = legalName(wireNameOf(field));
    const prefixed = `${field.path[0]}_${legal}`;
    for (const name of [legal, prefixed.slice(0, 64)]) claim(field, name);
    for (let number = 2; !names.has(field); number++) claim(field, `${prefixed.slice(0, 58)}_${number}`);
  }

  const list = fields.map((field) => ({
    name: names.get(field) ?? '',
    schema: field.schema,
    required: field.required,
    rule: { to: formatPath(field.path) },
  }));
  if (operation.version) {
    const description = `The ${operation.version} that was read. The write is refused if it has changed.`;
    list.push({
      name: 'expected_version',
      schema: { type: ['string', 'number'], minLength: 1, description },
      required: false,
      rule: { to: 'version' },
    });
  }
  const inBody = fields.filter(({ path }) => path[0] === 'body');
  const namesOf = (some: typeof fields): string[] => some.map((field) => names.get(field) ?? '');
  const together = {
    any: namesOf(inBody),
    needs: namesOf(inBody.filter((field) => needed.includes(wireNameOf(field)))),
  };
  return {
    list,
    together: operation.bodyIsOptional && needed.length > 0 ? together : undefined,
    openFields: plain?.additionalProperties ? propertiesOf(plain).map(([name]) => name) : undefined,
  };
}
