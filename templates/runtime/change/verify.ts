// Whether the app did what it was sent.
import { messageOf, ToolError } from '../errors.js';
import { fingerprint, orderedPrint } from '../fingerprint.js';
import type { Context } from '../handler.js';
import { isRecord } from '../json.js';
import type { Subject } from '../operation.js';
import { pick } from '../paths.js';
import { addressAfter, readRecord } from '../records/address.js';
import type { Shared } from '../tool.js';
import { touchedBy } from './check.js';
import { type Edit, editsOf } from './edits.js';
import { type PlannedWrite, withReplies } from './writes.js';

export const UNREADABLE = 'It was sent, but this server has no read that would show it. Check it in the app.';

type Written = Subject & { write: PlannedWrite };

/** A refusal by the operation's hook means that the app did not do it. Any other failure leaves that open. */
export async function verifyReply(
  { operation, request, current }: Subject,
  reply: unknown,
  context: Context,
): Promise<void> {
  const refusals = new Set<unknown>();
  const refuse: Context['refuse'] = (message, kind) => {
    const refusal = context.refuse(message, kind);
    refusals.add(refusal);
    return refusal;
  };
  try {
    await operation.hooks?.verify?.({ ...context, refuse, request, current, reply });
  } catch (error) {
    if (refusals.has(error)) throw error;
    const message = `The app accepted the write, but checking it failed: ${messageOf(error)}`;
    throw new ToolError('upstream-unavailable', message, { outcomeUnknown: true });
  }
}

/** Whether a value has all that was asked for. It may have more fields, and its lists any order. */
export function holds(value: unknown, asked: unknown): boolean {
  if (Array.isArray(asked)) {
    const isEach = (item: unknown): boolean => (value as unknown[]).some((found) => holds(found, item));
    return Array.isArray(value) && value.length === asked.length && asked.every(isEach);
  }
  if (!isRecord(asked)) return asked === undefined || value === asked;
  return (
    isRecord(value) &&
    Object.entries(asked).every(([name, field]) => !(name in value) || holds(value[name], field))
  );
}

/** The fields in which a record differs from what the write should have left. */
function differences(record: unknown, { kind, fields = {} }: Edit, step: Written): string[] {
  const { operation, request, write } = step;
  if (!write.replaces) return Object.keys(fields).filter((name) => !holds(record, { [name]: fields[name] }));
  const view = operation.undo?.asBody?.(record) ?? record;
  const printOf = (source: unknown, path: string): string =>
    orderedPrint(pick(source, [path]).value, kind.sets);
  return touchedBy(step).filter((path) => printOf(view, path) !== printOf(request.body, path));
}

/** Reads the records of a write that went through. Undefined when they match, and otherwise why not. */
export async function readBack(step: Written, context: Context, shared: Shared): Promise<string | undefined> {
  const { operation, request } = step;
  const notShown = 'The app took the write, but does not show it.';
  const isReadable = operation.target?.effect === 'create' && operation.target.kind.get !== undefined;
  if (operation.hooks?.isDone && !isReadable)
    return (await operation.hooks.isDone({ ...context, request, current: undefined, sentAt: 0 }))
      ? undefined
      : notShown;
  const edits = await editsOf(step, context, shared);
  if (edits.length === 0) return UNREADABLE;
  for (const edit of edits) {
    const { kind, effect, was, fields } = edit;
    const address = addressAfter(withReplies(edit.address), was, fields);
    if (kind.get === undefined) return UNREADABLE;
    const record = await readRecord(kind, address, context);
    // A delete that only moves a record to a trash leaves it readable, but not as it was.
    if (
      effect === 'delete' &&
      (record === undefined || (was !== undefined && fingerprint(record) !== fingerprint(was)))
    )
      continue;
    if (effect === 'delete' || record === undefined) return notShown;
    if (!fields) return UNREADABLE;
    const wrong = differences(record, edit, step);
    if (wrong.length > 0)
      return `The app took the write, but its ${wrong.join(', ')} is not as it was before.`;
  }
  return undefined;
}
