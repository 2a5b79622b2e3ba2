// A tool's input schema in the form that every client takes. docs/clients.md gives the reason for each rule.
import { ARGUMENT_NAME } from '../model/default-arguments.js';
import {
  hasType,
  isAnything,
  type JsonSchema,
  type JsonType,
  typeKeyword,
  typeOfValue,
  typesOf,
} from '../schema/json-schema.js';
import { annotationNotes, choiceNote, fieldsNote, type Note, noted, quoted, ruleNote } from './notes.js';
import { bounded, listedNumber, listedText } from './scalars.js';
import { distinct, Variants, valuesOf } from './variants.js';

/** The root is level 1. An untyped value below the last level takes up to three more, and OpenAI allows ten. */
const MOST_LEVELS = 7;
const ARGUMENT_LEVEL = 2;
/** How often a recursive schema is written inside itself, the outermost time included. */
const MOST_REPEATS = 2;
/** In characters of JSON, for all that is inside one tool's arguments. */
const MOST_NESTED = 20_000;
/** Down to here, where the records of a bulk call have their fields, there is twice the room. */
const NEEDED_LEVELS = 3;
const MOST_OPEN_BRANCHES = 20;
/** OpenAI's limits: for one tool, and for one enum whose values may be long. */
const MOST_CHOICES = 1000;
const LONGEST_ENUM = 250;

const EVERY_TYPE: JsonType[] = ['string', 'number', 'boolean', 'object', 'array', 'null'];
const GENERAL_RULES = ['allOf', 'anyOf', 'not', 'if', 'then', 'else'] as const;
const LIST_RULES = ['prefixItems', 'contains', 'minContains', 'maxContains'] as const;
const OBJECT_RULES = [
  'patternProperties',
  'propertyNames',
  'minProperties',
  'maxProperties',
  'dependentRequired',
  'dependentSchemas',
] as const;

const OPEN_OBJECT: JsonSchema = { type: 'object', additionalProperties: {} };
const NO_LIST: JsonSchema[] = EVERY_TYPE.filter((type) => type !== 'array').map((type) =>
  type === 'object' ? OPEN_OBJECT : { type },
);
/** Every list must state its items, so lists directly inside lists have to end somewhere. */
const ANY_ITEM: JsonSchema = { anyOf: [...NO_LIST, { type: 'array', items: { anyOf: NO_LIST } }] };
const OPEN_LIST: JsonSchema = { type: 'array', items: ANY_ITEM };

/** What holds a value, from the root down: each list, each object's properties, each map's schema of values. */
type Holders = readonly unknown[];

/** Branches that are left open differ only in their descriptions, and a great many of those help nobody. */
function thinned(branches: JsonSchema[]): JsonSchema[] {
  const isOpen = ({ items, additionalProperties }: JsonSchema): boolean =>
    items === ANY_ITEM || additionalProperties === OPEN_OBJECT.additionalProperties;
  if (branches.filter(isOpen).length <= MOST_OPEN_BRANCHES) return branches;
  return branches.map((branch) =>
    isOpen(branch) ? noted(branch.items ? OPEN_LIST : OPEN_OBJECT, ['One of many forms.']) : branch,
  );
}

/** Cursor compares a branch's type with `typeof`, so it refuses every number for an `integer` branch. */
function asNumber(branch: JsonSchema): JsonSchema {
  return branch.type === 'integer' ? noted({ ...branch, type: 'number' }, ['An integer.']) : branch;
}

/** One attempt at a schema, with objects written out down to a level. */
class Draft {
  #choicesLeft = MOST_CHOICES;

  constructor(
    private readonly variants: Variants,
    private readonly levels: number,
    private room: number,
  ) {}

  get fits(): boolean {
    return this.room >= 0;
  }

  object(schema: JsonSchema, holders: Holders): JsonSchema {
    const { properties = {}, required = [], patternProperties, additionalProperties: rest } = schema;
    const identity = schema.properties ?? rest;
    const names = [...new Set([...Object.keys(properties), ...required])];
    const isMap = Boolean(rest && !isAnything(rest));
    const rulesOf = (isOpen: boolean): Note =>
      ruleNote(schema, isOpen && isMap ? [...OBJECT_RULES, 'additionalProperties'] : OBJECT_RULES);
    const repeats = holders.filter((holder) => holder === identity).length;
    if (holders.length >= this.levels || repeats >= MOST_REPEATS || !this.fits)
      return noted(OPEN_OBJECT, [fieldsNote('Fields:', names, required), rulesOf(true)]);

    const within = [...holders, identity];
    const listed = Object.entries(properties).flatMap(([name, property]): [string, JsonSchema][] => {
      const value = ARGUMENT_NAME.test(name) && this.#value(property, within);
      return value ? [[name, value]] : [];
    });
    const needed = required.filter((name) => listed.some(([other]) => other === name));
    const unlisted = names.filter((name) => !ARGUMENT_NAME.test(name) || !Object.hasOwn(properties, name));
    const hidesFields = unlisted.length > 0 || patternProperties !== undefined;
    const hasProperties = listed.length > 0 || holders.length === 0;
    const mapped = rest && isMap && !hidesFields ? this.#value(rest, within) : undefined;
    // Where a spec lists fields and is silent on others, a client may narrow the object to those.
    const isOpen = hidesFields || !hasProperties || (rest && !isMap);
    return noted(
      {
        type: 'object',
        ...(hasProperties && { properties: Object.fromEntries(listed) }),
        ...(needed.length > 0 && { required: needed }),
        ...((mapped || isOpen) && { additionalProperties: mapped ?? {} }),
      },
      [
        rest === false && !hasProperties && !hidesFields && 'Always empty.',
        fieldsNote('Also takes', unlisted, required),
        rulesOf(hidesFields),
      ],
    );
  }

