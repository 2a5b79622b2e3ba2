// What docs/clients.md says that clients refuse. It shares no code with the generator, so that it can disagree.
import { Ajv } from 'ajv';

const KEYWORDS = {
  string: ['enum', 'format', 'minLength', 'maxLength'],
  number: ['minimum', 'maximum'],
  integer: ['minimum', 'maximum'],
  boolean: [],
  null: [],
  array: ['items', 'minItems'],
  object: ['properties', 'required', 'additionalProperties'],
};
const BOUNDS = ['minimum', 'maximum', 'minLength', 'maxLength', 'minItems'];
const draft7 = new Ajv();

const isSchema = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
const failing = (rules) => Object.keys(rules).filter((problem) => rules[problem]);

/** Each schema inside one, with its place and the number of objects and lists around it. */
function* nodesOf(schema, place, around = 0) {
  yield { schema, place, around };
  if (!isSchema(schema)) return;
  for (const [index, branch] of (schema.anyOf ?? []).entries())
    yield* nodesOf(branch, `${place}|${index}`, around);
  for (const [name, child] of Object.entries(schema.properties ?? {}))
    yield* nodesOf(child, `${place}.${name}`, around + 1);
  if ('items' in schema) yield* nodesOf(schema.items, `${place}[]`, around + 1);
  if (Object.keys(schema.additionalProperties ?? {}).length > 0)
    yield* nodesOf(schema.additionalProperties, `${place}.*`, around + 1);
}

function inputProblems({ schema, around }): string[] {
  if (!isSchema(schema)) return ['is no schema'];
  if (schema.anyOf) {
    return failing({
      'has a keyword beside anyOf': Object.keys(schema).length > 1,
      'has a union in a union': schema.anyOf.some((branch) => branch.anyOf),
      'has an integer branch': around === 1 && schema.anyOf.some(({ type }) => type === 'integer'),
    });
  }
  const { type, properties = {}, required = [], enum: choices } = schema;
  if (typeof type !== 'string' || !Object.hasOwn(KEYWORDS, type)) return ['has no single type'];
  const names = Object.keys(properties);
  const allowed = ['type', 'description', ...KEYWORDS[type]];
  return [
    ...Object.keys(schema).flatMap((keyword) => (allowed.includes(keyword) ? [] : `has ${keyword}`)),
    ...failing({
      'has no items': type === 'array' && !('items' in schema),
      'has a boolean additionalProperties': typeof schema.additionalProperties === 'boolean',
      'is a bare object': type === 'object' && around > 0 && !names.length && !schema.additionalProperties,
      'has an illegal property name': names.some((name) => !/^[\w.-]{1,64}$/.test(name)),
      'requires what it does not list': required.some((name) => !names.includes(name)),
      'has a choice that is no word': choices?.some((choice) => typeof choice !== 'string' || choice === ''),
      'has over 250 choices': choices?.length > 250,
      'has another format than date-time': (schema.format ?? 'date-time') !== 'date-time',
      'has a bound beyond 32 bits': BOUNDS.some((bound) => Math.abs(schema[bound]) >= 2 ** 31),
      'is over 10 levels deep': around === 10 && (type === 'object' || type === 'array'),
    }),
  ];
}

function outputProblems({ schema }): string[] {
  return Object.keys(schema).flatMap((keyword) =>
    ['type', 'properties', 'items'].includes(keyword) ? [] : `has ${keyword}`,
  );
}

/** One line for each rule that a listed tool breaks. */
export function refusalsOf({ name, description, inputSchema, outputSchema = { type: 'object' } }): string[] {
  const inputs = [...nodesOf(inputSchema, name)];
  const total = (count) => inputs.reduce((sum, { schema }) => sum + count(schema), 0);
  const placed = (nodes, problemsOf) =>
    nodes.flatMap((node) => problemsOf(node).map((problem) => `${node.place} ${problem}`));
  return [
    ...failing({
      'has an illegal name': !/^[\w-]{1,50}$/.test(name),
      'has no description of 1 to 1,024 characters': !description || description.length > 1024,
      'takes no object with properties': inputSchema.type !== 'object' || !inputSchema.properties,
      'gives no object': outputSchema.type !== 'object',
      'is not draft 7': !draft7.validateSchema(inputSchema),
      'has over 5,000 properties': total((schema) => Object.keys(schema.properties ?? {}).length) > 5000,
      'has over 1,000 choices': total((schema) => schema.enum?.length ?? 0) > 1000,
    }).map((problem) => `${name} ${problem}`),
    ...placed(inputs, inputProblems),
    ...placed([...nodesOf(outputSchema, `${name}:result`)], outputProblems),
  ];
}
