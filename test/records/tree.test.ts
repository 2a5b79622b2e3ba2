import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { treeOf } from '../../overrides/joplin/lib/notebooks.js';
import { RecordTree } from '../../templates/runtime/records/tree.js';

const treeWith = (prefer, rows) =>
  new RecordTree(
    { id: 'id', name: ['title'], match: 'caseless', parent: { field: 'parent_id', prefer } },
    rows.map(([id, title, parent_id = '']) => ({ id, title, parent_id })),
  );
const notebooks = (...rows) => treeWith('top', rows);
const idsIn = (tree) => {
  const nodes = [...tree];
  for (const node of nodes) nodes.push(...node.children);
  return nodes.map((node) => node.id);
};

describe('the notebook tree', () => {
  test('nests children under their parents, siblings by title', () => {
    const tree = treeOf(notebooks(['c', 'Week 10', 'a'], ['b', 'Week 9', 'a'], ['a', 'Work'], ['d', 'Home']));
    expect(tree).toEqual([
      { id: 'd', title: 'Home', children: [] },
      {
        id: 'a',
        title: 'Work',
        children: [
          { id: 'b', title: 'Week 9', children: [] },
          { id: 'c', title: 'Week 10', children: [] },
        ],
      },
    ]);
  });

  test('holds each notebook once, whatever strays and cycles there are', () => {
    fc.assert(
      fc.property(fc.array(fc.nat(40), { maxLength: 30 }), (parents) => {
        const all = notebooks(...parents.map((parent, id) => [`${id}`, 'Same', `${parent}`]));
        expect(idsIn(treeOf(all)).sort()).toEqual(parents.map((_, id) => `${id}`).sort());
      }),
      { seed: 1 },
    );
  });

  test('copes with 50,000 levels', () => {
    const rows = Array.from({ length: 50_000 }, (_, at) => [`${at}`, 'Level', `${at + 1}`]);
    expect(idsIn(treeOf(treeWith('top', rows)))).toHaveLength(50_000);
  });

  test('walks up and down a cycle once', () => {
    const all = notebooks(['a', 'A', 'b'], ['b', 'B', 'a'], ['c', 'C', 'b'], ['d', 'D']);
    expect(all.withAncestors('c').map(({ id }) => id)).toEqual(['c', 'b', 'a']);
    expect(all.withDescendants('a').map(({ id }) => id)).toEqual(['a', 'b', 'c']);
  });
});

describe('notebook paths', () => {
  const all = notebooks(
    ['w', 'Work'],
    ['wp', 'Projects', 'w'],
    ['wt', 'TCP/IP', 'w'],
    ['ww', 'Work', 'wp'],
    ['h', 'Home'],
    ['hp', 'Projects', 'h'],
    ['hc', 'Café', 'h'],
    ['l', 'home'],
  );

  test.each([
    ['wp', ['wp']],
    ['Work/Projects', ['wp']],
    [' /work / projects/ ', ['wp']],
    ['Work', ['w']],
    ['Projects/Work', ['ww']],
    ['Work/TCP/IP', ['wt']],
    ['Cafe\u0301', ['hc']],
    ['home', ['l']],
    ['HOME', ['h', 'l']],
    ['Projects', ['wp', 'hp']],
    ['/Projects', []],
    ['jects', []],
    ['IP', []],
    ['Work > Projects', ['wp']],
    [' ', []],
    ['/', []],
  ])('%j means %j', (reference, ids) => {
    expect(all.matching(reference).map(({ id }) => id)).toEqual(ids);
  });

  test('the top level wins only where the record prefers it', () => {
    const even = treeWith(undefined, [
      ['w', 'Work'],
      ['ww', 'Work', 'w'],
    ]);
    expect([even.named('Work').length, even.named('/Work').length]).toEqual([2, 1]);
  });
});
