// The tools that a server has of its own: batch, scripts, and the history with undo.
import type { ToolListing } from '../../templates/runtime/contract.js';
import { DRY_RUN_ARGUMENT } from '../../templates/runtime/tool.js';
import type { At } from '../at.js';
import type { JsonSchema } from '../schema/json-schema.js';
import { type Controls, inputOf, schemasOf } from './listing.js';
import { isWrite, type Operation, type ToolModel, writesOf } from './model.js';
import { objectOf } from './request.js';
import { readScript, writeScript } from './script-tools.js';
import { claimName, type ToolScope } from './tools.js';

const MOST_CALLS = 10_000;
/** Goes before the name of a tool that the API has one of itself. */
const OWN_PREFIX = 'toolcast_';

const TEXT: JsonSchema = { type: 'string' };
const FLAG: JsonSchema = { type: 'boolean' };
const COUNT: JsonSchema = { type: 'integer' };
const DRY_RUN = { [DRY_RUN_ARGUMENT]: { ...FLAG, description: 'Show the change and send nothing.' } };

interface BuiltIn {
  builtIn: NonNullable<ToolModel['builtIn']>;
  description: string;
  input: Record<string, JsonSchema>;
  required?: string[];
  result: Record<string, JsonSchema>;
  listField?: string;
  /** Absent for a read. */
  writes?: Operation[];
}

const fields = (schemas: Record<string, JsonSchema>, required: string[] = []): JsonSchema =>
  objectOf(Object.entries(schemas), required);

const LIST_CHANGES: BuiltIn = {
  builtIn: 'list_changes',
  description: 'List the changes made through this server, newest first, and whether each can be undone.',
  input: {
    limit: { ...COUNT, minimum: 1, maximum: 1000, default: 20 },
    since: {
      ...TEXT,
      minLength: 1,
      description: 'ISO date, or date and time; local time unless it has a zone.',
    },
  },
  result: {
    changes: {
      type: 'array',
      items: fields({ change_id: TEXT, time: TEXT, tool: TEXT, summary: TEXT, state: TEXT }),
    },
    has_more: FLAG,
  },
  listField: 'changes',
};

const GET_CHANGE: BuiltIn = {
  builtIn: 'get_change',
  description: 'Show one change: each record by name, with its fields before and after.',
  input: { change_id: TEXT },
  required: ['change_id'],
  result: { summary: TEXT, state: TEXT, records: { type: 'array' } },
};

const UNDO: BuiltIn = {
  builtIn: 'undo',
  description:
    'Take back a change made through this server. A bulk call or a batch is one change. Records edited since are skipped and named.',
  input: {
    change_id: { ...TEXT, minLength: 1, description: 'Defaults to the latest change that is not undone.' },
    only: {
      type: 'array',
      items: { type: ['string', 'integer'] },
      minItems: 1,
      description: 'Undo only the records with these ids.',
    },
    ...DRY_RUN,
  },
  result: { undid: TEXT, tool: TEXT, complete: FLAG, reverted: COUNT },
};

const BATCH: BuiltIn = {
  builtIn: 'batch',
  description:
    'Run many calls of the write tools, in order, as one change with one question. Use it when records each need something different. A later call sees what earlier ones do. One bad call refuses them all.',
  input: {
    calls: {
      type: 'array',
      minItems: 1,
      maxItems: MOST_CALLS,
      items: {
        ...fields({ tool: TEXT, arguments: { type: 'object' } }, ['tool']),
        additionalProperties: false,
      },
    },
    ...DRY_RUN,
  },
  required: ['calls'],
  result: { calls: COUNT, done: COUNT, unchanged: COUNT, failed: COUNT },
  writes: [],
};

/** Everything that the tools write, and what undoing that writes in turn. */
function undoable(tools: ToolModel[], scope: ToolScope): Operation[] {
  const operations = new Set(tools.flatMap(writesOf));
  for (const { undoUses } of operations) {
    for (const used of undoUses.flatMap((id) => scope.policies.get(id) ?? []))
      if (isWrite(used)) operations.add(used);
  }
  return [...operations].sort((a, b) => (a.id < b.id ? -1 : 1));
}

function nameOf(builtIn: BuiltIn['builtIn'], { server, takenNames }: ToolScope): string {
  const wanted = (server.toolPrefix ?? '') + builtIn;
  const givesWay = builtIn !== 'undo' && builtIn !== 'list_changes' && takenNames.has(wanted);
  return givesWay ? OWN_PREFIX + builtIn : wanted;
}

function toolFor(
  { builtIn, description, input, required = [], result, writes, listField }: BuiltIn,
  hasUndo: boolean,
  at: At,
  scope: ToolScope,
): ToolModel {
  const name = nameOf(builtIn, scope);
  claimName(name, at, scope);
  const gate = scope.server.gate !== undefined;
  const controls: Controls = writes ? { gate, token: !gate, undo: hasUndo } : { skip: true };
  const list = Object.entries(input).map(([key, schema]) => ({
    name: key,
    schema,
    required: required.includes(key),
  }));
  const schema = inputOf(list, controls);
  const annotations: ToolListing['annotations'] = {
    readOnlyHint: !writes,
    destructiveHint: writes !== undefined,
    idempotentHint: !writes,
    openWorldHint:
      ['batch', 'run_read_script', 'run_write_script'].includes(builtIn) &&
      [...scope.policies.values()].some(
        (operation) => operation.fetchedUrls.length > 0 && (writes !== undefined || !isWrite(operation)),
      ),
  };
  return {
    builtIn,
    operation: undefined,
    covers: [],
    uses: writes ?? [],
    input: schema,
    arguments: Object.fromEntries(
      list.map((argument) => [argument.name, { default: argument.schema.default }]),
    ),
    output: { kind: 'whole', list: listField },
    listing: {
      name,
      description,
      ...schemasOf(schema, fields(result), writes ? controls : {}, scope.catalogs.requests),
      annotations,
    },
  };
}

export function builtInTools(tools: ToolModel[], at: At, scope: ToolScope): ToolModel[] {
  const hasUndo = [...scope.policies.values()].some(({ undo }) => undo);
  const history = hasUndo ? [LIST_CHANGES, GET_CHANGE, { ...UNDO, writes: undoable(tools, scope) }] : [];
  const batch = tools.some((tool) => writesOf(tool).length > 0) ? [BATCH] : [];
  const writing = batch.map(() => ({
    ...writeScript(nameOf('run_read_script', scope), DRY_RUN, scope.server),
    writes: [],
  }));
  const scripts = tools.length > 0 ? [readScript(tools, scope.server), ...writing] : [];
  return [...batch, ...scripts, ...history].map((builtIn) => toolFor(builtIn, hasUndo, at, scope));
}
