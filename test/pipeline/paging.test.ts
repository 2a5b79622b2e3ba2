import { expect, it } from 'vitest';
import { byCursor, byOffset, byPage } from '../../templates/policies/paging.js';

const offset = byOffset({ items: 'rows', param: 'from', limit: 'take', size: 500, total: 'total' });

it("links offset pages by the app's own page size when the caller gave none", () => {
  const request = { query: { from: 3 } };
  expect(offset.page({ rows: [1, 2], total: 9 }, request, '/x')).toMatchObject({
    next: { path: '/x', offset: 5, limit: 2 },
    previous: { offset: 1, limit: 2 },
  });
  expect(offset.resume(request, '/x', 1)).toEqual({ next: { path: '/x', offset: 4, limit: 1 } });
});

it('follows a cursor past an empty page, and a cursor of zero', () => {
  const cursor = byCursor({ items: 'rows', param: 'after', next: 'next' });
  expect(cursor.next({ rows: [], next: 0 }, {})).toEqual({ query: { after: 0 } });
  expect(cursor.next({ rows: [1], next: null }, {})).toBeUndefined();
});

it('never takes a reply without its list or its marker for the last page', () => {
  const page = byPage({ items: 'rows', param: 'page', more: 'more' });
  expect(() => page.page({ more: false }, {}, '/x')).toThrow('lacks the list "rows"');
  expect(() => page.next({ rows: [] }, {})).toThrow('lacks "more"');
  expect(() => offset.next({ rows: [1] }, {})).toThrow('lacks "total"');
});
