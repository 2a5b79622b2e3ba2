// What a write's empty arguments would do, although a model may have sent them only to fill the form.
import { isBlank, isEmpty } from '../arguments/blanks.js';
import { argumentsOf } from '../arguments/check.js';
import { ToolError } from '../errors.js';
import type { Context } from '../handler.js';
import { isRecord } from '../json.js';
import { looseName } from '../nearest.js';
import type { Operation } from '../operation.js';
import { EACH, fieldOf, parsePath, valueAt } from '../paths.js';
import { CONTROL_ARGUMENTS, type Shared, VERSION_TARGET } from '../tool.js';
import { firstFew, shownName } from '../words.js';
import type { Invocation, Step } from './change.js';
import { editsOf } from './edits.js';

const REMOVING_WORD = /^(?:delete|remove|purge|prune|clear|destroy)$/i;
const SELECTING_FIELD = /^(?:ids|filters?|where|query|selector)$/i;
const UNREAD = Symbol('unread');

/** One value of a call, and the keys that lead to it. */
interface Leaf {
  keys: string[];
  value: unknown;
}

function leavesOf(value: unknown, keys: string[]): Leaf[] {
  const entries = Object.entries(isRecord(value) ? value : {});
  if (entries.length === 0) return [{ keys, value }];
  return entries.flatMap(([key, child]) => leavesOf(child, [...keys, key]));
}

/** The values as they came, with those that were then left out. A list or an object may have come as text. */
function filledIn({ raw, given }: Invocation, name: string): Leaf[] {
  const value = fieldOf(raw, name);
  if (value === undefined) return [];
  return leavesOf(typeof value === 'string' ? (fieldOf(given, name) ?? value) : value, [name]);
}

const namesOf = (leaves: readonly Leaf[]): string =>
  firstFew([...new Set(leaves.map(({ keys }) => shownName(keys.join('.'))))]);

const endsInParameter = ({ endpoint }: Operation): boolean => /\}(?:\.\w+)?\/?$/.test(endpoint.path);

function removes({ endpoint: { effect, path } }: Operation): boolean {
  const lastWords = (/[^/]*(?=\/?$)/.exec(path)?.[0] ?? '').split(/[^A-Za-z]+|(?=[A-Z][a-z])/);
  return effect === 'delete' || lastWords.some((word) => REMOVING_WORD.test(word));
}

function isOnCollection(operation: Operation): boolean {
  const { effect, path } = operation.endpoint;
  if (operation.current || endsInParameter(operation) || (effect === 'create' && !removes(operation)))
    return false;
  // Below a record, a word in the singular is a part of it, or an action on it.
  return /[^su]s\/?$/.test(path) || !/\}[/:][^/]*\/?$/.test(path);
}

function selectorsOf(invocation: Invocation, operation: Operation): Leaf[] {
  const { tool, given } = invocation;
  return argumentsOf(tool).flatMap(([name, { to = '', default: fallback }]) => {
    const leaves = filledIn(invocation, name);
    const isDefault = fallback !== undefined && fieldOf(given, name) === undefined;
    return leaves.filter(({ keys }) => {
      const [place, field] = [...parsePath(to), ...keys.slice(1)];
      const selects =
        place === 'body' ? removes(operation) || SELECTING_FIELD.test(String(field)) : place === 'query';
      return selects && !isDefault;
    });
  });
}

/** An app reads a missing or empty filter as "all". A handler or a bulk tool judges its own selection. */
export function blankSelectorWarnings(invocation: Invocation): string[] {
  const { handler, plan, operation } = invocation.tool;
  if (handler || plan || !operation || !isOnCollection(operation)) return [];
  const selectors = selectorsOf(invocation, operation);
  const blank = selectors.filter(({ value }) => isEmpty(typeof value === 'string' ? value.trim() : value));
  if (blank.length === 0) return [];
  if (blank.length < selectors.length)
    return [`Given empty, and so possibly not narrowing which records this covers: ${namesOf(blank)}.`];
  const required = (invocation.listing.inputSchema.required ?? []) as unknown[];
  const onPurpose = blank.some(({ keys }) => required.includes(keys[0]))
    ? ''
    : ' To act on all on purpose, leave them out.';
  throw new ToolError(
    'invalid-input',
    `Nothing was sent: every selector is empty (${namesOf(blank)}), which could cover every record. Give one a value.${onPurpose}`,
  );
}

