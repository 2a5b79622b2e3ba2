import { kindOf } from '../change/question.js';
import { chainsOf } from '../change/record.js';
import { ToolError } from '../errors.js';
import type { RecordedWrite } from '../journal/format.js';
import type { Shared } from '../tool.js';
import { firstFew, quote } from '../words.js';
import { recordsOf, type StoredRecord } from './stored.js';

function refusal(message: string): ToolError {
  return new ToolError('invalid-input', `${message} Nothing was changed.`);
}

export function nameForOnly(record: StoredRecord, shared: Shared): string {
  return `${kindOf(shared, record)?.noun ?? 'record'} ${record.id}`;
}

/** The keys of the records that `only` names, each by its id or, as in "tag 7", by its kind and id. */
function keysNamed(only: readonly unknown[], records: StoredRecord[], shared: Shared): Set<string> {
  const byName = new Map<string, Map<string, string>>();
  for (const record of records.filter(({ id }) => id !== undefined)) {
    const whole = nameForOnly(record, shared);
    for (const name of [String(record.id), whole])
      byName.set(name, (byName.get(name) ?? new Map()).set(record.key, whole));
  }
  const names = only.map((entry) => String(entry).trim());
  const unknown = names.filter((name) => !byName.has(name)).map((name) => quote(name));
  if (unknown.length > 0)
    throw refusal(
      `This change has nothing left to undo for ${firstFew(unknown)}. Give ids, as the change lists them.`,
    );
  for (const name of names) {
    const meanings = [...new Set(byName.get(name)?.values())].map((whole) => quote(whole));
    if (meanings.length > 1)
      throw refusal(`${quote(name)} fits several records of this change. Give ${meanings.join(' or ')}.`);
  }
  return new Set(names.flatMap((name) => [...(byName.get(name)?.keys() ?? [])]));
}

/** The writes to take back for some records. Writes that belong together go together. */
export function writesFor(
  only: readonly unknown[],
  writes: RecordedWrite[],
  shared: Shared,
): RecordedWrite[] {
  const keys = keysNamed(
    only,
    writes.flatMap((write) => recordsOf(write, shared)),
    shared,
  );
  const isNamed = (chain: RecordedWrite[]): boolean =>
    chain.some((write) => recordsOf(write, shared).some(({ key }) => keys.has(key)));
  return chainsOf(writes, ({ intent }) => intent).flatMap(({ first, each, last }) => {
    // What a call created on the way, such as a tag, may serve other records too.
    const isAside = (write: RecordedWrite): boolean =>
      !isNamed([write]) && recordsOf(write, shared).every(({ effect }) => effect === 'create');
    const chains = [first.filter((write) => !isAside(write)), ...each, last].filter(isNamed);
    if (chains.length === 0 || last.length === 0) return chains.flat();
    if (each.length > 0 && each.every(isNamed)) return [...first, ...each.flat(), ...last];
    throw refusal(
      'That change ended with a step that concerns all its records, such as deleting merged tags, so it can only be undone whole. Leave out "only".',
    );
  });
}
