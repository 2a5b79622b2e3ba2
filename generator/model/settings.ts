import type { SettingSpec } from '../../templates/runtime/contract.js';
import { settingSchema } from '../../templates/runtime/setting-types.js';
import { DEFAULT_ATTACHMENT_BYTES } from '../../templates/runtime/settings.js';
import type { Api } from '../../templates/runtime/upstream/endpoint.js';
import type { At } from '../at.js';
import type { ServerFile, SettingOverride } from '../overrides/server-file.js';
import { refuseKeys } from './refusals.js';
import { type Row, routeRows } from './route-settings.js';
import { scriptRows } from './script-tools.js';
import { signInRows } from './sign-in-settings.js';

export interface Features {
  defaultUrl: string | undefined;
  undo: boolean;
  readsFiles: boolean;
  decodesFiles: boolean;
  guardsUrls: boolean;
  /** The spec's server URL may not mean the path that it was taken for. */
  doubtsBasePath: boolean;
}

/** A name that starts with `_` follows the server's own prefix. */
function builtInRows(api: Api, server: ServerFile, features: Features): (Row | false | undefined)[] {
  const { title, schemes } = api;
  const types = Object.values(schemes).map(({ type }) => type);
  const oauth = types.includes('clientCredentials');
  const secret = { secret: true };
  return [
    [
      'url',
      '_URL',
      'url',
      `The address of your ${title}. A sub-path is kept.`,
      { default: features.defaultUrl },
    ],
    [
      'token',
      '_TOKEN',
      'text',
      types.includes('basic') ? 'The credential; for basic auth, `user:password`.' : 'The credential.',
      secret,
    ],
    oauth && ['clientId', '_CLIENT_ID', 'text', 'The OAuth client id.'],
    oauth && ['clientSecret', '_CLIENT_SECRET', 'text', 'The OAuth client secret.', secret],
    oauth && ['tokenUrl', '_TOKEN_URL', 'url', "Replaces the spec's OAuth token URL."],
    server.gate && [
      'allowWrites',
      '_ALLOW_WRITES',
      'literalTrue',
      'Exactly `true` lets confirmed writes through.',
      { default: false },
    ],
    ['readOnly', '_READ_ONLY', 'boolean', 'Hides every tool that writes.', { default: false }],
    ['allowTools', '_ALLOW_TOOLS', 'list', 'Offers only these: names, `prefix*` and presets.'],
    ['denyTools', '_DENY_TOOLS', 'list', 'Hides these: names, `prefix*` and presets.'],
    [
      'toolMode',
      '_TOOL_MODE',
      'choice',
      '`search` lists a few tools that find and call the rest. `auto` does so above 80 tools.',
      { choices: ['auto', 'all', 'search'], default: 'auto' },
    ],
    [
      'confirm',
      '_CONFIRM',
      'choice',
      "`ask` asks before a destructive change, in a dialog if the client has one. `require` takes only a person's answer, in a dialog or the review view. `off` never asks.",
      { choices: ['off', 'ask', 'require'], default: 'ask' },
    ],
    [
      'elicitation',
      'ELICITATION',
      'boolean',
      '`false` treats every client as one without dialogs.',
      { default: true },
    ],
    features.undo && [
      'journalDir',
      '_JOURNAL_DIR',
      'text',
      'Where the undo history, which holds earlier text, is kept. Defaults to your state folder; `off` keeps none.',
    ],
    features.readsFiles && [
      'uploadDir',
      '_UPLOAD_DIR',
      'text',
      'The only folder that files may be uploaded from.',
    ],
    [
      'allowLoopbackUrls',
      '_ALLOW_LOOPBACK_URLS',
      'boolean',
      `Lets the URL guard pass loopback addresses.${features.guardsUrls ? '' : ' No tool here has that guard.'}`,
      { default: false },
    ],
    ['headers', '_HEADERS', 'headers', 'Extra headers as a JSON object, for a sign-in proxy.', secret],
    [
      'insecureTls',
      '_INSECURE_TLS',
      'boolean',
      "Skips the check of the instance's certificate.",
      { default: false },
    ],
    ...scriptRows(api.envPrefix, server),
    ...routeRows(api, features.doubtsBasePath),
    ['contact', '_CONTACT', 'text', 'Goes into the User-Agent.'],
    [
      'timeoutMs',
      '_TIMEOUT_MS',
      'integer',
      'How long a request may take.',
      { default: 30_000, min: 1, max: 3_600_000 },
    ],
    [
      'maxResultChars',
      '_MAX_RESULT_CHARS',
      'integer',
      'The budget for one result.',
      { default: 40_000, min: 1000 },
    ],
    [
      'maxAttachmentBytes',
      '_MAX_ATTACHMENT_BYTES',
      'integer',
      `The largest file that is read from the app.${features.decodesFiles ? ' While it is unset, a document or a picture of up to 50 MiB is read.' : ''}`,
      { default: DEFAULT_ATTACHMENT_BYTES, min: 1 },
    ],
    features.decodesFiles && [
      'decodeSeconds',
      '_DECODE_SECONDS',
      'number',
      'How long reading a document or scaling a picture may take.',
      { default: 40, min: 0.001, max: 3600 },
    ],
    [
      'cacheTtlSec',
      '_CACHE_TTL_SEC',
      'integer',
      'How long a read is cached. A write clears the cache; 0 is off.',
      { default: 0 },
    ],
    [
      'perMinute',
      '_PER_MINUTE',
      'integer',
      'The most tool calls a minute that reach the app; 0 is no limit.',
      { default: 0 },
    ],
    [
      'transport',
      'MCP_TRANSPORT',
      'choice',
      'What to serve when no command is given.',
      { choices: ['stdio', 'http'], default: 'stdio' },
    ],
    ['host', 'MCP_HOST', 'text', 'The address that `serve` binds.', { default: '127.0.0.1' }],
    ['port', 'MCP_PORT', 'integer', 'The port that `serve` binds.', { default: 3000, max: 65_535 }],
    ['apiKey', 'MCP_API_KEY', 'text', 'The key that HTTP clients must send.', { ...secret, min: 12 }],
    ['allowedHosts', 'MCP_ALLOWED_HOSTS', 'list', 'More host names to answer to, behind a reverse proxy.'],
    ...signInRows(api, server),
    server.feed && [
      'eventsPollSeconds',
      'MCP_EVENTS_POLL_SECONDS',
      'number',
      'How often to look for changes while a client listens; 0 is off.',
      { default: 5, min: 0.5, zeroIsOff: true },
    ],
  ];
}