/** The optional values that go out empty. One that stands alone is all that the call says, so it is meant. */
function doubtfulBlanks(invocation: Invocation): Leaf[] {
  const { listing, tool, raw, given } = invocation;
  const required = (listing.inputSchema.required ?? []) as string[];
  const rules = new Map(argumentsOf(tool));
  const isOwn = (name: string): boolean =>
    rules.has(name) ? rules.get(name)?.to !== VERSION_TARGET : !CONTROL_ARGUMENTS.includes(name);
  const optional = Object.keys(raw)
    .filter(isOwn)
    .flatMap((name) => filledIn(invocation, name))
    .filter(({ keys }) => keys.length > 1 || !required.includes(keys[0] as string));
  if (optional.length < 2) return [];
  return optional.filter(({ keys, value }) => isEmpty(value) && valueAt(given, keys) !== undefined);
}

/** Each record that a write edits: what it holds, and the fields that are written. */
async function editedBy(step: Step, context: Context, shared: Shared): Promise<[unknown, unknown][]> {
  const { operation, request, current } = step;
  const { endpoint, undo, hooks } = operation;
  if (step.ofNewRecord || endpoint.effect === 'delete') return [];
  if (current !== undefined) return [[undo?.asBody?.(current) ?? current, request.body]];
  if (hooks?.foresee && !operation.current) {
    const edits = await editsOf(step, context, shared);
    return edits.flatMap(({ effect, was = UNREAD, fields }) => (effect === 'update' ? [[was, fields]] : []));
  }
  // Many APIs update with a POST to the record.
  return endpoint.effect === 'update' || endsInParameter(operation) ? [[UNREAD, request.body]] : [];
}

/** Where in the written fields a value lands. Without `to`, a handler puts it in the field of its name. */
function fieldFor({ keys: [name = '', ...inner] }: Leaf, { tool }: Invocation, fields: unknown): string[] {
  const to = argumentsOf(tool).find(([own]) => own === name)?.[1].to;
  if (to === undefined) {
    const namesake = Object.keys(Object(fields)).find((field) => looseName(field) === looseName(name));
    return namesake === undefined ? [] : [namesake, ...inner];
  }
  const [place, ...path] = parsePath(to);
  const list = path.includes(EACH) ? path.indexOf(EACH) : path.length;
  return place === 'body' ? ([...path.slice(0, list), ...inner] as string[]) : [];
}

export async function erasureWarnings(
  invocation: Invocation,
  steps: readonly Step[],
  context: Context,
  shared: Shared,
): Promise<string[]> {
  const blanks = doubtfulBlanks(invocation);
  const [erasing, unsure]: [Leaf[], Leaf[]] = [[], []];
  for (const step of blanks.length > 0 ? steps : []) {
    for (const [was, fields] of await editedBy(step, context, shared)) {
      for (const blank of blanks) {
        const path = fieldFor(blank, invocation, fields);
        const [written, stored] = [valueAt(fields, path), valueAt(was, path)];
        // A handler may write "none" as 0. An object with no keys changes none where objects merge.
        const clears = isEmpty(written) || (written === 0 && isBlank(blank.value));
        if (path.length === 0 || !clears || (isRecord(written) && step.operation.merge)) continue;
        const isShown = step.operation.target?.kind.fields.includes(path[0] as string);
        if (stored === undefined) {
          if (was === UNREAD || !isShown) unsure.push(blank);
        } else if (!isEmpty(stored) && stored !== written) erasing.push(blank);
      }
    }
  }
  const advice = 'To keep a value, leave its argument out.';
  return [
    ...(erasing.length > 0
      ? [`Given empty, which erases what is stored: ${namesOf(erasing)}. ${advice}`]
      : []),
    ...(unsure.length > 0
      ? [`Given empty, which may erase what is stored: ${namesOf(unsure)}. ${advice}`]
      : []),
  ];
}
