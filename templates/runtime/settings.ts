import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { ServerInfo, SettingSpec, Settings } from './contract.js';
import { SettingError } from './errors.js';
import { hasUnclearHome, UNCLEAR_HOME, withHome } from './home.js';
import { settingSchema } from './setting-types.js';
import type { Connection, RouteOption } from './upstream/endpoint.js';

export type Environment = Record<string, string | undefined>;

/** A shorter credential can turn up in an address by chance. */
const SHORTEST_TELLTALE = 8;

export const DEFAULT_ATTACHMENT_BYTES = 10_485_760;

const givenKeys = new WeakMap<object, Set<string>>();

/** Whether the user set it, even if to its default. */
export function isGiven(settings: Settings, key: keyof Settings): boolean {
  return givenKeys.get(settings)?.has(key) === true;
}

/** Reads every row of the server's settings table. Throws one SettingError that names all the bad ones. */
export function readSettings(info: ServerInfo, env: Environment): Settings {
  const problems: string[] = [];
  const values: Record<string, unknown> = {};
  givenKeys.set(values, new Set());
  for (const spec of info.settings) {
    const given = readSetting(spec, env, problems);
    if (given !== undefined) givenKeys.get(values)?.add(spec.key);
    const value = given ?? defaultOf(spec);
    if (value !== undefined) values[spec.key] = value;
  }
  problems.push(...misspeltNames(info, env), ...misplacedSecrets(info.settings, values));
  for (const spec of info.settings) {
    if (spec.secret) for (const { name } of spec.names) delete process.env[name];
  }
  if (problems.length > 0) throw new SettingError(problems.join('\n'));
  // The generator builds the table with a row, and a default, for each required key.
  return values as unknown as Settings;
}

/** The settings of one person, who gets nothing of the server's own credential. */
export function withOwnToken(settings: Settings, token: string): Settings {
  const { clientId: _id, clientSecret: _secret, ...rest } = settings;
  const own = { ...rest, token };
  givenKeys.set(own, givenKeys.get(settings) ?? new Set());
  return own;
}

/** The documented name of a setting, for advice. */
export function settingName(info: ServerInfo, key: string): string {
  return info.settings.find((spec) => spec.key === key)?.names[0]?.name ?? key;
}

export const SCRIPT_DEFAULTS = { scripts: true, scriptSeconds: 60, scriptRequests: 500_000 };

/** It has no name where the server has a setting of its own in that place. */
export function scriptSetting<Key extends keyof typeof SCRIPT_DEFAULTS>(
  info: ServerInfo,
  values: object,
  key: Key,
): { value: (typeof SCRIPT_DEFAULTS)[Key]; name?: string | undefined } {
  const spec = info.settings.find((candidate) => candidate.key === key && candidate.ofScripts);
  return { value: (spec && Reflect.get(values, key)) ?? SCRIPT_DEFAULTS[key], name: spec?.names[0]?.name };
}

/** What must not leave of a setting. Of a proxy's address that is only the password, which Upstream scrubs. */
export function secretText({ key, secret, type }: SettingSpec, values: object): string | undefined {
  const value: unknown = Reflect.get(values, key);
  return secret && type !== 'proxy' && typeof value === 'string' ? value : undefined;
}

/** A server's own setting may have a key such as `proxy`, so a route option comes only from the row marked for it. */
export function connectionOf(info: ServerInfo, settings: Settings): Connection {
  const option = (name: RouteOption): string | undefined => {
    const spec = info.settings.find(({ routeOption }) => routeOption === name);
    return spec && Reflect.get(settings, spec.key);
  };
  return {
    ...settings,
    url: settings.url ?? '',
    proxy: option('proxy'),
    authScheme: option('authScheme'),
    basePath: option('basePath'),
  };
}

export function variableNames({ settings }: ServerInfo): string[] {
  return settings.flatMap(({ names, secret }) =>
    names.flatMap(({ name }) => (secret ? [name, `${name}_FILE`] : [name])),
  );
}