  #list(schema: JsonSchema, holders: Holders): JsonSchema {
    const { prefixItems = [], items = {}, minItems, maxItems = Infinity, uniqueItems } = schema;
    const members = maxItems > prefixItems.length ? [...prefixItems, items] : prefixItems;
    // A list goes one level further than an object, so that a list of texts is not lost with its siblings.
    const isCut = holders.length >= Math.min(this.levels + 1, MOST_LEVELS) || !this.fits;
    const item =
      isCut || members.some(isAnything)
        ? ANY_ITEM
        : this.#value(prefixItems.length > 0 ? { anyOf: members } : items, [...holders, schema]);
    return noted(bounded({ type: 'array', items: item ?? { type: 'string' } }, { minItems }), [
      item ? maxItems < Infinity && `Up to ${maxItems}.` : 'Always empty.',
      uniqueItems && 'No duplicates.',
      ruleNote(schema, isCut ? [...LIST_RULES, 'items'] : LIST_RULES),
    ]);
  }

  /** Undefined when no value fits the schema. */
  #value(schema: JsonSchema, holders: Holders): JsonSchema | undefined {
    const level = holders.length + 1;
    const roomBefore = this.room;
    const variants = this.variants.of(schema);
    // A variant takes time even if it is thinned out of the result.
    if (level > ARGUMENT_LEVEL) this.room -= variants.length;
    const found = distinct([
      ...this.#choices(variants),
      ...thinned(variants.flatMap((variant) => (valuesOf(variant) ? [] : this.#branches(variant, holders)))),
    ]);
    const branches = level === ARGUMENT_LEVEL && found.length > 1 ? found.map(asNumber) : found;
    // Vertex AI takes nothing beside `anyOf`, so the first branch has the description.
    const [first, ...others] = branches.toSorted(
      (a, b) => Number(a.type === 'null') - Number(b.type === 'null'),
    );
    if (!first) return undefined;
    const described = noted(first, annotationNotes(this.variants.annotationsOf(schema)));
    const value = others.length > 0 ? { anyOf: [described, ...others] } : described;
    if (level > ARGUMENT_LEVEL) this.room = Math.min(this.room, roomBefore - JSON.stringify(value).length);
    return value;
  }

  #branches(variant: JsonSchema, holders: Holders): JsonSchema[] {
    // Where no type is stated, the one that the keywords are about comes first.
    const implied: JsonType[] = variant.properties ? ['object'] : variant.items ? ['array'] : [];
    const types = variant.type ? typesOf(variant) : [...new Set([...implied, ...EVERY_TYPE])];
    const lead = types.find((type) => type !== 'null') ?? 'null';
    return types.map((type) => {
      const branch = this.#typed(type, variant, holders);
      return type === lead
        ? noted(branch, [...annotationNotes(variant), ruleNote(variant, GENERAL_RULES)])
        : branch;
    });
  }

  #typed(type: JsonType, schema: JsonSchema, holders: Holders): JsonSchema {
    if (type === 'object') return this.object(schema, holders);
    if (type === 'array') return this.#list(schema, holders);
    if (type === 'string') return listedText(schema);
    return type === 'number' || type === 'integer' ? listedNumber(schema, type) : { type };
  }

  /** One branch for each type among the values that the variants name. */
  #choices(variants: JsonSchema[]): JsonSchema[] {
    const all = variants.flatMap((variant) => valuesOf(variant) ?? []);
    const types = typesOf({ type: typeKeyword(all.map(typeOfValue)) });
    const lead = types.find((type) => type !== 'null');
    const meanings = variants.flatMap((variant) => {
      const values = valuesOf(variant) ?? [];
      const meaning = values.length > 0 && noted({}, annotationNotes(variant)).description;
      return meaning && (values.length > 1 ? meaning : `${quoted(values)}: ${meaning}`);
    });
    return types.map((type) => {
      const values = [...new Set(all.filter((value) => hasType(value, [type])))];
      return noted(this.#choice(type, values), type === lead ? meanings : []);
    });
  }

  #choice(type: JsonType, values: unknown[]): JsonSchema {
    if (type === 'null' || (type === 'boolean' && values.length === 2)) return { type };
    const isEnum =
      type === 'string' && !values.includes('') && values.length <= Math.min(LONGEST_ENUM, this.#choicesLeft);
    if (isEnum) {
      this.#choicesLeft -= values.length;
      return { type, enum: values };
    }
    const open = type === 'object' ? OPEN_OBJECT : type === 'array' ? OPEN_LIST : { type };
    return noted(open, [choiceNote(values)]);
  }
}

/**
 * Takes a standalone schema of an object. The result admits all that it admits, and describes the rules that it
 * drops. It is written to as many levels as there is room for, and is open below them.
 */
export function portableSchema({ $defs = {}, ...root }: JsonSchema): JsonSchema {
  const variants = new Variants($defs);
  for (let levels = MOST_LEVELS; levels > 1; levels--) {
    const draft = new Draft(variants, levels, levels > NEEDED_LEVELS ? MOST_NESTED : 2 * MOST_NESTED);
    const schema = draft.object(root, []);
    if (draft.fits) return schema;
  }
  return new Draft(variants, 1, Infinity).object(root, []);
}
