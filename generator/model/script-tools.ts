// The two script tools, and the settings that go with them.
import { SCRIPT_DEFAULTS } from '../../templates/runtime/settings.js';
import type { DRY_RUN_ARGUMENT } from '../../templates/runtime/tool.js';
import type { ServerFile } from '../overrides/server-file.js';
import type { JsonSchema } from '../schema/json-schema.js';
import type { ToolModel } from './model.js';
import { isTaken, type Row } from './route-settings.js';

const LONGEST_SCRIPT = 100_000;
const CODE: JsonSchema = { type: 'string', maxLength: LONGEST_SCRIPT };
const LOGS: JsonSchema = { type: 'array', items: { type: 'string' } };

export interface ScriptTool {
  builtIn: 'run_read_script' | 'run_write_script';
  description: string;
  input: Record<string, JsonSchema>;
  required: string[];
  result: Record<string, JsonSchema>;
}

/** Without one from server.yaml, an example names a tool that the server has, if one needs no argument. */
function plainExample(tools: ToolModel[]): string {
  const { name = 'list_things' } =
    tools.find(
      ({ output, input, listing }) =>
        output.list && !input.required?.length && /^[a-z]\w*$/i.test(listing.name),
    )?.listing ?? {};
  return `const items = await all.${name}({}); return { total: items.length, first: items[0] };`;
}

export function readScript(tools: ToolModel[], { scriptExamples }: ServerFile): ScriptTool {
  const description = [
    'Run JavaScript at the server to count, filter or join records. Only its return value comes back.',
    "code is the body of an async function. await tools.<name>(args) gives a read tool's result.",
    "await all.<name>(args) gives an array of every item of a list tool. Neither cuts long text. describe(name) gives a tool's types.",
    'Failed calls, missing fields and undefined arguments throw. It has URL and console.log, but no network, timers or Intl.',
    `Example: ${scriptExamples?.read.trim() ?? plainExample(tools)}`,
  ].join(' ');
  return {
    builtIn: 'run_read_script',
    description,
    input: { code: CODE },
    required: ['code'],
    result: { result: {}, logs: LOGS },
  };
}

export function writeScript(
  readName: string,
  dryRun: Record<typeof DRY_RUN_ARGUMENT, JsonSchema>,
  { scriptExamples }: ServerFile,
): ScriptTool {
  const example =
    'for (const item of await all.list_things({})) if (!item.done) await tools.update_thing({ id: item.id, done: true });';
  const description = [
    `As ${readName}, and tools.<name>(args) may write. Writes are planned, and sent only if the script ends well:`,
    "as one change, with one question. A new record's id is a stand-in string, which later arguments can hold, inside text too.",
    'Read lists before you write.',
    `Example: ${scriptExamples?.write?.trim() ?? example}`,
  ].join(' ');
  const result = {
    result: {},
    logs: LOGS,
    calls: { type: 'integer' },
    done: { type: 'integer' },
  } satisfies ScriptTool['result'];
  return {
    builtIn: 'run_write_script',
    description,
    input: { code: CODE, ...dryRun },
    required: ['code'],
    result,
  };
}

export function scriptRows(envPrefix: string, server: ServerFile): Row[] {
  const rows: Row[] = [
    ['scripts', '_SCRIPTS', 'boolean', 'Offers the tools that run a script.'],
    [
      'scriptSeconds',
      '_SCRIPT_SECONDS',
      'integer',
      'How long a script may compute, not counting its calls.',
      { min: 1, max: 3600 },
    ],
    [
      'scriptRequests',
      '_SCRIPT_REQUESTS',
      'integer',
      'The most reads of the app that one script may cause.',
      { min: 1 },
    ],
  ];
  return rows
    .filter(([key, suffix]) => !isTaken(envPrefix, server, [key, suffix]))
    .map(([key, suffix, type, description, more]) => {
      const fallback = SCRIPT_DEFAULTS[key as keyof typeof SCRIPT_DEFAULTS];
      return [key, suffix, type, description, { ...more, default: fallback, ofScripts: true }];
    });
}
