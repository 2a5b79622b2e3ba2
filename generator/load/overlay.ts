// Applies overlays to a spec's main file, as it was written. openapi-format selects and merges, one node at a time:
// given a whole action, it removes the wrong items of a list, loses nested updates, and counts some misses as matches.
import { openapiOverlay, resolveJsonPath } from 'openapi-format';
import type { At } from '../at.js';
import type { Diagnostics } from '../diagnostics.js';
import type { Pointer, Source } from '../source.js';
import { report } from './file.js';
import { findExcess } from './limits.js';
import { type Action, readOverlay } from './overlay-file.js';
import { type Origin, Trail } from './overlay-trail.js';
import { childOf, isObject, type JsonObject, setChild, valueAt } from './pointer.js';

/** Gives nothing if an overlay cannot be read. An action that fails is reported, and the others still apply. */
export async function applyOverlays<Spec extends Source>(
  spec: Spec,
  files: readonly string[],
  diagnostics: Diagnostics,
): Promise<Spec | undefined> {
  const overlays = files.map((file) => readOverlay(file, diagnostics));
  if (!overlays.every((actions) => actions !== undefined)) return undefined;
  const document = new Overlaid(spec);
  for (const action of overlays.flat()) await document.apply(action);
  const locate = (pointer: Pointer): ReturnType<Source['locate']> => document.trail.locate(pointer);
  const excess = findExcess(document.value);
  if (excess) return report(diagnostics, locate(excess.pointer), excess.problem);
  return { ...spec, value: document.value, locate };
}

class Overlaid {
  readonly trail: Trail;
  value: JsonObject;
  /** A list's items move, so their index is looked up when it is needed. */
  readonly #homes = new WeakMap<object, { parent: object; key: string }>();

  constructor(spec: Source) {
    this.trail = new Trail(spec);
    this.value = this.#adopted(spec.value) as JsonObject;
  }

  async apply(action: Action): Promise<void> {
    const targets = this.#select(action.target, action.at.in('target'));
    if (action.kind === 'match') return;
    if (action.kind === 'remove') return this.#remove(targets, action.at);
    if (action.kind === 'update')
      return this.#merge(targets, action.value, action.at.in('update'), action.at.in('update'));
    const at = action.at.in('copy');
    const [from, ...others] = this.#select(action.from, at);
    if (others.length > 0)
      at.error('invalid-value', `"copy" matches ${others.length + 1} values.`, 'Narrow it to one.');
    else if (from) await this.#merge(targets, structuredClone(valueAt(this.value, from)), from, at);
  }

  /** A copy in which no value is shared, since an action on a YAML alias must not change its other uses. */
  #adopted(value: unknown, parent?: object, key = ''): unknown {
    if (typeof value !== 'object' || value === null) return value;
    const copy = Array.isArray(value) ? [] : {};
    if (parent) this.#homes.set(copy, { parent, key });
    for (const [name, child] of Object.entries(value)) setChild(copy, name, this.#adopted(child, copy, name));
    return copy;
  }

  #pointerOf(node: object): Pointer {
    const { parent, key = '' } = this.#homes.get(node) ?? {};
    return parent ? [...this.#pointerOf(parent), Array.isArray(parent) ? parent.indexOf(node) : key] : [];
  }

  /** The deepest and the last come first, so that changing one moves none of those still to come. */
  #select(path: string, at: At): Pointer[] {
    const { found, complaint } = matching(this.value, path);
    if (complaint !== undefined) {
      at.error(
        'invalid-value',
        `This is not valid JSONPath. ${complaint}`,
        `Put a key with "/" or "." in brackets, as in $.paths['/pets'].`,
      );
      return [];
    }
    const pointers = found.flatMap(({ parent, key }): Pointer[] => {
      if (parent === undefined || key === undefined) return [[]];
      return childOf(parent, key) === undefined ? [] : [[...this.#pointerOf(parent as object), key]];
    });
    if (pointers.length === 0) {
      at.error(
        'unmatched-action',
        `${path} matches nothing in the spec.`,
        'Correct it, or remove the action. It sees the main file as the earlier actions left it, and follows no $ref.',
      );
    }
    const rank = (pointer: Pointer): number =>
      typeof pointer.at(-1) === 'number' ? Number(pointer.at(-1)) : -1;
    const distinct = new Map(pointers.map((pointer) => [JSON.stringify(pointer), pointer]));
    return [...distinct.values()].sort((a, b) => b.length - a.length || rank(b) - rank(a));
  }

  #remove(targets: Pointer[], at: At): void {
    for (const pointer of targets) {
      const [holder, key] = [valueAt(this.value, pointer.slice(0, -1)), pointer.at(-1)];
      if (key === undefined)
        at.error('invalid-value', 'This would remove the whole spec.', 'Name a part of it.');
      else if (Array.isArray(holder)) {
        holder.splice(Number(key), 1);
        this.trail.removedItem(pointer);
      } else Reflect.deleteProperty(holder as object, key);
    }
  }

  async #merge(targets: Pointer[], update: unknown, origin: Origin, at: At): Promise<void> {
    for (const pointer of targets) {
      const before = valueAt(this.value, pointer);
      const clash = clashIn(before, update, pointer, true);
      if (clash)
        return at.error(
          'invalid-value',
          clash,
          'Give a value of that kind, or remove the old one in an earlier action.',
        );
      // By the rules of 1.1, which spell out what 1.0 says of lists and leave out nothing of it.
      const overlaySet = { overlay: '1.1.0', actions: [{ target: '$.node', update }] };
      const { data } = await openapiOverlay({ node: before } as never, { overlaySet });
      const [holder, key] = [valueAt(this.value, pointer.slice(0, -1)) as object, pointer.at(-1)];
      const after = this.#adopted(childOf(data, 'node'), key === undefined ? undefined : holder, String(key));
      if (key === undefined) this.value = after as JsonObject;
      else setChild(holder, key, after);
      this.trail.merged(pointer, before, after, update, origin);
    }
  }
}

/** The library prints a syntax error, and then finds nothing. */
function matching(
  document: JsonObject,
  path: string,
): { found: ReturnType<typeof resolveJsonPath>; complaint: string | undefined } {
  // The spaces change no meaning. They keep it from rewriting a nested filter, and from counting a key named "length".
  const spaced = path
    .replace(/\[\?(?=[@$])/g, '[? ')
    .replace(/(?:(\.)?\.length|\[["']length["']\])$/, (_, dot) => `${dot ? '..' : ''}[ 'length' ]`);
  const print = console.error;
  let complaint: string | undefined;
  console.error = (text: string): void => {
    complaint = text.replace(/^Error resolving JSONPath: /, '');
  };
  try {
    const found = resolveJsonPath(document, spaced);
    return { found, complaint };
  } finally {
    console.error = print;
  }
}

function kindOf(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  return isObject(value) ? 'a map' : 'a plain value';
}

/** What cannot be merged. Below the target, a value of another kind replaces the old one, but a map cannot join a list. */
function clashIn(before: unknown, update: unknown, pointer: Pointer, isTarget = false): string | undefined {
  const clashes = Array.isArray(before)
    ? !isTarget && isObject(update)
    : isTarget && kindOf(before) !== kindOf(update);
  if (clashes)
    return `${['$', ...pointer].join('.')} is ${kindOf(before)}, which cannot take ${kindOf(update)}.`;
  if (!isObject(before) || !isObject(update)) return undefined;
  return Object.entries(update)
    .map(([key, child]) => clashIn(childOf(before, key), child, [...pointer, key]))
    .find(Boolean);
}
