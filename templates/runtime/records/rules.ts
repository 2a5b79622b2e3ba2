// What a record's declaration forbids a write to do.
import type { JsonObject } from '../contract.js';
import { ToolError } from '../errors.js';
import type { Context, RecordId } from '../handler.js';
import type { RecordKind, Subject } from '../operation.js';
import { buildFrom, valueAt } from '../paths.js';
import type { ApiRequest } from '../upstream/endpoint.js';
import { capitalised, shownId } from '../words.js';
import { idAt } from './address.js';
import { notFound } from './finder.js';
import { finderOf } from './lists.js';
import { RecordTree } from './tree.js';

/** The record that holds the unique value which a write gives, if it is not the write's own. */
export async function namesakeOf(
  { operation, request }: Subject,
  context: Context,
): Promise<JsonObject | undefined> {
  const { kind, address: sources, effect } = operation.target ?? {};
  const value = kind?.unique && effect !== 'delete' ? valueAt(request.body, kind.unique.by) : undefined;
  if (!kind?.unique || (typeof value !== 'string' && typeof value !== 'number')) return undefined;
  const address = buildFrom(request, sources ?? {});
  const finder = finderOf(kind, context);
  if (kind.unique.existing === 'return') return finder.named(String(value), address);
  const { id, name, match, unique } = kind;
  const { all } = await finder.list(address);
  const byValue = new RecordTree(
    { id, name: [unique.by], match: name?.[0] === unique.by ? match : 'exact' },
    all,
  );
  const own = effect === 'create' ? undefined : byValue.get(idAt(kind, address));
  return byValue.named(String(value)).find((record) => record !== own);
}

export async function refuseNamesake(subject: Subject, context: Context): Promise<void> {
  const kind = subject.operation.target?.kind;
  const namesake = kind?.unique?.existing === 'refuse' ? await namesakeOf(subject, context) : undefined;
  if (!kind || !namesake) return;
  const holder = `${capitalised(kind.noun)} ${shownId(valueAt(namesake, kind.id))}`;
  throw new ToolError('invalid-input', `${holder} already has that ${kind.unique?.by}. Choose another.`);
}

/** Reads upwards one by one, since a list may leave out a record of the line, such as one in the trash. */
async function liesWithin(
  kind: RecordKind,
  start: unknown,
  own: unknown,
  address: ApiRequest,
  context: Context,
): Promise<boolean> {
  const passed = new Set<string>();
  for (let id = start; id && !passed.has(String(id)); ) {
    if (String(id) === String(own)) return true;
    passed.add(String(id));
    id = valueAt(await finderOf(kind, context).byId(id as RecordId, address), kind.parent?.field ?? '');
  }
  return false;
}

/** Apps accept a cycle, then hide its records or never finish deleting them. */
export async function refuseCycle({ operation, request, current }: Subject, context: Context): Promise<void> {
  const { kind, address: sources = {}, effect } = operation.target ?? {};
  if (!kind?.parent || effect === 'create') return;
  const address = buildFrom(request, sources);
  const { noun, id, trash, parent } = kind;
  const own = valueAt(current, id) ?? idAt(kind, address);
  if (effect === 'delete') {
    if (!(await liesWithin(kind, valueAt(current, parent.field), own, address, context))) return;
    throw new ToolError(
      'invalid-input',
      `This ${noun} lies inside itself, and the app might never finish deleting it. First move it to the top level.`,
    );
  }
  const into = valueAt(request.body, parent.field);
  // Apps spell the top level as null, "", 0, or a word in place of a number.
  const isId = Boolean(into) && (typeof own !== 'number' || /^\d+$/.test(String(into)));
  if (!isId || (trash && valueAt(request.body, trash))) return;
  const above = await finderOf(kind, context).byId(into as RecordId, address);
  if (!above || (trash && valueAt(above, trash))) throw notFound(kind, into, above !== undefined);
  if (await liesWithin(kind, into, own, address, context))
    throw new ToolError(
      'invalid-input',
      `The ${noun} cannot move into itself or one below it. Move that one out first.`,
    );
}
