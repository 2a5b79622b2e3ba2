// An OpenAPI Overlay document, version 1.0 or 1.1.
import { At } from '../at.js';
import type { Diagnostics } from '../diagnostics.js';
import { isRemote } from './documents.js';
import { readSource, report } from './file.js';
import { childOf, isObject, type JsonObject } from './pointer.js';
import { startOf } from './positions.js';

const FILE_KEYS = ['overlay', 'info', 'extends', 'actions'];
const ACTION_KEYS = ['target', 'description', 'update', 'copy', 'remove'];

export type Action = { target: string; at: At } & (
  | { kind: 'match' }
  | { kind: 'remove' }
  | { kind: 'update'; value: unknown }
  | { kind: 'copy'; from: string }
);

/** Gives nothing if the file has a mistake. `info` is not needed, and the command names the spec in place of `extends`. */
export function readOverlay(file: string, diagnostics: Diagnostics): Action[] | undefined {
  if (isRemote(file)) {
    const problem = { message: 'An overlay is read from a file.', hint: 'Download it, and name that file.' };
    return report(diagnostics, startOf(file.replace(/\?.*|(?<=\/\/)[^/]*@/g, '')), {
      code: 'missing-file',
      ...problem,
    });
  }
  const source = readSource(file, diagnostics);
  if (!source) return undefined;
  const at = new At(source, diagnostics);
  const { value } = source;
  const written = childOf(value, 'overlay');
  if (!isObject(value) || written === undefined) {
    const message = 'This is not an OpenAPI Overlay: it has no "overlay" version at the top.';
    return at.error('not-an-overlay', message, 'Start it with "overlay: 1.1.0", and list its "actions".');
  }
  // Unquoted, `1.0` is the number 1.
  const version = `${written}.0`.split('.', 2).join('.');
  if (version !== '1.0' && version !== '1.1') {
    const message = `"overlay: ${written}" is not a version that can be read.`;
    return at.in('overlay').error('unsupported-version', message, 'Use 1.0.x or 1.1.x.');
  }
  if (!hasKnownKeys(value, FILE_KEYS, at)) return undefined;
  if (!Array.isArray(value.actions) || value.actions.length === 0) {
    const hint = 'Start each with "- target:", and give it "update", "copy" or "remove".';
    return at.in('actions').error('invalid-value', '"actions" must be a list with an action.', hint);
  }
  const actions = value.actions.map((action, index) => actionOf(action, version, at.in('actions', index)));
  return actions.every((action) => action !== undefined) ? actions : undefined;
}

function hasKnownKeys(value: JsonObject, known: string[], at: At): boolean {
  const unknown = Object.keys(value).filter((key) => !known.includes(key) && !key.startsWith('x-'));
  for (const key of unknown) at.in(key).unknown('key', key, known);
  return unknown.length === 0;
}

function pathIn(action: JsonObject, key: string, at: At): string | undefined {
  const path = action[key];
  if (typeof path === 'string' && path.trim().startsWith('$')) return path.trim();
  const hint = `Write it as "$.paths['/pets'].get".`;
  return at.in(key).error('invalid-value', `"${key}" must be a JSONPath that starts with "$".`, hint);
}

function actionOf(action: unknown, version: string, at: At): Action | undefined {
  if (!isObject(action))
    return at.error('invalid-value', 'An action must be a map.', 'Start it with "- target:".');
  if (!hasKnownKeys(action, ACTION_KEYS, at)) return undefined;
  const target = pathIn(action, 'target', at);
  if (target === undefined) return undefined;
  const { remove = false, update, copy } = action;
  if (typeof remove !== 'boolean')
    return at
      .in('remove')
      .error('invalid-value', '"remove" must be true or false.', 'Write it without quotes.');
  // The specification lets "remove" win over the other two.
  if (remove) return { kind: 'remove', target, at };
  if (update === undefined && copy === undefined) return { kind: 'match', target, at };
  if (update !== undefined && copy !== undefined)
    return at.error('invalid-value', 'An action cannot both "update" and "copy".', 'Make two actions of it.');
  if (update !== undefined) return { kind: 'update', value: update, target, at };
  if (version === '1.0')
    return at
      .in('copy')
      .error('invalid-value', 'Overlay 1.0 has no "copy".', 'Write "overlay: 1.1.0" at the top.');
  const from = pathIn(action, 'copy', at);
  return from === undefined ? undefined : { kind: 'copy', from, target, at };
}
