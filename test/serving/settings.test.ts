import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, describe, expect, it, vi } from 'vitest';
import { SettingError } from '../../templates/runtime/errors.js';
import { readSettings } from '../../templates/runtime/settings.js';

const row = (key, names, type, rest = {}) => ({
  key,
  names: names.map((name) => (typeof name === 'string' ? { name } : name)),
  type,
  description: key,
  ...rest,
});

const info = {
  settings: [
    row('url', ['APP_URL', 'APP_BASE_URL'], 'url'),
    row('tokenUrl', ['APP_TOKEN_URL'], 'url'),
    row('token', ['APP_TOKEN', 'APP_API_TOKEN'], 'text', { secret: true, min: 8 }),
    row('headers', ['APP_HEADERS'], 'headers', { secret: true }),
    row('contact', ['APP_CONTACT'], 'text'),
    row('readOnly', ['APP_READ_ONLY', 'MCP_READ_ONLY'], 'boolean', { default: false }),
    row('allowWrites', ['APP_ALLOW_WRITES'], 'literalTrue'),
    row('timeoutMs', ['APP_TIMEOUT_MS', { name: 'TIMEOUT_SECONDS', scale: 1000 }], 'integer', {
      default: 30_000,
      min: 100,
      max: 600_000,
    }),
    row('eventsPollSeconds', ['POLL_SECONDS'], 'number', { default: 5, min: 0.5, zeroIsOff: true }),
    row('allowTools', ['APP_ALLOW_TOOLS'], 'list'),
    row('confirm', ['APP_CONFIRM'], 'choice', { choices: ['off', 'ask', 'require'], default: 'ask' }),
  ],
};

