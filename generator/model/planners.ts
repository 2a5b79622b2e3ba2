// What a tool without a handler does beyond sending its operation, because of what its record declares.
import { identityOf } from '../../templates/runtime/json.js';
import type { At } from '../at.js';
import type { ToolOverride } from '../overrides/operation-file.js';
import type { JsonSchema } from '../schema/json-schema.js';
import type { ArgumentModel } from './default-arguments.js';
import type { Operation, ToolModel } from './model.js';
import type { ToolScope } from './tools.js';

export function impliedPlanner(
  operation: Operation,
  tool: ToolOverride,
  at: At,
  scope: ToolScope,
): ToolModel['planner'] {
  const { target, membership } = operation;
  if (tool.handler) return undefined;
  if (membership && membership.side !== 'list') return { form: 'members' };
  const kind = target?.effect === 'create' ? scope.kinds.get(target.kind) : undefined;
  if (kind?.unique?.existing !== 'return') return undefined;
  const list = scope.policies.get(kind.list ?? '');
  const shapes = [
    list?.item ?? scope.catalogs.replies.resolve(list?.reply ?? {}).items ?? {},
    operation.reply,
  ].map(
    (schema) =>
      scope.redactor.shapeOf(schema) &&
      identityOf(
        scope.redactor.fieldsOf(schema).map(({ field, schema: own }) => [field, scope.redactor.shapeOf(own)]),
      ),
  );
  // The record that is found stands in for the reply, and would pass that one's allowlist.
  if (shapes[0] !== shapes[1] && tool.output?.reread === undefined)
    at.error(
      'invalid-value',
      `${operation.id} and ${kind.list} show a ${kind.noun} through different allowlists, so an existing one cannot be returned.`,
      'Add "output: { reread: <its get> }" to the tool, or use "existing: refuse".',
    );
  return { form: 'unique' };
}

function takingNames(schema: JsonSchema, scope: ToolScope): JsonSchema {
  const { items, description, type, ...rest } = scope.catalogs.requests.resolve(schema);
  if (items) return { ...rest, type, description, items: takingNames(items, scope) };
  return { type: ['integer', 'string'], minLength: 1, description };
}

/** An argument that a record resolves takes a name too, and needs the parameters above that record. */
export function withResolvedRecords(
  list: ArgumentModel[],
  tool: ToolOverride,
  at: At,
  scope: ToolScope,
): ArgumentModel[] {
  const given = [...Object.keys(tool.fixed ?? {}), ...list.map(({ rule }) => rule.to)];
  return list.map((argument) => {
    const { name, rule, schema } = argument;
    const kind = scope.kinds.get(rule.resolve ?? '');
    if (!kind?.match) return argument;
    for (const path of kind.key.slice(0, -1).filter((key) => key.startsWith('path.') && !given.includes(key)))
      at.in('input', name).error(
        'missing-value',
        `Finding a ${kind.noun} needs ${path}.`,
        'Add an argument that goes there.',
      );
    const own = tool.input?.[name];
    const isTyped =
      typeof own === 'object' && (own.type ?? scope.server.arguments?.[own.like ?? '']?.type) !== undefined;
    const ways = `${kind.noun} id${kind.parent ? ', name or path' : ' or name'}`;
    const description = (typeof own === 'object' && own.description) || `A ${ways}`;
    return {
      ...argument,
      schema: isTyped ? schema : { ...takingNames(schema, scope), description },
      rule: { ...rule, record: rule.record ?? kind.kind },
    };
  });
}
