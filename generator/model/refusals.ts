// An override that would change nothing is a mistake: its author believes that it does.
import type { At } from '../at.js';
import type { OperationFile } from '../overrides/operation-file.js';

/** Reports each of `keys` that is written. `where` finishes the sentence "It has no effect ...". */
export function refuseKeys<Written extends object>(
  written: Written,
  keys: readonly (keyof Written & string)[],
  where: string,
  at: At,
  hint = 'Remove it.',
): void {
  for (const key of keys.filter((name) => written[name] !== undefined)) {
    at.in(key).error('no-effect', `"${key}" has no effect ${where}.`, hint);
  }
}

export function checkErrorRules(rules: OperationFile['errors'], at: At): void {
  for (const [index, { status = 500, contains, equals }] of (rules ?? []).entries()) {
    if (status >= 300 || contains !== undefined || equals !== undefined) continue;
    at.in('errors', index).error(
      'invalid-value',
      'This rule would make every success an error.',
      'Add "contains" or "equals".',
    );
  }
}
