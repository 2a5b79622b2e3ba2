// The one description of a change: its records, their names, and their fields before and after.
import { decoded } from '../arguments/base64.js';
import type { JsonObject } from '../contract.js';
import { isOutage } from '../errors.js';
import { digest } from '../fingerprint.js';
import type { Context } from '../handler.js';
import type { Described } from '../journal/format.js';
import { identityOf, isRecord, parseJson, stringifyJson } from '../json.js';
import { overlay } from '../paths.js';
import { mapBounded } from '../reads/pool.js';
import { addressWith, asRecordId, idAt, keyOf, nameIn } from '../records/address.js';
import { redact } from '../results/redact.js';
import { isLongText, shownDifference } from '../text-diff.js';
import { shortened } from '../words.js';
import type { Call, Part, ServerState, Step, Touched } from './change.js';
import { type Edit, editsOf } from './edits.js';
import type { CallPart } from './plan.js';
import { type Sentences, sentencesOf } from './sentences.js';
import { caveatsOf, obstaclesOf, prepareUndo } from './undoability.js';
import { ReplyField, referencesIn } from './writes.js';

export const UNKNOWN_KIND = 'record';
const LONGEST_NAME = 200;
const LONGEST_VALUE = 600;

export interface PartDescription extends Sentences {
  records: Touched[];
  caveats: string[];
}

/** What the allowlists let out of these fields. A field that no read shows may be a secret, and stays out. */
function visible(
  { kind, was }: Edit,
  record: unknown,
  names: string[],
  { shared, upstream }: ServerState,
): JsonObject {
  const entries = Object.entries(isRecord(record) ? record : {}).filter(
    ([name]) => names.includes(name) && (kind.fields.includes(name) || Object.hasOwn(Object(was), name)),
  );
  const plain =
    referencesIn(record).length > 0
      ? parseJson(stringifyJson(Object.fromEntries(entries)))
      : Object.fromEntries(entries);
  return upstream.secrets.scrubValue(redact(plain, kind.shape, shared.shapes)) as JsonObject;
}

/** The fields that take the id of a record which is yet to be made, bare or as `{ id }`. */
function awaitedIn({ fields = {} }: Edit): [string, ReplyField][] {
  return Object.entries(fields).flatMap(([name, value]) => {
    const reply = (isRecord(value) ? Object.values(value) : [value]).find((one) => one instanceof ReplyField);
    return reply ? [[name, reply]] : [];
  });
}

async function fieldsOf(
  edit: Edit,
  state: ServerState,
): Promise<Pick<Described, 'before' | 'after' | 'diffs'>> {
  const { was, fields, effect } = edit;
  const isWhole = effect === 'delete';
  const names = Object.keys(Object(isWhole ? was : fields));
  const before = visible(edit, was, names, state);
  // A new record has nothing of the one whose place it takes.
  const replaced = Object.fromEntries(awaitedIn(edit).map(([name]) => [name, undefined]));
  const after = isWhole ? {} : visible(edit, overlay({ ...Object(was), ...replaced }, fields), names, state);
  const shown = { before: new Map<string, unknown>(), after: new Map<string, unknown>(), diffs: new Map() };
  for (const name of new Set([...Object.keys(before), ...Object.keys(after)])) {
    if (identityOf(before[name]) === identityOf(after[name]) && before[name] !== null) continue;
    if (before[name] === after[name]) continue;
    const [old, fresh] = state.shared.mask.value([before[name], after[name]], name);
    if (typeof old === 'string' && typeof fresh === 'string' && [old, fresh].some(isLongText)) {
      shown.diffs.set(name, await shownDifference(old, fresh));
      continue;
    }
    for (const [side, value] of [
      [shown.before, old],
      [shown.after, fresh],
    ] as const) {
      if (value !== undefined)
        side.set(name, typeof value === 'string' ? shortened(value, LONGEST_VALUE) : value);
    }
  }
  return Object.fromEntries(
    Object.entries(shown).flatMap(([side, values]) =>
      values.size > 0 ? [[side, Object.fromEntries(values)]] : [],
    ),
  );
}

function asText(edit: Edit, encoded: ReadonlySet<unknown> | undefined): Edit {
  return {
    ...edit,
    was: decoded(edit.was, encoded, edit.fields ?? {}),
    fields: decoded(edit.fields, encoded),
  };
}

