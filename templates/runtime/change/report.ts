// What a result says of how a change went.
import type { JsonObject } from '../contract.js';
import { messageOf, ToolError } from '../errors.js';
import { buildFrom } from '../paths.js';
import type { Assembled } from '../results/assemble.js';
import type { Call, Ending, Failure, Sent } from './change.js';

const MOST_NAMED = 20;

export function nonEmpty(lists: Record<string, unknown[]>): JsonObject {
  return Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0));
}

export function wentThrough({ part }: Sent): boolean {
  return part?.steps.some(({ write }) => write.sent) ?? false;
}

function changeNote({ change_id: id }: JsonObject): string {
  return typeof id === 'string' ? ` Its change_id is ${id}.` : '';
}

/** The error of a leading write, with what was done before it. */
export function brokenOff({ error, part }: Sent, { undo }: Ending): unknown {
  const done = (part?.steps ?? []).flatMap(({ write: { operation, sent } }) => {
    const { id } = buildFrom({ ...sent }, { id: 'reply.id' });
    return sent ? (id === undefined || id === null ? operation : `${operation} (id ${id})`) : [];
  });
  if (done.length === 0 && Object.keys(undo).length === 0) return error;
  const more = done.length > MOST_NAMED ? `, and ${done.length - MOST_NAMED} more` : '';
  const partly =
    done.length > 0
      ? ` Of ${part?.steps.length} writes, these were already done: ${done.slice(0, MOST_NAMED).join(', ')}${more}.`
      : '';
  const known = error instanceof ToolError ? error : new ToolError('upstream-unavailable', messageOf(error));
  return new ToolError(known.kind, known.message + partly + changeNote(undo), known);
}

export function allFailed(failures: Failure[], notAttempted: number, { parts, undo }: Ending): ToolError {
  const named = failures.slice(0, MOST_NAMED).map(({ id, error }) => `${id}: ${error}`);
  const more = failures.length - named.length;
  const lines = [
    `None went through: ${failures.length} failed and ${notAttempted} were not attempted.${changeNote(undo)}`,
    ...named,
    ...(more > 0 ? [`... and ${more} more.`] : []),
  ];
  const first = parts.find(({ error }) => error)?.error;
  return new ToolError(first instanceof ToolError ? first.kind : 'invalid-input', lines.join('\n'));
}

/** A tool's own result with the pipeline's fields. Behind the preview gate it goes under `result`. */
export function withReport(
  { server }: Call,
  own: Assembled,
  { undo }: Ending,
  lists: Record<string, unknown[]>,
): Assembled {
  const report = { ...undo, ...nonEmpty(lists) };
  const gated = { executed: true, dry_run: false, blocked: false, warnings: [], result: own.fields };
  return { ...own, fields: { ...(server.previewGate ? gated : own.fields), ...report } };
}