export function settingsOf(
  api: Api,
  server: ServerFile,
  features: Features,
  at: At,
): { settings: SettingSpec[]; own: string[] } {
  const specs = new Map<string, SettingSpec>();
  for (const row of builtInRows(api, server, features)) {
    if (!row) continue;
    const [key, name, type, description, more] = row;
    specs.set(key, {
      key,
      names: [{ name: name.replace(/^_/, `${api.envPrefix}_`) }],
      type,
      description,
      ...more,
    });
  }
  const own: string[] = [];
  for (const [key, written] of Object.entries(server.settings ?? {})) {
    const where = at.in('settings', key);
    const { name, type, description } = written;
    const builtIn = specs.get(key);
    if (builtIn && (name ?? type) !== undefined)
      where.error(
        'invalid-value',
        `${key} is built in, so its name and type are fixed.`,
        'Add another name under "aliases".',
      );
    const spec =
      builtIn ?? (name && type && description ? { key, names: [{ name }], type, description } : undefined);
    if (spec) specs.set(key, adjusted(spec, written, where));
    else if ((name ?? type) === undefined) where.unknown('setting', key, specs.keys());
    else
      where.error(
        'missing-key',
        `${key} is not built in, so it needs a name, a type and a description.`,
        'Add what is missing.',
      );
    if (spec && !builtIn) own.push(key);
  }
  for (const key of Object.keys(server.settings ?? {})) {
    for (const { name } of specs.get(key)?.names ?? []) {
      const other = [...specs.values()].find(
        (spec) => spec.key !== key && spec.names.some((one) => one.name === name),
      );
      if (other)
        at.in('settings', key).error(
          'duplicate-setting',
          `${name} also sets ${other.key}.`,
          'Choose another name.',
        );
    }
  }
  return { settings: [...specs.values()], own };
}

function adjusted(spec: SettingSpec, written: SettingOverride, at: At): SettingSpec {
  const { name: _name, type: _type, aliases = [], ...changes } = written;
  const names = [
    ...spec.names,
    ...aliases.map((alias) => (typeof alias === 'string' ? { name: alias } : alias)),
  ];
  const result: SettingSpec = { ...spec, ...changes, names };
  if (!['text', 'integer', 'number'].includes(spec.type))
    refuseKeys(written, ['min', 'max'], `on a ${spec.type} setting`, at);
  if (changes.default === undefined) return result;
  if (spec.secret) at.in('default').error('invalid-value', 'A secret cannot have a default.', 'Remove it.');
  const { error, data } = settingSchema(result).safeParse(String(changes.default));
  if (error)
    at.in('default').error('invalid-value', `The default ${error.issues[0]?.message}.`, 'Correct it.');
  return typeof data === 'object' ? result : { ...result, default: data as SettingSpec['default'] };
}
