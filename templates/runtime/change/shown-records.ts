import type { JsonObject } from '../contract.js';
import type { Described } from '../journal/format.js';
import { parsePath } from '../paths.js';
import { rulesOf } from '../results/redact.js';
import { diffText } from '../text-diff.js';
import type { Shared } from '../tool.js';
import { kindOf } from './question.js';

/** A record as a dry run or the history shows it. An allowlist may have become narrower since it was stored. */
export function shownRecord(record: Described, shared: Shared): JsonObject {
  const kind = kindOf(shared, record);
  const rules = rulesOf(kind?.shape, shared.shapes);
  const allowed = rules?.only?.map((field) => parsePath(typeof field === 'string' ? field : field.to)[0]);
  const mayLeave = (name: string): boolean =>
    kind !== undefined && (allowed?.includes(name) ?? !rules?.hide?.includes(name));
  const within = (values: object = {}): JsonObject | undefined => {
    const entries = Object.entries(values).filter(([name]) => mayLeave(name));
    return entries.length > 0 ? shared.mask.value(Object.fromEntries(entries)) : undefined;
  };
  const diffs = Object.entries(record.diffs ?? {}).map(([name, hunks]) => [name, diffText(hunks)]);
  return {
    kind: kind?.noun ?? 'record',
    id: shared.mask.value(record.id, kind?.id),
    name: kind?.name && record.name,
    effect: record.effect,
    before: within(record.before),
    after: within(record.after),
    diff: within(Object.fromEntries(diffs)),
    details: record.details?.length ? record.details : undefined,
  };
}
