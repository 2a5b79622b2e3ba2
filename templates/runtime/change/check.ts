// The one check of a write. It runs at planning, and again on the real values just before sending.
import { ToolError } from '../errors.js';
import { fingerprint } from '../fingerprint.js';
import type { Context } from '../handler.js';
import { isRecord } from '../json.js';
import type { Current, Operation, Subject } from '../operation.js';
import { formatPath, overlay, pick } from '../paths.js';
import { readThrough } from '../reads/context.js';
import { refuseCycle, refuseNamesake } from '../records/rules.js';
import type { ApiRequest } from '../upstream/endpoint.js';
import type { Contexts, ServerState, Step } from './change.js';
import { refuseCutText } from './cut-text.js';
import { type PlannedWrite, referencesIn, withReplies } from './writes.js';

export interface Candidate {
  write: PlannedWrite;
  operation: Operation;
  /** The version that the caller expects the record to have. */
  version?: unknown;
}

/** At planning, the writes of the same plan: nothing shows yet what they will do. */
export type Moment = 'sending' | { pending: ReadonlySet<unknown> };

export function touchedBy({ operation, request: { body } }: Subject): string[] {
  if (operation.merge) return operation.merge.touched(body);
  const given = Object.entries(isRecord(body) ? body : {}).filter(([, value]) => value !== undefined);
  return given.map(([name]) => formatPath([name]));
}

export async function readCurrent(current: Current, request: ApiRequest, context: Context): Promise<unknown> {
  const record = await readThrough(context, current.operation, current.request(request), current.bestEffort);
  if (record !== null) return record;
  throw new ToolError('not-found', 'There is no such record. Check the id, or list or search to find it.');
}

export async function checkWrite(
  { write, operation, version }: Candidate,
  moment: Moment,
  { context, unscoped }: Contexts,
  state: ServerState,
): Promise<Step> {
  const { upstream, shared } = state;
  const isSending = moment === 'sending';
  const request = isSending ? withReplies(write.request, write.fillsIn) : write.request;
  const { seen } = write.options;
  const isPending = (value: unknown): boolean =>
    !isSending && referencesIn(value).some((reference) => moment.pending.has(reference.write));
  const waits = write.waits && !isSending;
  const ofNewRecord = isPending(operation.current?.request(request) ?? request.path);
  const deferred = waits || isPending(request);
  const step: Step = {
    write,
    operation,
    request,
    version,
    final: request,
    deferred,
    ofNewRecord,
    current: seen,
  };
  const guard = async (subject: Subject): Promise<void> => {
    for (const check of operation.guards ?? []) await check(subject, context.settings);
  };
  const isConcrete = referencesIn(request).length === 0;

  shared.mask.refuseIn(request);
  await guard({ operation, request });
  if (isConcrete && !waits) upstream.describe(operation.endpoint, request);
  if (!deferred) await shared.hooks?.beforeWrite?.({ operation: write.operation, request }, unscoped);
  if (operation.current && (isSending || !(seen || ofNewRecord || waits))) {
    const reading = readCurrent(operation.current, request, context);
    // Whoever has seen the record, or expects a version of it, does not mean to make it anew.
    const isOptional = operation.current.optional === true && !seen && version === undefined;
    step.current = await (isOptional ? context.orMissing(reading) : reading);
    if (isOptional) step.isAbsent = step.current === undefined;
    if (version !== undefined) await guard(step);
    if (seen) refuseIfChanged(step, seen);
  }
  if (!write.replaces) refuseCutText(step, state);
  if (!waits && !isPending(request.path)) await refuseNamesake(step, context);
  if (deferred) return step;
  await refuseCycle(step, context);
  await operation.hooks?.check?.({ ...context, request, current: step.current });
  // A record that a handler saw may lack fields that the real read has.
  if (seen && !isSending) return step;
  const { current } = step;
  const more = await operation.hooks?.alongside?.({ ...context, request, current, undoes: write.undoes });
  if (more) step.final = { ...request, body: overlay(more, request.body) };
  if (operation.merge && !step.isAbsent)
    step.final = { ...request, body: operation.merge.apply(step.final.body, current, write.replaces) };
  if (isConcrete && step.final !== request) upstream.describe(operation.endpoint, step.final);
  return step;
}

function refuseIfChanged(step: Step, seen: object): void {
  const view = step.operation.undo?.asBody ?? ((record: unknown): unknown => record);
  const changed = touchedBy(step).filter((path) => {
    const [then, now] = [pick(view(seen), [path]), pick(view(step.current), [path])];
    const areShown = then.missing.length + now.missing.length === 0;
    return areShown && fingerprint(withReplies(then.value, step.write.fillsIn)) !== fingerprint(now.value);
  });
  if (changed.length === 0) return;
  throw new ToolError(
    'invalid-input',
    `Its ${changed.join(', ')} changed in the app just now, so it was left alone. Read it, and try again.`,
  );
}
