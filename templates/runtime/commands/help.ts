import type { ServerInfo, SettingSpec } from '../contract.js';
import { programName } from '../program-name.js';
import { columns } from './terminal.js';

const COMMANDS: [string, string][] = [
  ['stdio', 'Serve one client over standard input and output (the default)'],
  ['serve, --http', 'Serve Streamable HTTP at /mcp'],
  ['doctor', 'Check the settings, the app, the credential and the port'],
  ['tools [tool]', 'List the tools, or show one in full'],
  ["call <tool> ['<json>']", 'Call a tool, through the same policies as a client'],
];

const OPTIONS: [string, string][] = [
  ['--env-file <path>', 'Read settings from a file; the environment wins over it'],
  ['--yes', 'For call: approve what the tool would ask'],
  ['--dry-run', 'For call: print the planned requests, and send no write'],
  ['--json', 'For tools and call: print what a client would receive'],
  ['--help, --version', 'Show this text, or the version'],
];

export function helpText({ api, settings, tokenHelp, dotEnv }: ServerInfo): string {
  return [
    `An MCP server for ${api.title}.`,
    `Usage: ${programName(api)} [command] [options]`,
    `Commands:\n${columns(COMMANDS, '  ')}`,
    `Options:\n${columns(OPTIONS, '  ')}`,
    `Settings, from the environment${dotEnv ? ' (serve and doctor also read ./.env)' : ''}:\n${columns(settings.map(settingRow), '  ')}`,
    tokenHelp,
    'Exit codes: 0 fine, 1 runtime failure, 2 bad settings or arguments.',
  ]
    .filter(Boolean)
    .join('\n\n');
}

function settingRow(spec: SettingSpec): [string, string] {
  const [name = spec.key, ...aliases] = spec.names.map((entry) => entry.name);
  const others = spec.secret ? [...aliases, `${name}_FILE`] : aliases;
  const parts = [
    spec.description,
    spec.default === undefined ? '' : `Default: ${spec.default}.`,
    others.length > 0 ? `Also: ${others.join(', ')}.` : '',
  ];
  return [name, parts.filter(Boolean).join(' ')];
}
