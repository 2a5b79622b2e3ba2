import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fitBudget } from '../../templates/runtime/results/budget.js';

const fitted = (result, options = {}) =>
  JSON.parse(
    JSON.stringify(
      fitBudget(result, { maxChars: 1000, setting: 'APP_MAX', skip: 0, repeat: { q: 'x' }, ...options }),
    ),
  );
const items = (sizes) => sizes.map((size, id) => ({ id, text: 'é"'.repeat(size) }));

describe('a result over the budget', () => {
  it('can be continued to its end, with every item once, whole or said to be short', () => {
    const sizes = fc.array(fc.oneof({ weight: 9, arbitrary: fc.nat(80) }, fc.nat(900)), { maxLength: 60 });
    fc.assert(
      fc.property(sizes, fc.nat(3000), (list, extra) => {
        const all = items(list);
        const result = { page: { links: all, next: 'more' }, about: 'a'.repeat(extra) };
        const seen = [];
        for (let skip = 0; skip !== undefined; ) {
          const part = fitted(result, { skip });
          expect(JSON.stringify(part).length).toBeLessThanOrEqual(1000);
          for (const item of part.page.links) {
            if (item.text === undefined) expect(part.omitted.join()).toContain('page.links.0.text');
            else expect(item).toEqual(all[item.id]);
            seen.push(item.id);
          }
          if (part.truncated) expect(part.page.links).not.toEqual([]);
          expect(part.page.next).toBe(part.truncated ? undefined : 'more');
          skip = part.truncated?.continue_with.skip_items;
        }
        expect(seen).toEqual(all.map(({ id }) => id));
      }),
      { seed: 3, numRuns: 300 },
    );
  });

  it('hides the cursor that would skip the dropped items, and counts what it shows', () => {
    const part = fitted({ count: 40, next_cursor: 77, links: items(Array(40).fill(20)) });
    expect(part).not.toHaveProperty('next_cursor');
    expect(part.count).toBe(part.links.length);
    expect(part.truncated).toMatchObject({
      omitted_items: 40 - part.count,
      continue_with: { q: 'x', skip_items: part.count },
    });
  });

  it('never says that the last page is complete', () => {
    expect(fitted({ has_more: false, next_page: null, items: items(Array(40).fill(20)) }).has_more).toBe(
      true,
    );
  });

  it('offers no way to repeat a write', () => {
    const { truncated } = fitted({ failures: items(Array(40).fill(20)) }, { repeat: undefined });
    expect(truncated.continue_with).toBeUndefined();
    expect(truncated.note).toContain('APP_MAX');
  });

  it("leaves a record's long text out whole, and keeps its short lists", () => {
    const part = fitted({ note: { id: 1, body: 'x'.repeat(5000), tags: ['a', 'b'] } });
    expect(part).toEqual({
      note: { id: 1, tags: ['a', 'b'] },
      omitted: [expect.stringContaining('note.body')],
    });
  });

  it('leaves out a map of many small values, and says so', () => {
    const part = fitted({ result: Object.fromEntries(Array.from({ length: 500 }, (_, key) => [key, key])) });
    expect(part).toEqual({ omitted: [expect.stringContaining('result (too large')] });
  });
});
