import type { JsonObject } from '../contract.js';
import type { Described } from '../journal/format.js';
import { parsePath } from '../paths.js';
import { rulesOf } from '../results/redact.js';
import { diffText } from '../text-diff.js';
import type { Shared } from '../tool.js';
import { kindOf } from './question.js';

/** Only what may leave of a record. An allowlist may have become narrower since it was stored. */
export function allowedOf<Entry extends Described>(record: Entry, shared: Shared): Entry {
  const kind = kindOf(shared, record);
  const rules = rulesOf(kind?.shape, shared.shapes);
  const allowed = rules?.only?.map((field) => parsePath(typeof field === 'string' ? field : field.to)[0]);
  const mayLeave = (name: string): boolean =>
    kind !== undefined && (allowed?.includes(name) ?? !rules?.hide?.includes(name));
  const within = (values: object = {}): JsonObject | undefined => {
    const entries = Object.entries(values).filter(([name]) => mayLeave(name));
    return entries.length > 0 ? shared.mask.value(Object.fromEntries(entries)) : undefined;
  };
  const diffs = Object.entries(record.diffs ?? {})
    .filter(([name]) => mayLeave(name))
    .map(([name, hunks]) => [
      name,
      hunks.map(({ line, removed, added }) => ({
        line,
        removed: removed && shared.mask.value(removed, name),
        added: added && shared.mask.value(added, name),
      })),
    ]);
  return {
    ...record,
    id: shared.mask.value(record.id, kind?.id),
    name: kind?.name && record.name,
    before: within(record.before),
    after: within(record.after),
    diffs: Object.fromEntries(diffs),
  };
}

/** A record as a dry run or the history shows it. */
export function shownRecord(record: Described, shared: Shared): JsonObject {
  const { id, name, effect, before, after, diffs = {}, details } = allowedOf(record, shared);
  const texts = Object.entries(diffs).map(([field, hunks]) => [field, diffText(hunks)]);
  return {
    kind: kindOf(shared, record)?.noun ?? 'record',
    id,
    name,
    effect,
    before,
    after,
    diff: texts.length > 0 ? shared.mask.value(Object.fromEntries(texts)) : undefined,
    details: details?.length ? details : undefined,
  };
}
