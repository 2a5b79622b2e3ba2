import { expect, it } from 'vitest';
import { fieldsOf } from '../../templates/runtime/review/fields.js';
import { headlineOf } from '../../templates/runtime/review/wording.js';

const MARKS = { removed: '-', added: '+' };
const context = { kind: undefined, referenceIn: () => undefined };
const linesOf = (record) =>
  fieldsOf({ kind: 'note', effect: 'update', ...record }, context).map(
    ({ label, pieces }) => `${label}: ${pieces.map(({ text, is }) => (MARKS[is] ?? '') + text).join('|')}`,
  );

it.each([
  [{ before: { isRead: false }, after: { isRead: true } }, 'Is read: -no|+yes'],
  [{ before: { title: 'A' }, after: { title: '' } }, 'Title: -A|+'],
  [{ after: { title: '' } }, 'Title: +'],
  [{ before: { tags: ['a', 'b'] }, after: { tags: ['b', 'c'] } }, 'Tags: -a|b|+c'],
  [{ before: { tags: ['a', 'b'] }, after: { tags: ['b', 'a'] } }, 'Tags: -["a","b"]|+["b","a"]'],
  [
    { before: { owner: { id: 1, name: 'Al' } }, after: { owner: { id: 2, name: 'Al' } } },
    'Owner: -{"id":1,"name":"Al"}|+{"id":2,"name":"Al"}',
  ],
  [{ before: { title: 'ab' }, after: { title: 'a\u202eb' } }, 'Title: -"ab"|+"a\\u202eb"'],
  [
    { diffs: { body: [{ line: 3, removed: 'a red door', added: 'a blue door' }] } },
    'Body, line 3: a |-red|+blue| door',
  ],
  [{ diffs: { body: [{ line: 3, removed: '' }] } }, 'Body, line 3: -(an empty line)'],
  [
    { diffs: { body: [{ line: 9 }] } },
    'Body, line 9: There are more changes from here on, which are not shown.',
  ],
])('shows %j as %s', (record, line) => {
  expect(linesOf(record)).toEqual([line]);
});

it('says how many fields it leaves unshown', () => {
  const after = Object.fromEntries(Array.from({ length: 70 }, (_, index) => [`f${index}`, index]));
  expect(linesOf({ after }).at(-1)).toBe('Not shown: 10 more');
});

it.each([
  ['Delete 2 notes (4, 7)? That is all.', ['Delete 2 notes?', 'That is all.']],
  ['Replace "Why? 2 notes (4, 7). " in note 5?', ['Replace "Why? 2 notes (4, 7). " in note 5?', '']],
  ['Change 2 notes, in 2 steps. The first: Change "a', ['Change 2 notes, in 2 steps.', '']],
])("divides %s without touching the caller's words", (text, parts) => {
  expect(headlineOf(text)).toEqual(parts);
});
