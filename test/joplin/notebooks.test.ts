import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Notebooks } from '../../overrides/joplin/lib/notebooks.js';

const notebooks = (...rows) =>
  new Notebooks(rows.map(([id, title, parent_id = '']) => ({ id, title, parent_id, deleted_time: 0 })));
const idsIn = (tree) => {
  const nodes = [...tree];
  for (const node of nodes) nodes.push(...node.children);
  return nodes.map((node) => node.id);
};

describe('the notebook tree', () => {
  test('nests children under their parents, siblings by title', () => {
    const tree = notebooks(['c', 'Week 10', 'a'], ['b', 'Week 9', 'a'], ['a', 'Work'], ['d', 'Home']).tree();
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
        expect(idsIn(all.tree()).sort()).toEqual(parents.map((_, id) => `${id}`).sort());
      }),
      { seed: 1 },
    );
  });

  test('copes with 50,000 levels', () => {
    const rows = Array.from({ length: 50_000 }, (_, at) => [`${at}`, 'Level', `${at + 1}`]);
    expect(
      idsIn(
        new Notebooks(
          rows.map(([id, title, parent_id]) => ({ id, title, parent_id, deleted_time: 0 })),
        ).tree(),
      ),
    ).toHaveLength(50_000);
  });

  test('tells the members of a cycle from what hangs below it', () => {
    const all = notebooks(['a', 'A', 'b'], ['b', 'B', 'a'], ['c', 'C', 'b'], ['d', 'D']);
    expect(['a', 'b', 'c', 'd'].filter((id) => all.isInCycle(id))).toEqual(['a', 'b']);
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
    ['/', []],
  ])('%j means %j', (reference, ids) => {
    expect(all.matching(reference).map(({ id }) => id)).toEqual(ids);
  });
});
