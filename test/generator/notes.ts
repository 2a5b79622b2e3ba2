// A small made-up API with sound overrides, and a way to run the CLI on it.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { checkModel } from '../../generator/check/check.js';
import { Diagnostics } from '../../generator/diagnostics.js';
import { loadSpec } from '../../generator/load/spec.js';
import { buildModel } from '../../generator/model/build.js';
import { loadOverrides, NO_OVERRIDES } from '../../generator/overrides/load.js';
import { launch } from '../support/process.js';
import { scratch } from './scratch.js';

export function fixture(name: string): string {
  return fs.readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8').replaceAll('\r\n', '\n');
}

export const NOTES = fixture('notes.yaml');

export const SOUND = {
  'server.yaml': {
    title: 'Notes',
    unlisted: 'error',
    records: {
      note: {
        get: 'getNote',
        list: 'listNotes',
        create: 'createNote',
        name: ['title', 'url'],
        sets: ['tags'],
      },
    },
    presets: { essential: ['get_note', 'list_notes'] },
    probe: { operation: 'listNotes', fixed: { 'query.limit': 1 } },
    arguments: { id: { to: 'path.id', minimum: 1, record: 'note' } },
    errors: [{ status: 401, contains: 'no access', kind: 'not-found' }],
    settings: { timeoutMs: { default: 5000, aliases: [{ name: 'TIMEOUT', scale: 1000 }] } },
    redact: {
      User: ['name'],
      Note: [
        'id',
        { title: { cutInLists: 50 } },
        'url',
        'shared',
        'version',
        'tags[].name',
        { by: 'owner.name' },
      ],
    },
  },
  'listUsers.yaml': { tools: { list_users: { output: { as: 'users', with: { count: '#reply' } } } } },
  'listNotes.yaml': {
    page: { style: 'page', items: 'items', param: 'page', limit: 'limit', size: 100, more: 'more' },
    tools: {
      list_notes: {
        input: { page: 'query.page', order: { to: 'query.order', values: { az: 'title' }, default: 'az' } },
        fixed: { 'query.limit': 20 },
      },
    },
  },
  'getNote.yaml': {
    tools: { get_note: { input: { id: { like: 'id' } }, output: { spread: true, omitLong: { title: 80 } } } },
  },
  'createNote.yaml': {
    guard: { fetchedUrl: 'body.url' },
    undo: { inverse: 'deleteNote', with: { 'path.id': 'reply.id' }, watch: ['title'] },
    tools: { create_note: { output: { reread: 'getNote' } } },
  },
  'updateNote.yaml': {
    current: { operation: 'getNote', with: { 'path.id': 'path.id' } },
    merge: { keep: ['title', 'shared', 'tags[].name'], keepIfPresent: ['url'] },
    guard: { fetchedUrl: ['body.url'], version: 'version' },
    confirm: { when: { changes: 'shared', to: true }, message: 'Share {current.title}?' },
    undo: { restore: true, caveat: 'Readers keep their copies' },
    tools: {
      update_note: {
        says: 'Edit note {id}',
        input: {
          id: { like: 'id' },
          title: 'body.title',
          tags: { to: 'body.tags[].name', maxItems: 5, items: { maxLength: 20 } },
          version: { to: 'version', type: 'integer' },
        },
        atLeastOne: ['title', 'tags'],
      },
    },
  },
  'deleteNote.yaml': {
    current: 'getNote',
    changes: { record: 'note', id: 'path.id', effect: 'delete', to: { shared: false } },
    undo: { none: 'It is erased.' },
    tools: { delete_note: null },
  },
};

/** The spec and its overrides, as files for `scratch`. */
export function notesProject(spec = 'spec.yaml', folder = 'overrides') {
  const overrides = Object.entries(SOUND).map(([name, value]) => [`${folder}/${name}`, value]);
  return { [spec]: NOTES, ...Object.fromEntries(overrides) };
}

const WITH_TSX = [
  process.execPath,
  '--import',
  pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href,
];
export const CLI = [...WITH_TSX, fileURLToPath(new URL('../../generator/cli.ts', import.meta.url))];

export function toolcast(cwd: string, args: string) {
  const [program, ...start] = CLI;
  const { status, stdout, stderr } = spawnSync(program, [...start, ...args.split(' ')], {
    cwd,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

/** Starts the CLI without waiting for it. */
export function launchToolcast(cwd: string, args: string, env: Record<string, string> = {}) {
  const NODE_OPTIONS = [...WITH_TSX.slice(1), env.NODE_OPTIONS ?? ''].join(' ');
  return launch({ bin: CLI.at(-1), cwd, env: { ...env, NODE_OPTIONS } }, args.split(' '));
}

/** Loads a spec once, which is the slow part, for a model with each set of overrides. */
export async function modelsOf(content: string | object) {
  const spec = await loadSpec(`${scratch({ 'spec.yaml': content })}/spec.yaml`, {}, new Diagnostics());
  return (files?: Record<string, unknown>) => {
    const diagnostics = new Diagnostics();
    const overrides = files ? loadOverrides(scratch(files), diagnostics) : NO_OVERRIDES;
    const { model, scope } = buildModel('app', spec, overrides, diagnostics);
    checkModel(model, scope, diagnostics);
    return { model, diagnostics };
  };
}

let notes: ReturnType<typeof modelsOf> | undefined;

export async function notesWith(files?: Record<string, unknown>) {
  notes ??= modelsOf(NOTES);
  return (await notes)(files);
}
