// `describe(name)`: a tool as a short TypeScript signature.
import type { ToolListing } from '../contract.js';
import { isRecord } from '../json.js';
import { fieldOf, valueAt } from '../paths.js';
import { CONFIRM_ARGUMENT, type Output, SKIP_ARGUMENT, TOKEN_ARGUMENT } from '../tool.js';
import { oneLine, shortened } from '../words.js';

const DEEPEST = 4;
const MOST_CHOICES = 20;
const LONGEST_COMMENT = 200;
/** What only a client's call takes or gets. */
const CLIENT_ARGUMENTS = [CONFIRM_ARGUMENT, TOKEN_ARGUMENT, SKIP_ARGUMENT];
const CLIENT_FIELDS = [
  TOKEN_ARGUMENT,
  'confirmation_required',
  'untrusted',
  'source',
  'change_id',
  'cannot_undo',
  'executed',
  'dry_run',
  'blocked',
];

interface Style {
  /** The schema that a `$ref` points into. */
  root: unknown;
  /** An output schema makes everything optional and nullable, and an integer also a string, which says nothing. */
  isResult: boolean;
}

function listOf(value: unknown): unknown[] {
  return [value ?? []].flat();
}

function comment(text: unknown): string {
  return typeof text === 'string'
    ? ` /* ${shortened(oneLine(text), LONGEST_COMMENT).replaceAll('*/', '* /')} */`
    : '';
}

function objectType(schema: unknown, style: Style, depth: number): string {
  const required = listOf(fieldOf(schema, 'required'));
  const fields = Object.entries(fieldOf(schema, 'properties') ?? {})
    .filter(
      ([name]) =>
        depth > 0 ||
        !(style.isResult ? CLIENT_FIELDS : CLIENT_ARGUMENTS).includes(name) ||
        required.includes(name),
    )
    .map(([name, child]) => {
      const key = /^[A-Za-z_$][\w$]*$/.test(name) ? name : JSON.stringify(name);
      const mark = style.isResult || required.includes(name) ? '' : '?';
      const fallback = fieldOf(child, 'default');
      const words = [
        fieldOf(child, 'description') ?? [],
        fallback === undefined ? [] : `Default ${JSON.stringify(fallback)}`,
      ].flat();
      return `${key}${mark}: ${typeOf(child, style, depth + 1)}${words.length > 0 ? comment(words.join(' ')) : ''}`;
    });
  return fields.length === 0 ? (depth === 0 ? '{}' : 'object') : `{ ${fields.join('; ')} }`;
}

function typeOf(schema: unknown, style: Style, depth: number): string {
  if (!isRecord(schema) || depth > DEEPEST) return 'unknown';
  if (typeof schema.$ref === 'string')
    return typeOf(schema.$ref.split('/').slice(1).reduce(fieldOf, style.root), style, depth + 1);
  const choices = 'const' in schema ? [schema.const] : listOf(schema.enum);
  if (choices.length > 0 && choices.length <= MOST_CHOICES)
    return choices.map((choice) => JSON.stringify(choice)).join(' | ');
  const given = listOf(schema.type);
  const types = given.filter(
    (type) => !style.isResult || (type !== 'null' && !(type === 'string' && given.includes('integer'))),
  );
  const forms = listOf(schema.anyOf ?? schema.oneOf).map((form) => typeOf(form, style, depth + 1));
  const own = types.map((type) => {
    if (type === 'object') return objectType(schema, style, depth);
    if (type !== 'array') return type === 'integer' ? 'number' : String(type);
    const item = typeOf(schema.items, style, depth + 0.5);
    return /^\w+$|^\{.*\}$/.test(item) ? `${item}[]` : `(${item})[]`;
  });
  return [...new Set(own.length > 0 ? own : forms)].join(' | ') || 'unknown';
}

export function signatureOf(
  { name, description, inputSchema, outputSchema }: ToolListing,
  { list }: Output,
): string {
  const member = /^[A-Za-z_]\w*$/.test(name) ? `.${name}` : `[${JSON.stringify(name)}]`;
  const args = typeOf(inputSchema, { root: inputSchema, isResult: false }, 0);
  const result = outputSchema ? typeOf(outputSchema, { root: outputSchema, isResult: true }, 0) : 'unknown';
  const isListed = list !== undefined && valueAt(outputSchema, ['properties', list]) !== undefined;
  return [
    `// ${oneLine(description)}`,
    `tools${member}(args: ${args}): Promise<${result}>`,
    ...(isListed ? [`all${member}(args): Promise<every item of ${list}>`] : []),
  ].join('\n');
}
