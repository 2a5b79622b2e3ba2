// A declared long text: the arguments that ask for a part of it, and the fields that say which part came.
import type { At } from '../at.js';
import type { FieldTypes, ToolOverride } from '../overrides/operation-file.js';
import { coversType, type JsonSchema, typesOf } from '../schema/json-schema.js';
import type { ArgumentModel } from './default-arguments.js';
import { isWrite, type Operation, type TextRule } from './model.js';
import { refuseKeys } from './refusals.js';
import { schemaAt } from './schema-paths.js';
import type { Scope } from './scope.js';

const ARGUMENTS: Record<string, JsonSchema> = {
  find: {
    type: 'string',
    pattern: '\\S',
    maxLength: 1000,
    description: 'Return only the passages with this text',
  },
  offset: { type: 'integer', minimum: 0, description: 'Where to start, such as a next_offset' },
  max_chars: { type: 'integer', minimum: 1 },
};
const FOR_MARKDOWN: Record<string, JsonSchema> = {
  outline: { type: 'boolean', description: 'Return only the headings' },
  section: { type: 'string', pattern: '\\S', description: 'Return only the text under this heading' },
};
const FOR_FILES: Record<string, JsonSchema> = {
  original: { type: 'boolean', description: 'Return the file itself, not its text or a scaled picture' },
};

function checkFileRule({ endpoint }: Operation, tool: ToolOverride, { field }: TextRule, at: At): void {
  if (tool.handler) return;
  if (field !== undefined) at.error('no-effect', 'The text of a file comes as "text".', 'Remove the field.');
  if (endpoint.reply.format !== 'file' && endpoint.reply.format !== 'either')
    at.error(
      'invalid-value',
      `The spec declares no file as the reply of ${endpoint.id}.`,
      'Give the reply its media type, such as application/octet-stream, or choose another format.',
    );
}

export function textRuleOf(operation: Operation, tool: ToolOverride, at: At): TextRule | undefined {
  if (tool.text === undefined) return undefined;
  if (isWrite(operation)) refuseKeys(tool, ['text'], 'on a write', at);
  const rule: TextRule =
    typeof tool.text === 'object' ? tool.text : { field: tool.text === true ? undefined : tool.text };
  if (rule.format === 'file') checkFileRule(operation, tool, rule, at.in('text'));
  if (!tool.handler && rule.format !== 'file')
    return { ...rule, field: rule.field ?? (operation.endpoint.reply.format === 'file' ? 'text' : 'result') };
  if (tool.handler && rule.field !== undefined)
    at.in('text').error('no-effect', 'A handler puts the text where it wants it.', 'Remove the field.');
  return rule;
}

/** A tool may narrow one of them under `input`, as to give `max_chars` a default. */
export function textArguments({ format }: TextRule): Record<string, JsonSchema> {
  return { ...ARGUMENTS, ...(format === 'markdown' && FOR_MARKDOWN), ...(format === 'file' && FOR_FILES) };
}

export function withTextArguments(list: ArgumentModel[], rule: TextRule, at: At): ArgumentModel[] {
  const added = Object.entries(textArguments(rule)).flatMap(([name, schema]) => {
    const own = list.find((argument) => argument.name === name);
    if (own?.rule.to !== undefined)
      at.in('text').error(
        'duplicate-target',
        `The argument ${name} goes to ${own.rule.to}.`,
        'Give that one another name under "input".',
      );
    return own ? [] : [{ name, schema, required: false, rule: {} }];
  });
  return [...list, ...added];
}

export function textFields({ format }: TextRule): FieldTypes {
  return {
    'partial?': 'boolean',
    'total_chars?': 'integer',
    'offset?': 'integer',
    'returned_chars?': 'integer',
    'next_offset?': 'integer',
    'match_count?': 'integer',
    'hint?': 'string',
    'converted_from?': 'string',
    'passages?': [{ offset: 'integer', text: 'string' }],
    ...(format === 'file' && {
      'passages?': [{ 'page?': 'integer', offset: 'integer', text: 'string' }],
      'page?': 'integer',
      'page_count?': 'integer',
      'scaled?': { from: 'string', to: 'string' },
      'unreadable?': 'string',
    }),
    ...(format === 'markdown' && {
      'outline?': [{ level: 'integer', heading: 'string', offset: 'integer', length: 'integer' }],
    }),
  };
}

export function checkTextField({ field }: TextRule, result: JsonSchema, at: At, { catalogs }: Scope): void {
  const found =
    field === undefined ? undefined : schemaAt(result, field, catalogs.replies, at.in('text'), 'The result');
  // In a result's schema, an integer may be a string too.
  const types = typesOf(found?.schema ?? {});
  if (!coversType(types, 'string') || types.includes('integer'))
    at.in('text').error(
      'invalid-value',
      `"${field}" of the result is not text.`,
      'Name the field that holds it, as in "text: result.body".',
    );
}
