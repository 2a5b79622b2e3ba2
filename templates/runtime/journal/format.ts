// A change is one file of JSON lines: a header, then each write's intent and outcome. Lines are only added.
import * as z from 'zod';
import { parseJson } from '../json.js';

export const FORMAT_VERSION = 1;

const recordId = z.union([z.string(), z.number()]);

const header = z.object({
  format: z.literal(FORMAT_VERSION),
  tool: z.string(),
  time: z.string(),
  undoes: z.string().optional(),
  /** It undid an undo, so it is a change in its own right again. */
  isRedo: z.boolean().optional(),
});

const intent = z.object({
  intent: z.int(),
  operation: z.string(),
  stage: z.enum(['first', 'each', 'last']),
  item: recordId.optional(),
  path: z.record(z.string(), z.unknown()).optional(),
  /** Why this write cannot be undone. */
  obstacle: z.string().optional(),
  /** It only completes a record that an earlier write made, so undoing that one is enough. */
  partOf: z.int().optional(),
  policy: z.unknown().optional(),
  hook: z.unknown().optional(),
});

const outcome = z.object({
  outcome: z.int(),
  state: z.enum(['done', 'failed', 'unknown']),
  record: recordId.optional(),
  policy: z.unknown().optional(),
  hook: z.unknown().optional(),
});

const line = z.union([intent, outcome, z.object({ reverted: z.int() })]);

export type Header = z.infer<typeof header>;
export type Intent = z.infer<typeof intent>;
export type Outcome = z.infer<typeof outcome>;
export type Line = z.infer<typeof line>;

export interface RecordedWrite {
  intent: Intent;
  /** Absent when the server was killed before the reply came. */
  outcome?: Outcome;
  reverted: boolean;
}

export interface Change extends Header {
  id: string;
  /** The writes that were done, or may have been. */
  writes: RecordedWrite[];
}

export interface Damaged {
  id: string;
  damage: string;
}

export function parseChange(id: string, text: string): Change | Damaged {
  // A last line without its line break was cut off. An intent is stored whole before its write is sent.
  const [first, ...rest] = text.split('\n').slice(0, -1);
  const parse = <T>(schema: z.ZodType<T>, json = ''): T | undefined => {
    try {
      return schema.parse(parseJson(json));
    } catch {
      return undefined;
    }
  };
  const format = parse(z.object({ format: z.int() }), first)?.format ?? 0;
  if (format > FORMAT_VERSION) return { id, damage: 'A newer version of this server wrote it.' };
  const head = parse(header, first);
  if (!head) return { id, damage: 'Its first line is damaged.' };
  const writes = new Map<number, RecordedWrite>();
  for (const [index, json] of rest.entries()) {
    const entry = parse(line, json);
    if (entry && 'intent' in entry) writes.set(entry.intent, { intent: entry, reverted: false });
    else {
      const write = entry && writes.get('outcome' in entry ? entry.outcome : entry.reverted);
      if (!write) return { id, damage: `Its line ${index + 2} is damaged.` };
      if ('outcome' in entry) write.outcome = entry;
      else write.reverted = true;
    }
  }
  return { ...head, id, writes: [...writes.values()].filter((write) => write.outcome?.state !== 'failed') };
}
