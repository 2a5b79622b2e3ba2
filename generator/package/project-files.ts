import fs from 'node:fs';
import Handlebars from 'handlebars';
import type { ServerInfo, ToolListing } from '../../templates/runtime/contract.js';
import { programName } from '../../templates/runtime/program-name.js';
import { literal, markdownText } from '../escape.js';
import { VERSION } from '../overrides/package.js';
import { clientPackages } from './client-packages.js';
import { formFields } from './form.js';
import { toolcastPath } from './home.js';
import { otherKeyHeaders, settingReferences } from './setting-reference.js';
import { firstSentence, toolReference } from './tool-reference.js';

export interface ServerDescription {
  info: ServerInfo;
  description: string;
  tools: ToolListing[];
  presets: Record<string, string[]>;
  prompts?: { name: string; description: string }[] | undefined;
  /** A method of the typed client that reads, and needs no argument. */
  firstCall?: string | undefined;
  /** The server that people may be coming from. */
  replaces?: { name: string; differences: { before: string; now: string }[] };
}

export const PROJECT_FILES = ['Dockerfile', 'README.md', 'manifest.json', 'package.json', 'server.json'];

/** The MCP registry's limit for a title and for a description. */
const REGISTRY_CHARS = 100;

const helpers = {
  json: (value: unknown): string => literal(value),
  string: (value: unknown): string => String(value),
  shell: (word: string): string => (/^[\w=:/.-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`),
  concat: (...parts: unknown[]): string => parts.slice(0, -1).join(''),
  defined: (value: unknown): boolean => value !== undefined,
  prose,
  code,
  codes: (names: string[]): string => names.map(code).join(', '),
};

/** Escaped text, in which a plain `code span` stays one. */
function prose(text: string): string {
  return markdownText(text).replace(
    /\\`((?:[^\\]|\\[^`|\\])+)\\`/g,
    (_, inner: string) => `\`${inner.replace(/\\(.)/g, '$1')}\``,
  );
}

function code(value: unknown): string {
  return value === '' ? '' : prose(`\`${value}\``);
}

/** npm takes only `major.minor.patch`, and an API's version may be `v2` or a date. */
function packageVersion(version: string): string {
  if (VERSION.test(version)) return version;
  const [major = 0, minor = 0, patch = 0] = (version.match(/\d{1,9}/g) ?? []).map(Number);
  return `${major}.${minor}.${patch}`;
}

function contextOf(server: ServerDescription): object {
  const { info, description, tools, presets, prompts = [], replaces, firstCall } = server;
  const { name, title, version } = info.api;
  const settings = settingReferences(info);
  const about = description.trim() || `An MCP server for ${title}.`;
  return {
    name,
    bin: programName(info.api),
    packageName: info.api.packageName ?? programName(info.api),
    client: {
      packages: JSON.stringify(clientPackages()),
      names: Object.keys(clientPackages()),
      firstCall: firstCall ?? '',
    },
    title,
    version: packageVersion(version),
    description: about,
    summary: firstSentence(about, REGISTRY_CHARS),
    shortTitle: firstSentence(title, REGISTRY_CHARS) || name,
    tokenHelp: info.tokenHelp,
    otherKeyHeaders: otherKeyHeaders(info),
    hasToken: settings.some(({ key }) => key === 'token'),
    needsApiKey: info.requireApiKey ?? false,
    settings,
    setting: Object.fromEntries(settings.map((setting) => [setting.key, setting])),
    examples: settings.filter(({ example }) => example !== undefined),
    secretExamples: settings.filter(({ example, secret }) => example !== undefined && secret),
    form: formFields(info),
    tools: tools.map(toolReference),
    presets: Object.entries(presets).map(([preset, members]) => ({ name: preset, tools: members })),
    resources: info.resources ?? [],
    prompts,
    replaces,
  };
}

/** The files that make a generated server a package, by name. */
export function projectFiles(server: ServerDescription): Map<string, string> {
  const context = contextOf(server);
  return new Map(
    PROJECT_FILES.map((name) => {
      const source = fs.readFileSync(toolcastPath('templates/project', `${name}.hbs`), 'utf8');
      const text = Handlebars.compile(source, { strict: true, noEscape: true })(context, { helpers });
      return [name, name.endsWith('.json') ? `${JSON.stringify(JSON.parse(text), null, 2)}\n` : text];
    }),
  );
}
