import type { Pointer } from '../source.js';
import { intersect, orNull, union } from './combine.js';
import { arrayKeywords, objectKeywords, type Site } from './container-keywords.js';
import {
  annotationsOf,
  isAnything,
  isNothing,
  type JsonSchema,
  referencedName,
  referenceTo,
  typesOf,
} from './json-schema.js';
import {
  isBareReference,
  isRawSchema,
  isTrue,
  listOf,
  type RawDocument,
  type RawSchema,
  UnusableSchema,
  type Warn,
} from './raw-schema.js';
import { isBinary, UPLOAD_NAME } from './upload.js';
import { annotations, type Drop, valueKeywords } from './value-keywords.js';

export type Direction = 'input' | 'output';

/** What the normaliser needs from the catalog. */
export interface Definitions {
  /** The name of what a `$ref` points at. Undefined when it points at nothing. */
  refer(reference: string, at: Pointer): string | undefined;
  /** Gives a name to a schema that is written in place, to be normalised when first needed. */
  hoist(raw: RawSchema, at: Pointer): string;
  /** The schema of that name, as it was written. */
  rawOf(name: string): unknown;
  /** Follows references up to a file or a plain schema. Throws when they run in a circle. */
  resolve(schema: JsonSchema): JsonSchema;
}

interface Position {
  /** The schema that is being defined. */
  root: RawSchema | undefined;
  /** The schema judges the same value as its parent, as an `anyOf` branch does. */
  inPlace: boolean;
  /** `readOnly` properties of that same value. */
  omitted: ReadonlySet<string>;
}

const MAX_DEPTH = 200;
const UNSUPPORTED = ['$dynamicRef', '$recursiveRef', 'unevaluatedItems'];
const NONE: ReadonlySet<string> = new Set();

/** Turns the schemas of any OpenAPI version into the clean subset. */
export class Normalizer {
  private depth = 0;
  /** Counts the times a schema was made more lenient than written. */
  private relaxations = 0;

  constructor(
    private readonly document: RawDocument,
    private readonly direction: Direction,
    private readonly definitions: Definitions,
    private readonly warn: Warn,
  ) {}

  normalize(raw: unknown, at: Pointer): JsonSchema {
    const root = isRawSchema(raw) ? raw : undefined;
    return this.convert(raw, at, { root, inPlace: false, omitted: NONE });
  }

  private convert(raw: unknown, at: Pointer, position: Position): JsonSchema {
    if (raw === false) return { not: {} };
    if (raw === true || raw === undefined || raw === null) return {};
    if (!isRawSchema(raw)) {
      this.relax(
        at,
        'This is not a schema, so any value is accepted.',
        'Write an object, such as { type: string }.',
      );
      return {};
    }
    if (this.depth >= MAX_DEPTH) throw new UnusableSchema(`Schemas nest more than ${MAX_DEPTH} deep.`, at);
    this.depth++;
    try {
      return this.convertObject(raw, at, position);
    } finally {
      this.depth--;
    }
  }

