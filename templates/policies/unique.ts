import { PlannedWrite } from '../runtime/change/writes.js';
import type { Operation } from '../runtime/operation.js';
import { valueAt } from '../runtime/paths.js';
import { namesakeOf } from '../runtime/records/rules.js';
import type { Planner } from '../runtime/tool.js';
import { shownId } from '../runtime/words.js';

/** An app may answer a create with the record that it has already, which undo must then not delete. */
export function unlessExisting(operation: Operation): Planner {
  return async (_args, context) => {
    const { request } = context;
    const existing = await namesakeOf({ operation, request }, context);
    const kind = operation.target?.kind;
    if (!existing || !kind)
      return { writes: [new PlannedWrite(operation.endpoint.id, request)], adds: { already_existed: false } };
    return {
      warnings: [
        `That is ${kind.noun} ${shownId(valueAt(existing, kind.id))} already, so nothing is created.`,
      ],
      adds: { already_existed: true },
      result: () => existing,
    };
  };
}