/** Only a warning: platforms set variables of their own with the app's prefix. */
export function unknownNamesWarning(info: ServerInfo, env: Environment): string | undefined {
  const known = new Set(variableNames(info));
  const unknown = Object.keys(env).filter(
    (name) => name.startsWith(`${info.api.envPrefix}_`) && !known.has(name),
  );
  return unknown.length > 0 ? `Ignoring ${unknown.join(', ')}: no such setting. See --help.` : undefined;
}

/** A variable's text, unless it is blank or a field that a desktop client left unfilled. */
export function givenText(raw: string | undefined): string | undefined {
  const text = raw?.trim();
  return text && !/^\$\{user_config\.[^}]*\}$/.test(text) ? text : undefined;
}

function readSetting(spec: SettingSpec, env: Environment, problems: string[]): unknown {
  const found: { name: string; value: unknown }[] = [];
  const parse = (name: string, text: string | undefined, scale: number | undefined): void => {
    if (text === undefined) return;
    const parsed = settingSchema(spec, scale).safeParse(text);
    if (parsed.success) found.push({ name, value: parsed.data });
    else problems.push(`${name} ${parsed.error.issues[0]?.message}.`);
  };
  for (const { name, scale } of spec.names) {
    parse(name, givenText(env[name]), scale);
    if (spec.secret) parse(`${name}_FILE`, secretFromFile(`${name}_FILE`, env, problems), scale);
  }
  const [first, ...others] = found;
  const rival = others.find(({ value }) => !isDeepStrictEqual(value, first?.value));
  if (rival)
    problems.push(`${first?.name} and ${rival.name} are one setting, and disagree. Keep one of them.`);
  return first?.value;
}

function secretFromFile(name: string, env: Environment, problems: string[]): string | undefined {
  const path = givenText(env[name]);
  if (path === undefined) return undefined;
  try {
    const text = readFileSync(withHome(path), 'utf8').trim();
    if (text) return text;
    problems.push(`${name} names an empty file.`);
  } catch (error) {
    // Node's message holds the path, which may be the secret itself, pasted into the wrong variable.
    const unreadable = `must name a readable file (${(error as NodeJS.ErrnoException).code})`;
    problems.push(`${name} ${hasUnclearHome(path) ? UNCLEAR_HOME : unreadable}.`);
  }
  return undefined;
}

function defaultOf(spec: SettingSpec): unknown {
  if (spec.type === 'literalTrue') return spec.default ?? false;
  if (typeof spec.default !== 'string' || spec.type === 'text') return spec.default;
  return settingSchema(spec).safeParse(spec.default).data;
}

/** Ignoring `APP_READONLY` or `app_read_only` would leave writes on for someone who switched them off. */
function misspeltNames(info: ServerInfo, env: Environment): string[] {
  const letters = (name: string): string => name.toUpperCase().replace(/[_.-]/g, '');
  const names = variableNames(info);
  // A one-word name such as `port` may well belong to another program.
  const known = new Map(names.filter((name) => name.includes('_')).map((name) => [letters(name), name]));
  return Object.keys(env).flatMap((written) => {
    const meant = known.get(letters(written));
    // Windows finds a variable in any letter case.
    if (meant === undefined || names.includes(written) || env[meant] === env[written]) return [];
    return [`${written} is not a setting. Write it as ${meant}.`];
  });
}

/** Addresses and the contact reach logs and other people's servers, so they may not hold a credential. */
function misplacedSecrets(specs: SettingSpec[], values: Record<string, unknown>): string[] {
  const exposed = specs.filter((spec) => !spec.secret && (spec.type === 'url' || spec.key === 'contact'));
  return specs.flatMap((secret) => {
    const value = secretText(secret, values);
    if (value === undefined || value.length < SHORTEST_TELLTALE) return [];
    const forms = [value, encodeURIComponent(value)];
    return exposed
      .filter(({ key }) => forms.some((form) => String(values[key] ?? '').includes(form)))
      .map(({ names }) => `${names[0]?.name} holds the value of ${secret.names[0]?.name}. Take it out.`);
  });
}