  private convertObject(raw: RawSchema, at: Pointer, position: Position): JsonSchema {
    const readOnly =
      this.direction === 'input' && !isBareReference(raw) ? this.document.readOnlyNames(raw) : [];
    const omitted = readOnly.length > 0 ? new Set([...position.omitted, ...readOnly]) : position.omitted;
    const drop: Drop = (keyword, reason, hint) =>
      this.relax([...at, keyword], `"${keyword}" is not enforced: ${reason}.`, hint);
    const site: Site = {
      raw,
      omitted,
      drop,
      child: (value, ...keys) =>
        this.convert(value, [...at, ...keys], { ...position, inPlace: false, omitted: NONE }),
      branch: (value, ...keys) =>
        this.convert(value, [...at, ...keys], { ...position, inPlace: true, omitted }),
    };
    for (const keyword of UNSUPPORTED) {
      if (raw[keyword] === undefined || raw[keyword] === true) continue;
      drop(
        keyword,
        'toolcast does not support it',
        'The app still checks the value. Use $ref or items to check it here.',
      );
    }

    const own = this.ownKeywords(site);
    const parts = [
      ...this.composedParts(site, at, position),
      ...this.conditions(site, at, position),
      own,
    ].filter((part) => Object.keys(part).length > 0);
    const constrained = parts.filter((part) => !isAnything(part));
    const isOpen = !isBareReference(raw) && this.document.hasLostPart(raw);
    const sole = soleReference(constrained, this.document.parts(raw).slice(1));
    const reference = sole && !isOpen && !this.document.isListedSubtype(raw) ? sole : undefined;
    const mergesReference = !reference && constrained.some((part) => part.$ref);
    if (mergesReference && raw !== position.root) {
      // A name of its own keeps a schema that extends its owner finite, and copies of it small.
      return { ...referenceTo(this.definitions.hoist(raw, at)), ...this.notes(raw, {}) };
    }

    let schema: JsonSchema;
    if (reference) schema = Object.assign({ ...reference }, ...parts.map(annotationsOf));
    else {
      const merged = parts.map((part) => this.expand(part, raw)).reduce(intersect, {});
      if (isOpen && merged.properties) merged.additionalProperties = {};
      schema = this.finish(merged, site, at, position);
    }
    const nullByType = reference !== undefined && typesOf(own).includes('null');
    if (isTrue(raw.nullable) || isTrue(raw['x-nullable']) || nullByType) schema = orNull(schema);
    return { ...schema, ...this.notes(raw, schema) };
  }

  private notes(raw: RawSchema, schema: JsonSchema): JsonSchema {
    const secret = this.direction === 'output' && this.document.isSecret(raw);
    return { ...annotations(raw, schema), ...(secret && { writeOnly: true }) };
  }

  private ownKeywords(site: Site): JsonSchema {
    const values = valueKeywords(site.raw, site.drop);
    const types = typesOf(values);
    if (this.direction === 'input' && isBinary(values)) {
      return types.includes('null') ? orNull(referenceTo(UPLOAD_NAME)) : referenceTo(UPLOAD_NAME);
    }
    return {
      ...values,
      ...((types.length === 0 || types.includes('array')) && arrayKeywords(site)),
      ...((types.length === 0 || types.includes('object')) && objectKeywords(site)),
    };
  }

  private composedParts({ raw, branch, drop }: Site, at: Pointer, { root }: Position): JsonSchema[] {
    const parts: JsonSchema[] = [];
    if (raw.$ref !== undefined) {
      if (typeof raw.$ref !== 'string') throw new UnusableSchema('A $ref must be a string.', [...at, '$ref']);
      const name = this.definitions.refer(raw.$ref, [...at, '$ref']);
      const lost = `The reference ${JSON.stringify(raw.$ref)} points at nothing, so its value is not checked.`;
      if (name !== undefined) parts.push(referenceTo(name));
      else this.relax([...at, '$ref'], lost, 'Correct the reference, or add what it names.');
    }
    for (const keyword of ['allOf', 'anyOf', 'oneOf']) {
      const list = raw[keyword];
      if (list === undefined || (Array.isArray(list) && list.length === 0)) continue;
      if (!Array.isArray(list)) {
        drop(keyword, 'it is not a list', 'Write a list of schemas.');
        continue;
      }
      if (keyword === 'oneOf') this.relaxations++;
      const members = list.map((member, index) => branch(member, keyword, index));
      if (keyword === 'allOf') parts.push(...members);
      else {
        const choice = union(members);
        // An only child stays a branch: merged into the parent, each would be made of the other.
        const isOnlyChild =
          choice.$ref && root && list.some((one) => this.document.parts(one).includes(root));
        parts.push(isOnlyChild ? { anyOf: [choice] } : choice);
      }
    }
    return parts;
  }