/** One entry for each edit, in their order. A write that tells of none gets one from its request. */
export async function describeWrite(step: Step, edits: Edit[], state: ServerState): Promise<Touched[]> {
  const { operation, request, write } = step;
  if (edits.length === 0) {
    const effect = operation.endpoint.effect as Described['effect'];
    const id = effect === 'create' ? undefined : asRecordId(Object.values(request.path ?? {}).at(-1));
    return [{ kind: UNKNOWN_KIND, effect, id, key: identityOf(id === undefined ? write : request.path) }];
  }
  const records: Touched[] = [];
  for (const edit of edits) {
    const { kind, effect, address, was, fields, detail, undoNeeds } = edit;
    const name = nameIn(kind, was) ?? nameIn(kind, fields);
    const awaited = awaitedIn(edit);
    records.push({
      kind: kind.kind,
      effect,
      id: asRecordId(idAt(kind, address)),
      within: kind.key.length > 1 ? digest(keyOf(kind, addressWith(kind, undefined, address))) : undefined,
      name: name && shortened(state.upstream.secrets.scrub(name), LONGEST_NAME),
      ...(await fieldsOf(asText(edit, write.encoded), state)),
      details: detail === undefined ? undefined : [detail],
      key: keyOf(kind, address),
      address,
      undoNeeds,
      awaits: awaited.length > 0 ? Object.fromEntries(awaited) : undefined,
    });
  }
  return records;
}

/** One entry for each record, from its first state to its last. */
export function merged<Entry extends Described & { key: string }>(entries: readonly Entry[]): Entry[] {
  const byKey = new Map<string, Entry>();
  for (const entry of entries) {
    const earlier = byKey.get(entry.key);
    if (!earlier) {
      byKey.set(entry.key, entry);
      continue;
    }
    const diffs = { ...earlier.diffs };
    for (const [name, hunks] of Object.entries(entry.diffs ?? {}))
      diffs[name] = [...(diffs[name] ?? []), ...hunks];
    byKey.set(entry.key, {
      ...entry,
      ...Object.fromEntries(Object.entries(earlier).filter(([, value]) => value !== undefined)),
      effect: entry.effect === 'update' ? earlier.effect : entry.effect,
      before: earlier.effect === 'create' ? undefined : { ...entry.before, ...earlier.before },
      after: entry.effect === 'delete' ? undefined : { ...earlier.after, ...entry.after },
      diffs,
      details: [...(earlier.details ?? []), ...(entry.details ?? [])],
    });
  }
  return [...byKey.values()];
}

/** The records of a part. What the journal would save is only looked at, so `forUndo` need not be exact. */
export async function describePart(
  part: Part,
  state: Call,
  context: Context,
  forUndo: Context = context,
): Promise<Touched[]> {
  const found = await mapBounded(part.steps, async (step) => {
    const prepared = await prepareUndo(step, forUndo, state).catch((error: unknown) =>
      isOutage(error) ? Promise.reject(error) : { obstacle: undefined },
    );
    const records = await describeWrite(step, await editsOf(step, context, state.shared), state);
    return [step, { obstacle: prepared.obstacle, records }] as const;
  });
  const byStep = new Map(found);
  const chains = { ...part, each: part.each.map(({ steps }) => steps) };
  const obstacles = obstaclesOf(chains, (step) => byStep.get(step)?.obstacle);
  return found.flatMap(([step, { records, obstacle: own }]) => {
    const obstacle = obstacles.get(step);
    return records.map((record) => ({
      ...record,
      by: step.write,
      obstacle,
      isObstacleOwn: own === obstacle,
    }));
  });
}

/** What the server's hook has to say of all the writes together. */
export async function remarksOn(steps: Step[], { shared }: ServerState, context: Context): Promise<string[]> {
  const writes = steps.map(({ write, request }) => ({ operation: write.operation, request }));
  return [(await shared.hooks?.question?.(writes, context)) ?? []].flat();
}

export async function describeCall(
  part: CallPart,
  state: Call,
  context: Context,
  forUndo?: Context,
): Promise<PartDescription> {
  return {
    ...(await sentencesOf(part, context)),
    records: await describePart(part, state, context, forUndo),
    caveats: [
      ...new Set([
        ...caveatsOf(part.steps),
        ...part.steps.flatMap((step) => step.operation.undo?.doubt?.(step) ?? []),
      ]),
    ],
  };
}
