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

function partsOf(result, options = {}) {
  const parts = [];
  for (let skip = 0; skip !== undefined; skip = parts.at(-1).truncated?.continue_with.skip_items) {
    parts.push(fitted(result, { skip, ...options }));
    expect(JSON.stringify(parts.at(-1)).length).toBeLessThanOrEqual(options.maxChars ?? 1000);
  }
  return parts;
}

/** Lists, maps, records and texts within each other. Each number and each key occurs once. */
function grown(outline, next = { id: 0 }) {
  if (outline.text !== undefined) return { [`t${next.id++}`]: `${next.id}é"😀\n`.repeat(outline.text) };
  const children = (outline.children ?? []).map((child) => grown(child, next));
  const all = [...children, ...Array.from({ length: outline.numbers }, () => next.id++)];
  return outline.isList ? all : Object.fromEntries(all.map((child) => [`k${next.id++}`, child]));
}

function leavesOf(value, key = '') {
  if (typeof value !== 'object') return [[key, value]];
  return Object.entries(value).flatMap(([name, child]) => leavesOf(child, name));
}

describe('a result over the budget', () => {
  it('can be continued to its end, whatever its shape, and the parts hold all of it', () => {
    const { node } = fc.letrec((tie) => ({
      node: fc.oneof(
        { maxDepth: 3 },
        fc.record({ text: fc.oneof(fc.nat(10), fc.nat(900)) }),
        fc.record({
          isList: fc.boolean(),
          numbers: fc.oneof(fc.nat(3), fc.nat(400)),
          children: fc.array(tie('node'), { maxLength: 7 }),
        }),
      ),
    }));
    fc.assert(
      fc.property(node, (outline) => {
        const result = grown(outline);
        const shown = partsOf({ result }, { maxChars: 2000 }).flatMap((part) => leavesOf(part.result));
        const numbers = (leaves) => new Set(leaves.map(([, leaf]) => leaf).filter(Number.isInteger));
        expect(numbers(shown)).toEqual(numbers(leavesOf(result)));
        for (const [key, text] of leavesOf(result).filter(([name]) => name.startsWith('t'))) {
          const slices = shown.filter(([name]) => name === key).map(([, slice]) => slice);
          expect(slices[0] === text ? text : slices.join('')).toBe(text);
          expect(slices.every((slice) => slice.isWellFormed())).toBe(true);
        }
      }),
      { seed: 3, numRuns: 40 },
    );
  });

  it('gives a list first and in every part, and the next page only with the last', () => {
    const all = items(Array(40).fill(20));
    const parts = partsOf({ page: { links: all, next: 'more' }, about: 'a'.repeat(3000) });
    expect(parts.flatMap(({ page }) => page.links)).toEqual(all);
    expect(parts.map(({ about = '' }) => about).join('')).toHaveLength(3000);
    expect(parts[0].omitted).toEqual(['about (3002 characters; in later parts)']);
    expect(parts.filter(({ page }) => page.next)).toEqual([parts.at(-1)]);
  });

  it('says which item goes on, and repeats its small fields', () => {
    const parts = partsOf({ links: items([1, 600, 1]) });
    expect(parts[0]).toMatchObject({ links: [{ id: 0 }], truncated: { list: 'links', omitted_items: 2 } });
    expect(parts[1].omitted).toEqual([expect.stringMatching(/^links.0.text \(the last \d+ characters/)]);
    expect(parts[2].omitted[0]).toMatch(/^links.0.text \(the first \d+ characters/);
    expect(parts.slice(1).map(({ links }) => links[0].id)).toEqual(Array(parts.length - 1).fill(1));
  });

  it('goes on at the same item when the list has become short enough', () => {
    expect(fitted({ links: items([1, 1, 1]) }, { skip: 2 }).links).toMatchObject([{ id: 2 }]);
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

  it("leaves a long text out of a write's result whole, and keeps the short lists", () => {
    const part = fitted({ note: { id: 1, body: 'x'.repeat(5000), tags: ['a', 'b'] } }, { repeat: undefined });
    expect(part).toEqual({
      note: { id: 1, tags: ['a', 'b'] },
      omitted: ['note.body (5002 characters; raise APP_MAX to get it)'],
    });
  });
});
