import fc from 'fast-check';
import { expect, it } from 'vitest';
import { takenBack, wayBack } from '../../templates/runtime/text-diff.js';

const runs = { seed: 20_261_226, numRuns: 500 };
const lines = fc.array(
  fc.constantFrom('', 'a', 'b', 'c\r', '-d', '\\ No newline', '潮', 'x'.repeat(1200), `${'x'.repeat(1200)}y`),
  { maxLength: 8 },
);
const text = lines.map((some) => some.join('\n'));

it('an untouched edit is taken back exactly', () =>
  fc.assert(
    fc.asyncProperty(text, text, async (before, after) => {
      expect(await takenBack(after, await wayBack(before, after), true)).toBe(before);
    }),
    runs,
  ));

it('later edits above and below are kept', () =>
  fc.assert(
    fc.asyncProperty(lines, lines, fc.nat(3), fc.nat(3), async (before, after, above, below) => {
      const framed = (middle, top = 0, bottom = 0) =>
        [
          ...Array(top).fill('new'),
          'top',
          'over',
          ...middle,
          'under',
          'end',
          ...Array(bottom).fill('newer'),
        ].join('\n');
      const way = await wayBack(framed(before), framed(after));
      expect(await takenBack(framed(after, above, below), way, false)).toBe(framed(before, above, below));
    }),
    runs,
  ));

it.each([
  ['its line was edited', 'a\nb\nc', 'a\nB\nc', 'a\nB!\nc'],
  ['its line was removed', 'a\nb\nc', 'a\nB\nc', 'a\nc'],
  ['what it removed was typed again', 'a\nb\nc', 'a\nc', 'a\nb\nc\nd'],
])('an edit is not taken back when %s', async (_, before, after, now) => {
  expect(await takenBack(now, await wayBack(before, after), false)).toBeUndefined();
});
