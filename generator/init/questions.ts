// Proposes a question for the writes that would not ask by default.
import { count } from '../../templates/runtime/words.js';
import { isWrite, type Model, type Operation } from '../model/model.js';
import { snakeCase } from '../model/naming.js';
import { type Advice, sectionsBy } from './advice.js';
import type { Section } from './yaml.js';

const DELETING_PATH =
  /(?:^|_)(?:delete|destroy|purge|remove|revoke|erase|wipe|empty_trash|trash_empty)(?:_|$)/;

/** `reads` has the `current` that each write gets from its record, which a question with `when` needs. */
export function proposeQuestions(model: Model, reads: ReadonlyMap<Operation, Operation>): Advice {
  const operations = sectionsBy(model.operations, (write) =>
    reads.has(write) ? [] : disguisedDelete(write),
  );
  const sentence = `${count(operations.size, 'write')} may delete, by the path, and will ask.`;
  return {
    operations,
    covered: [],
    doubts: operations.size > 0 ? [{ sentence, operations: [...operations.keys()] }] : [],
  };
}

function disguisedDelete(operation: Operation): Section[] | undefined {
  const { effect, path } = operation.endpoint;
  const action = snakeCase(
    path
      .replace(/\{[^}]*\}/g, '')
      .split('/')
      .filter(Boolean)
      .slice(-2)
      .join(' '),
  );
  if (effect === 'delete' || !isWrite(operation) || !DELETING_PATH.test(action)) return undefined;
  return [{ comment: ['REVIEW: its path suggests that it deletes.'], value: { effect: 'delete' } }];
}
