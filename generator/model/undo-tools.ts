import type { At } from '../at.js';
import type { JsonSchema } from '../schema/json-schema.js';
import { inputOf, schemasOf } from './listing.js';
import { isWrite, type Operation, type ToolModel, writesOf } from './model.js';
import { objectOf } from './request.js';
import { claimName, type ToolScope } from './tools.js';

const TEXT: JsonSchema = { type: 'string' };

/** Everything that the tools write, and what undoing that writes in turn. */
function undoable(tools: ToolModel[], scope: ToolScope): Operation[] {
  const operations = new Set(tools.flatMap(writesOf));
  for (const { undoUses } of operations) {
    for (const used of undoUses.flatMap((id) => scope.policies.get(id) ?? []))
      if (isWrite(used)) operations.add(used);
  }
  return [...operations].sort((a, b) => (a.id < b.id ? -1 : 1));
}

export function undoTools(tools: ToolModel[], at: At, scope: ToolScope): ToolModel[] {
  const prefix = scope.server.toolPrefix ?? '';
  const gate = scope.server.gate !== undefined;
  const { requests } = scope.catalogs;
  const common = { operation: undefined, covers: [], output: { kind: 'whole' } as const };
  const [listName, undoName] = [`${prefix}list_changes`, `${prefix}undo`];
  for (const name of [listName, undoName]) claimName(name, at, scope);

  const limit: JsonSchema = { type: 'integer', minimum: 1, maximum: 1000, default: 20 };
  const listInput = inputOf([{ name: 'limit', schema: limit, required: false }], { skip: true });
  const change = objectOf(
    ['change_id', 'time', 'tool', 'state'].map((name) => [name, TEXT]),
    [],
  );
  const listed = objectOf(
    [
      ['changes', { type: 'array', items: change }],
      ['has_more', { type: 'boolean' }],
    ],
    [],
  );

  const controls = { gate, token: !gate, undo: true };
  const id = { ...TEXT, description: 'Defaults to the latest change that is not undone.' };
  const undoInput = inputOf([{ name: 'change_id', schema: id, required: false }], controls);
  const undone = objectOf(
    [
      ['undid', TEXT],
      ['tool', TEXT],
      ['complete', { type: 'boolean' }],
      ['reverted', { type: 'integer' }],
    ],
    [],
  );
  return [
    {
      ...common,
      builtIn: 'list_changes',
      uses: [],
      input: listInput,
      arguments: { limit: { default: limit.default } },
      listing: {
        name: listName,
        description:
          'List the changes made through this server, newest first, and whether each can be undone.',
        ...schemasOf(listInput, listed, {}, requests),
        annotations: {
          readOnlyHint: true,
          destructiveHint: false,
          idempotentHint: true,
          openWorldHint: false,
        },
      },
    },
    {
      ...common,
      builtIn: 'undo',
      uses: undoable(tools, scope),
      input: undoInput,
      arguments: {},
      listing: {
        name: undoName,
        description:
          'Take back a change made through this server. A bulk call is one change. Records edited since are skipped and named.',
        ...schemasOf(undoInput, undone, controls, requests),
        annotations: {
          readOnlyHint: false,
          destructiveHint: true,
          idempotentHint: false,
          openWorldHint: false,
        },
      },
    },
  ];
}
