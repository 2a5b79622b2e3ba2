import { ToolError } from '../runtime/errors.js';
import type { Guard } from '../runtime/operation.js';
import { valueAt } from '../runtime/paths.js';

/** Refuses a write when the record is no longer the version that the caller read. */
export function sameVersion(field: string): Guard {
  return ({ current, version }) => {
    if (version === undefined) return;
    const found = valueAt(current, field);
    if (String(found) === String(version)) return;
    throw new ToolError(
      'invalid-input',
      `Conflict: the record has changed since it was read. Its ${field} is ${found}, not ${version}. Nothing was changed. Read it again, and redo the edit.`,
    );
  };
}
