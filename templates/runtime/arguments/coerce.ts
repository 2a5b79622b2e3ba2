import { isRecord, parseJson } from '../json.js';
import { fieldOf } from '../paths.js';

const WHOLE_NUMBER = /^(?:0|-?[1-9]\d*)$/;
const DECIMAL = /^-?(?:0|[1-9]\d*)\.\d{1,15}$/;

/**
 * Models often send `"12"`, `"true"` or a list as text. Where the schema admits no text, and the text has
 * one reading, this gives that reading. An integer beyond 2^53 becomes a bigint.
 */
export function coerce(value: unknown, schema: unknown, root: unknown = schema): unknown {
  const options = alternatives(schema, root, 0);
  if (typeof value === 'string') {
    const read = fromText(value, options);
    return read === value ? value : coerce(read, schema, root);
  }
  const within = (pickChild: (option: unknown) => unknown, child: unknown): unknown => {
    const anyOf = options.map(pickChild).filter(isRecord);
    return anyOf.length === 0 ? child : coerce(child, { anyOf }, root);
  };
  if (Array.isArray(value)) return value.map((item) => within((option) => fieldOf(option, 'items'), item));
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).map(([name, child]) => [
    name,
    within(
      (option) => fieldOf(fieldOf(option, 'properties'), name) ?? fieldOf(option, 'additionalProperties'),
      child,
    ),
  ]);
  return Object.fromEntries(entries);
}

function alternatives(schema: unknown, root: unknown, depth: number): unknown[] {
  const reference = fieldOf(schema, '$ref');
  const parts = [
    ...(typeof reference === 'string'
      ? [fieldOf(fieldOf(root, '$defs'), reference.replace('#/$defs/', ''))]
      : []),
    ...[fieldOf(schema, 'anyOf'), fieldOf(schema, 'allOf')].flatMap((list) => list ?? []),
  ];
  if (parts.length === 0 || depth > 20) return [schema];
  const own = fieldOf(schema, 'type') ?? fieldOf(schema, 'properties');
  return [...(own ? [schema] : []), ...parts.flatMap((part) => alternatives(part, root, depth + 1))];
}

function fromText(text: string, options: unknown[]): unknown {
  const types = options.flatMap((option) => fieldOf(option, 'type') ?? 'string');
  // A constant is a deliberate word, such as `confirm: true`, and must be sent as it is.
  if (types.includes('string') || options.some((option) => fieldOf(option, 'const') !== undefined))
    return text;
  if (WHOLE_NUMBER.test(text) && (types.includes('integer') || types.includes('number')))
    return parseJson(text);
  if (DECIMAL.test(text) && types.includes('number')) return Number(text);
  if (/^(?:true|false)$/.test(text) && types.includes('boolean')) return text === 'true';
  if (!types.includes(text.startsWith('[') ? 'array' : 'object') || !/^[[{]/.test(text)) return text;
  try {
    return parseJson(text);
  } catch {
    return text;
  }
}

/** zod knows no integer beyond 2^53, so it judges the nearest that it does know. */
export function withoutBigints(value: unknown): unknown {
  if (typeof value === 'bigint') return value < 0 ? Number.MIN_SAFE_INTEGER : Number.MAX_SAFE_INTEGER;
  if (Array.isArray(value)) return value.map(withoutBigints);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, child]) => [name, withoutBigints(child)]));
}