const DEFAULTS = {
  readOnly: false,
  allowWrites: false,
  timeoutMs: 30_000,
  eventsPollSeconds: 5,
  confirm: 'ask',
};
const folder = mkdtempSync(join(tmpdir(), 'toolcast-settings-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

function fileWith(content) {
  const path = join(folder, crypto.randomUUID());
  writeFileSync(path, content);
  return path;
}

function refusal(env) {
  try {
    readSettings(info, env);
  } catch (error) {
    expect(error).toBeInstanceOf(SettingError);
    return error.message;
  }
  throw new Error('The settings were accepted.');
}

describe('a setting as people write it', () => {
  it.each([
    [{}, {}],
    [{ APP_URL: '', APP_TOKEN: '  ', APP_READ_ONLY: '\r' }, {}],
    // biome-ignore lint/suspicious/noTemplateCurlyInString: desktop clients pass this text on unexpanded
    [{ APP_URL: '${user_config.url}', APP_TIMEOUT_MS: '${user_config.timeout}' }, {}],
    [{ APP_URL: ' HTTPS://Notes.Example:443/sub/\r' }, { url: 'https://notes.example/sub' }],
    [{ APP_URL: 'http://127.0.0.1:9/', APP_BASE_URL: 'http://127.0.0.1:9' }, { url: 'http://127.0.0.1:9' }],
    [{ APP_TOKEN_URL: 'https://id.example/token/' }, { tokenUrl: 'https://id.example/token/' }],
    [{ APP_API_TOKEN: ' long-enough\n' }, { token: 'long-enough' }],
    [{ APP_READ_ONLY: 'TRUE', MCP_READ_ONLY: '1' }, { readOnly: true }],
    [{ APP_READ_ONLY: 'False', MCP_READ_ONLY: '0' }, { readOnly: false }],
    [{ APP_ALLOW_WRITES: 'true' }, { allowWrites: true }],
    [{ APP_ALLOW_WRITES: 'TRUE' }, { allowWrites: false }],
    [{ APP_ALLOW_WRITES: '1' }, { allowWrites: false }],
    [{ TIMEOUT_SECONDS: '1.5', APP_TIMEOUT_MS: '1500' }, { timeoutMs: 1500 }],
    [{ POLL_SECONDS: '0' }, { eventsPollSeconds: 0 }],
    [{ POLL_SECONDS: '.5' }, { eventsPollSeconds: 0.5 }],
    [{ APP_ALLOW_TOOLS: 'a, b*\n c,' }, { allowTools: ['a', 'b*', 'c'] }],
    [{ APP_CONFIRM: 'Require' }, { confirm: 'require' }],
    [{ APP_HEADERS: '{"X-Id": "a b"}' }, { headers: { 'X-Id': 'a b' } }],
  ])('reads %j', (env, expected) => {
    expect(readSettings(info, env)).toEqual({ ...DEFAULTS, ...expected });
  });
});

describe('a bad setting', () => {
  it.each([
    ['APP_URL', 'notes.example', 'must start with http'],
    ['APP_URL', 'notes.example:8080', 'must start with http'],
    ['APP_URL', 'ftp://notes.example', 'must start with http'],
    ['APP_URL', 'http://notes example', 'not a valid URL'],
    ['APP_URL', 'https://me:hunter2@notes.example', 'user name or password'],
    ['APP_URL', 'https://notes.example/?token=hunter2', 'query'],
    ['APP_URL', 'https://notes.example/#/home', 'fragment'],
    ['APP_TOKEN', 'hunter2', 'at least 8 characters'],
    ['APP_TOKEN', 'hunter2\nhunter3', 'one line'],
    ['APP_TOKEN_FILE', 'hunter2-pasted-here', 'readable file'],
    ['APP_READ_ONLY', 'yes', 'true or false'],
    ['APP_TIMEOUT_MS', '30s', 'whole number from 100 to 600000'],
    ['APP_TIMEOUT_MS', '1.500', 'whole number'],
    ['APP_TIMEOUT_MS', '0x100', 'whole number'],
    ['TIMEOUT_SECONDS', '15000', 'number from 0.1 to 600'],
    ['POLL_SECONDS', '0.2', 'of 0.5 or more, or 0 for off'],
    ['POLL_SECONDS', '1,5', 'must be a number'],
    ['APP_ALLOW_TOOLS', ',,', 'at least one entry'],
    ['APP_CONFIRM', 'always', 'one of: off, ask, require'],
    ['APP_HEADERS', 'X-Id: hunter2', 'JSON object'],
    ['APP_HEADERS', '["hunter2"]', 'JSON object'],
    ['APP_HEADERS', '{"X Id":"hunter2"}', 'JSON object'],
    ['APP_HEADERS', '{"X-Id":"a\\r\\nb"}', 'JSON object'],
    ['APP_HEADERS', '{"X-Id":7}', 'JSON object'],
  ])('%s=%j is named, without its value', (name, value, advice) => {
    const message = refusal({ [name]: value });
    expect(message).toMatch(new RegExp(`^${name} `));
    expect(message).toContain(advice);
    expect(message).not.toContain(value);
    expect(message).not.toContain('hunter2');
  });

  it.each(['APP_READONLY', 'app_read_only', 'APP-READ-ONLY'])('includes the misspelt name %s', (name) => {
    expect(refusal({ [name]: 'true' })).toBe(`${name} is not a setting. Write it as APP_READ_ONLY.`);
  });

  it('is reported together with every other one', () => {
    const lines = refusal({ APP_URL: 'x', APP_READ_ONLY: 'x', APP_CONFIRM: 'x' }).split('\n');
    expect(lines.map((line) => line.split(' ')[0])).toEqual(['APP_URL', 'APP_READ_ONLY', 'APP_CONFIRM']);
  });

  it('includes two names of one setting that disagree', () => {
    expect(refusal({ APP_READ_ONLY: 'false', MCP_READ_ONLY: 'true' })).toMatch(
      /APP_READ_ONLY and MCP_READ_ONLY/,
    );
    expect(refusal({ APP_TOKEN: 'one-token', APP_TOKEN_FILE: fileWith('another-token') })).toMatch(
      /APP_TOKEN and APP_TOKEN_FILE/,
    );
  });

  it.each([
    ['APP_CONTACT', 'me+hunter2/hunter2@mail.example'],
    ['APP_URL', 'https://notes.example/hunter2%2Fhunter2'],
  ])('includes a %s that holds the token', (name, value) => {
    const message = refusal({ APP_TOKEN: 'hunter2/hunter2', [name]: value });
    expect(message).toBe(`${name} holds the value of APP_TOKEN. Take it out.`);
  });
});

describe('a secret', () => {
  it.each(['from-a-file', 'from-a-file\n', '\uFEFFfrom-a-file\r\n'])(
    'is read from a file holding %j',
    (text) => {
      expect(readSettings(info, { APP_TOKEN_FILE: fileWith(text) }).token).toBe('from-a-file');
    },
  );

  it('is refused from an empty file and from a UTF-16 one', () => {
    expect(refusal({ APP_TOKEN_FILE: fileWith('\n') })).toContain('empty file');
    expect(refusal({ APP_TOKEN_FILE: fileWith(Buffer.from('\uFEFFfrom-a-file', 'utf16le')) })).toContain(
      'UTF-8',
    );
  });

  it('leaves the environment once read, and other settings stay', () => {
    vi.stubEnv('APP_API_TOKEN', 'long-enough');
    vi.stubEnv('APP_CONTACT', 'me@mail.example');
    expect(readSettings(info, process.env).token).toBe('long-enough');
    expect(process.env.APP_API_TOKEN).toBeUndefined();
    expect(process.env.APP_CONTACT).toBe('me@mail.example');
  });
});
