// A change is one file of JSON lines: a header, then each write's intent and outcome. Lines are only added.
import * as z from 'zod';
import { parseJson } from '../json.js';

/** Format 2 only adds optional keys and kinds of line, so one reader opens both. */
export const FORMAT_VERSION = 2;

const recordId = z.union([z.string(), z.number()]);
const values = z.record(z.string(), z.unknown());
const hunk = z.object({ line: z.int(), removed: z.string().optional(), added: z.string().optional() });

/** What a change does to one record. It feeds the question, the dry run and the history. */
const described = z.object({
  kind: z.string(),
  effect: z.enum(['create', 'update', 'delete']),
  id: recordId.optional(),
  /** Tells apart records of one id that lie in different places. */
  within: z.string().optional(),
  name: z.string().optional(),
  before: values.optional(),
  after: values.optional(),
  diffs: z.record(z.string(), z.array(hunk)).optional(),
  details: z.array(z.string()).optional(),
});

const header = z.object({
  format: z.literal([1, FORMAT_VERSION]),
  tool: z.string(),
  time: z.string(),
  summary: z.string().optional(),
  client: z.object({ key: z.string(), name: z.string() }).optional(),
  /** For a change that can stop half-way: how many units it has, and the process that sends them. */
  units: z.int().optional(),
  pid: z.int().optional(),
  undoes: z.string().optional(),
  /** It undid an undo, so it is a change in its own right again. */
  isRedo: z.boolean().optional(),
});

/** A file that is kept beside the change. */
const keptFile = z.object({ bytes: z.int(), digest: z.string() });

const intent = z.object({
  intent: z.int(),
  operation: z.string(),
  /** Which call of a batch it belongs to, and that call's tool. */
  call: z.int().optional(),
  tool: z.string().optional(),
  stage: z.enum(['first', 'each', 'last']),
  item: recordId.optional(),
  unit: z.int().optional(),
  path: values.optional(),
  records: z.array(described).optional(),
  /** What it takes to look whether the write happened, should its reply be lost. */
  probe: z.object({ request: values, print: z.string().optional() }).optional(),
  /** Why this write cannot be undone. */
  obstacle: z.string().optional(),
  /** Why its undo may fall short. */
  doubt: z.string().optional(),
  /** It only completes a record that an earlier write made, so undoing that one is enough. */
  partOf: z.int().optional(),
  file: keptFile.optional(),
  policy: z.unknown().optional(),
  hook: z.unknown().optional(),
});

const outcome = z.object({
  outcome: z.int(),
  state: z.enum(['done', 'failed', 'unknown']),
  record: recordId.optional(),
  /** The ids that the intent's records turned out to have. */
  ids: z.array(recordId.nullable()).optional(),
  /** The earlier writes that it has left without a way back. */
  strands: z.object({ intents: z.array(z.int()), why: z.string() }).optional(),
  policy: z.unknown().optional(),
  hook: z.unknown().optional(),
});

const newId = z.object({ kind: z.string(), was: recordId, now: recordId });
const stop = z.object({ reason: z.string(), left: z.int(), ids: z.array(recordId) });

const line = z.union([
  intent,
  outcome,
  z.object({ reverted: z.int(), newIds: z.array(newId).optional() }),
  /** An undo is about to send this request for the write. A `time` of null takes that back: it was refused. */
  z.object({ tried: z.int(), request: z.string(), time: z.number().nullable() }),
  /** An undo could do no more for it, since what became of a write is not known. */
  z.object({ passed: z.int() }),
  z.object({ ended: z.literal(true), stopped: stop.optional() }),
]);

export type Described = z.infer<typeof described>;
export type Header = z.infer<typeof header>;
export type Intent = z.infer<typeof intent>;
export type Outcome = z.infer<typeof outcome>;
export type NewId = z.infer<typeof newId>;
export type Stop = z.infer<typeof stop>;
export type Line = z.infer<typeof line>;

export interface RecordedWrite {
  intent: Intent;
  /** Absent when the server was killed before the reply came. */
  outcome?: Outcome;
  reverted: boolean;
  passed: boolean;
  /** When an undo sent each request, by its digest. */
  tried: Map<string, number>;
}

export interface StoredChange extends Header {
  id: string;
  /** The writes that were done, or may have been. */
  writes: RecordedWrite[];
  newIds: NewId[];
  /** Set when it did not get to all that it had planned. */
  stopped?: Stop | undefined;
}

export interface Damaged {
  id: string;
  damage: string;
}

function parse<T>(schema: z.ZodType<T>, json = ''): T | undefined {
  try {
    return schema.parse(parseJson(json));
  } catch {
    return undefined;
  }
}

export function parseChange(
  id: string,
  text: string,
  isRunning: (pid: number) => boolean,
): StoredChange | Damaged {
  // A last line without its line break was cut off. An intent is stored whole before its write is sent.
  const [first, ...rest] = text.split('\n').slice(0, -1);
  const format = parse(z.object({ format: z.int() }), first)?.format ?? 0;
  if (format > FORMAT_VERSION) return { id, damage: 'A newer version of this server wrote it.' };
  const head = parse(header, first);
  if (!head) return { id, damage: 'Its first line is damaged.' };
  const writes = new Map<number, RecordedWrite>();
  const newIds: NewId[] = [];
  let end: { stopped?: Stop | undefined } | undefined;
  for (const [index, json] of rest.entries()) {
    const entry = parse(line, json);
    if (entry && 'intent' in entry)
      writes.set(entry.intent, { intent: entry, reverted: false, passed: false, tried: new Map() });
    else if (entry && 'ended' in entry) end = entry;
    else {
      // Each of the other lines starts with the number of its write.
      const write = entry && writes.get(Object.values(entry)[0] as number);
      if (!write) return { id, damage: `Its line ${index + 2} is damaged.` };
      if ('outcome' in entry) write.outcome = entry;
      else if ('passed' in entry) write.passed = true;
      else if ('reverted' in entry) {
        write.reverted = true;
        newIds.push(...(entry.newIds ?? []));
      } else if (entry.time === null) write.tried.delete(entry.request);
      else write.tried.set(entry.request, entry.time);
    }
  }
  const all = [...writes.values()];
  for (const { intents, why } of all.flatMap((write) => write.outcome?.strands ?? []))
    for (const { intent } of intents.flatMap((index) => writes.get(index) ?? [])) intent.obstacle ??= why;
  const left = (head.units ?? 0) - new Set(all.flatMap((write) => write.intent.unit ?? [])).size;
  const wasKilled = !end && head.pid !== undefined && left > 0 && !isRunning(head.pid);
  const stopped = wasKilled ? { reason: 'The server was killed.', left, ids: [] } : end?.stopped;
  return { ...head, id, writes: all.filter((write) => write.outcome?.state !== 'failed'), newIds, stopped };
}