  private conditions({ raw, branch, drop }: Site, at: Pointer, position: Position): JsonSchema[] {
    // A test that is more lenient than written would refuse values that the spec allows.
    const test = (keyword: string): JsonSchema | undefined => {
      if (raw[keyword] === undefined || raw[keyword] === null) return undefined;
      const before = this.relaxations;
      const schema = this.convert(raw[keyword], [...at, keyword], {
        ...position,
        inPlace: true,
        omitted: NONE,
      });
      if (this.relaxations === before) return schema;
      drop(
        keyword,
        'its schema cannot be checked exactly',
        'The app still checks the value. Simplify that schema to check it here.',
      );
      return undefined;
    };
    const not = test('not');
    const outcomes = ['then', 'else'].filter((keyword) => raw[keyword] !== undefined);
    const condition = outcomes.length > 0 ? test('if') : undefined;
    const conditional = condition && {
      if: condition,
      ...Object.fromEntries(outcomes.map((keyword) => [keyword, branch(raw[keyword], keyword)])),
    };
    return [not && !isNothing(not) ? { not } : {}, conditional ?? {}];
  }

  /** The body of a referenced schema, to be merged into `heir`. */
  private expand(part: JsonSchema, heir: RawSchema): JsonSchema {
    const name = referencedName(part);
    if (name === undefined || name === UPLOAD_NAME) return part;
    const { anyOf, ...base } = this.definitions.resolve(part);
    // A parent that lists its children in `oneOf` would send validation round in a circle.
    const listsHeir = anyOf
      ?.flatMap((branch) => referencedName(branch) ?? [])
      .some((child) => this.document.offers(this.definitions.rawOf(child), heir));
    return { ...base, ...(anyOf && !listsHeir && { anyOf }), ...annotationsOf(part) };
  }

  private finish(merged: JsonSchema, site: Site, at: Pointer, position: Position): JsonSchema {
    let schema = withoutProperties(merged, site.omitted);
    if (!schema.type && !position.inPlace && !schema.anyOf && !schema.enum) {
      if (schema.properties || isRawSchema(site.raw.properties)) schema = { type: 'object', ...schema };
      else if (schema.items) schema = { type: 'array', ...schema };
    }
    const rest = site.raw.unevaluatedProperties;
    if (rest !== undefined && rest !== true && schema.additionalProperties === undefined) {
      if (schema.anyOf || schema.allOf || schema.if || schema.dependentSchemas) {
        site.drop(
          'unevaluatedProperties',
          'it depends on which branch matches',
          'Close each branch with additionalProperties.',
        );
      } else schema.additionalProperties = rest === false ? false : site.child(rest, 'unevaluatedProperties');
    }
    if (isNothing(schema) && site.raw.not === undefined && !position.inPlace) {
      this.warn(
        at,
        'schema-impossible',
        'No value can fit this schema.',
        'Check that its parts agree on the type.',
      );
    }
    return schema;
  }

  private relax(at: Pointer, message: string, hint: string): void {
    this.relaxations++;
    this.warn(at, 'schema-not-enforced', message, hint);
  }
}

/** The one reference among the parts, when the others only repeat a type that its target states or implies. */
function soleReference(parts: JsonSchema[], inherited: RawSchema[]): JsonSchema | undefined {
  const reference = parts.find((part) => part.$ref);
  const targetHasShape = inherited.some((part) => part.type || part.properties || part.enum);
  const narrows = (type: JsonSchema['type']): boolean =>
    inherited.some((part) => listOf(part.type).length > 1 || (part.type === 'number' && type === 'integer'));
  const addsNothing = (part: JsonSchema): boolean => {
    const { type, $ref, ...rest } = part;
    return isAnything(rest) && ($ref ? $ref === reference?.$ref : targetHasShape && !narrows(type));
  };
  return reference && parts.every(addsNothing) ? reference : undefined;
}

function withoutProperties(schema: JsonSchema, omitted: ReadonlySet<string>): JsonSchema {
  const copy = { ...schema };
  if (omitted.size === 0) return copy;
  if (schema.properties) {
    copy.properties = Object.fromEntries(
      Object.entries(schema.properties).filter(([name]) => !omitted.has(name)),
    );
  }
  copy.required = schema.required?.filter((name) => !omitted.has(name));
  if (!copy.required?.length) delete copy.required;
  return copy;
}
