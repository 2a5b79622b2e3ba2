// Applies an operation's policies to one planned write.

import { type PlannedWrite, referencesIn } from '../change/writes.js';
import { ToolError } from '../errors.js';
import { fingerprint } from '../fingerprint.js';
import type { Context, ServerHooks } from '../handler.js';
import { isRecord } from '../json.js';
import { ALL } from '../locks/locks.js';
import type { Current, Operation, Subject } from '../operation.js';
import { formatPath, pick } from '../paths.js';
import { readThrough } from '../reads/context.js';
import type { ApiRequest } from '../upstream/endpoint.js';
import type { Upstream } from '../upstream/upstream.js';

export interface Step extends Subject {
  write: PlannedWrite;
  /** What goes out: the request after merging. */
  final: ApiRequest;
  /** It depends on an earlier write, so its checks wait until it is sent. */
  deferred: boolean;
  /** It changes a record that this same plan creates. */
  ofNewRecord: boolean;
}

export interface Checker {
  upstream: Upstream;
  hooks: ServerHooks | undefined;
  context: Context;
  unscoped: Context;
}

export function touchedBy({ operation, request: { body } }: Subject): string[] {
  if (operation.merge) return operation.merge.touched(body);
  const given = Object.entries(isRecord(body) ? body : {}).filter(([, value]) => value !== undefined);
  return given.map(([name]) => formatPath([name]));
}

export async function readCurrent(current: Current, request: ApiRequest, context: Context): Promise<unknown> {
  const record = await readThrough(context, current.operation, current.request(request));
  if (record !== null) return record;
  throw new ToolError('not-found', 'There is no such record. Check the id, or list or search to find it.');
}

/** A record is the path up to its first parameter; a create has none, so creates of one kind take turns. */
export function lockKeyOf({ operation: { endpoint, lock }, request }: Step): string {
  if (lock === 'all') return ALL;
  const [, prefix, parameter] = /^(.*?)\{([^}]*)\}/s.exec(endpoint.path) ?? [];
  if (parameter === undefined) return endpoint.effect === 'create' ? endpoint.path : ALL;
  const id = request.path?.[parameter];
  return `${prefix}${referencesIn(id).length > 0 ? '' : String(id).toLowerCase()}`;
}

async function guard(subject: Subject, { context }: Checker): Promise<void> {
  for (const check of subject.operation.guards ?? []) await check(subject, context.settings);
}

function merged({ operation: { merge }, request, current, write }: Step): ApiRequest {
  return merge ? { ...request, body: merge.apply(request.body, current, write.replaces) } : request;
}

async function runHooks({ operation, request, current }: Subject, checker: Checker): Promise<void> {
  await operation.hooks?.check?.({ ...checker.context, request, current });
}

function checkScope({ operation, request }: Subject, { hooks, unscoped }: Checker): Promise<void> | void {
  return hooks?.beforeWrite?.({ operation: operation.endpoint.id, request }, unscoped);
}

/** Everything that can be checked before anything is sent. With `waits`, the app is not asked yet. */
export async function planStep(
  write: PlannedWrite,
  operation: Operation,
  checker: Checker,
  { version, waits }: { version: unknown; waits: boolean },
): Promise<Step> {
  const { request, options } = write;
  const ofNewRecord = referencesIn(operation.current?.request(request) ?? request.path).length > 0;
  const deferred = waits || referencesIn(request).length > 0;
  const step: Step = { write, operation, request, version, final: request, deferred, ofNewRecord };
  await guard({ operation, request }, checker);
  if (!deferred) {
    checker.upstream.describe(operation.endpoint, request);
    await checkScope(step, checker);
  }
  step.current = options.seen;
  if (operation.current && !options.seen && !ofNewRecord && !waits) {
    step.current = await readCurrent(operation.current, request, checker.context);
    if (version !== undefined) await guard(step, checker);
  }
  if (deferred) return step;
  await runHooks(step, checker);
  if (!options.seen) step.final = merged(step);
  return step;
}

/** Makes a step ready to send from the record as it is now. `request` has earlier replies filled in. */
export async function refreshStep(planned: Step, request: ApiRequest, checker: Checker): Promise<Step> {
  const step = { ...planned, request };
  const { operation, write } = step;
  if (step.deferred) await checkScope(step, checker);
  if (operation.current) {
    step.current = await readCurrent(operation.current, request, checker.context);
    if (step.version !== undefined) await guard(step, checker);
    if (write.options.seen) refuseIfChanged(step, write.options.seen);
  }
  if (step.deferred) await runHooks(step, checker);
  return { ...step, final: merged(step) };
}

function refuseIfChanged(step: Step, seen: object): void {
  const changed = touchedBy(step).filter((path) => {
    const [then, now] = [pick(seen, [path]), pick(step.current, [path])];
    return (
      then.missing.length + now.missing.length === 0 && fingerprint(then.value) !== fingerprint(now.value)
    );
  });
  if (changed.length === 0) return;
  throw new ToolError(
    'invalid-input',
    `Its ${changed.join(', ')} changed in the app just now, so it was left alone. Read it, and try again.`,
  );
}

/** Why this write could not be undone, if it could not. */
export async function obstacleOf(step: Step, context: Context): Promise<string | undefined> {
  const { operation, request, current } = step;
  const { undo, hooks } = operation;
  if (!undo) return 'This server keeps no undo history.';
  if (step.ofNewRecord && undo.restores) return undefined;
  // A record that a handler saw may lack fields that the real read has.
  const declared = undo.obstacle(current === step.write.options.seen ? { operation, request } : step);
  if (declared !== undefined && !hooks?.revert) return declared;
  return step.deferred ? undefined : hooks?.cannotUndo?.({ ...context, request, current });
}
