import type { JsonObject, ToolListing } from '../../templates/runtime/contract.js';
import { isRecord } from '../../templates/runtime/json.js';

export interface ToolReference {
  name: string;
  kind: 'read' | 'write' | 'destructive';
  summary: string;
  description: string;
  arguments: { name: string; required: boolean; type: string; description: string }[];
  results: string[];
}

const MAX_CHOICES = 12;
const MAX_SUMMARY_CHARS = 160;

export function toolReference(tool: ToolListing): ToolReference {
  const { readOnlyHint, destructiveHint } = tool.annotations;
  const required = listOf(tool.inputSchema.required);
  return {
    name: tool.name,
    kind: readOnlyHint ? 'read' : destructiveHint ? 'destructive' : 'write',
    summary: firstSentence(tool.description, MAX_SUMMARY_CHARS),
    description: tool.description,
    arguments: Object.entries(objectOf(tool.inputSchema.properties)).map(([name, value]) => {
      const schema = objectOf(value);
      const preset = schema.default === undefined ? '' : `Default: ${JSON.stringify(schema.default)}.`;
      const description = `${schema.description ?? ''} ${preset}`;
      return { name, required: required.includes(name), type: typeOf(schema), description };
    }),
    results: Object.keys(objectOf(tool.outputSchema?.properties)),
  };
}

export function firstSentence(text: string, maxChars: number): string {
  const [sentence = ''] = text.trim().split(/(?<=[.!?])\s+(?=\p{Lu})|\n\s*\n/u);
  const characters = [...sentence.replace(/\s+/g, ' ')];
  return characters.length > maxChars
    ? `${characters.slice(0, maxChars - 1).join('')}…`
    : characters.join('');
}

function objectOf(value: unknown): JsonObject {
  return isRecord(value) ? value : {};
}

function listOf(value: unknown): unknown[] {
  return value === undefined ? [] : [value].flat();
}

function typeOf(schema: JsonObject): string {
  const choices = 'const' in schema ? [schema.const] : listOf(schema.enum);
  if (choices.length > 0 && choices.length <= MAX_CHOICES) {
    return choices.map((choice) => JSON.stringify(choice)).join(', ');
  }
  const names = [
    ...listOf(schema.type).map((type) => plainType(String(type), schema)),
    ...listOf(schema.anyOf ?? schema.oneOf).map((member) => typeOf(objectOf(member))),
    ...listOf(schema.$ref).map((pointer) => String(pointer).replace(/.*\//, '')),
  ];
  return [...new Set(names)].join(' or ') || 'any';
}

function plainType(type: string, schema: JsonObject): string {
  if (type === 'array') return `list of ${typeOf(objectOf(schema.items))}${atMost(schema.maxItems, 'items')}`;
  if (type === 'string') return `string${atMost(schema.maxLength, 'characters')}`;
  const { minimum, maximum } = schema;
  if (type !== 'integer' && type !== 'number') return type;
  if (typeof maximum !== 'number' || maximum >= Number.MAX_SAFE_INTEGER) return type;
  return minimum === undefined ? `${type} (up to ${maximum})` : `${type} (${minimum} to ${maximum})`;
}

function atMost(limit: unknown, unit: string): string {
  return limit === undefined ? '' : ` (up to ${limit} ${unit})`;
}
