import { expect, test } from 'vitest';
import type { Target } from '../app.js';
import { costsOfChanges, meteredServer } from '../costs.js';

export function requestScenarios(target: Target): void {
  test('saving a URL costs the same among 40 pages of its site and among 80', async ({ app, annotate }) => {
    const costs = await costsOfChanges(target, app.url(), 40, (urls) =>
      app.saveMany(urls.length, (index) => ({ url: urls[index] })),
    );
    await annotate(JSON.stringify(costs));
    for (const [small, large] of Object.values(costs)) {
      expect(large.requests).toBe(small.requests);
      expect(large.bytes).toBeLessThan(small.bytes * 1.1);
    }
    expect(Object.keys(costs)).toHaveLength(2);
  });

  test('a page of a site or of a range of dates does not read the other bookmarks', async ({ app }) => {
    await app.saveMany(60, (index) => ({ date_added: `${1980 + Math.floor(index / 2)}-06-01T00:00:00Z` }));
    await app.save({ url: `http://${app.mark}.localhost/` });
    const call = await meteredServer(target);
    for (const [q, count] of [
      [`site:${app.mark}.localhost`, 1],
      [`${app.mark} after:1985-01-01 before:2005-01-01`, 40],
    ] as const) {
      const { result, cost } = await call('list_bookmarks', { q, limit: 2 });
      expect(result.count).toBe(count);
      expect(cost.requests).toBeLessThanOrEqual(4);
      expect(cost.bytes).toBeLessThan(4000);
    }
  });
}
