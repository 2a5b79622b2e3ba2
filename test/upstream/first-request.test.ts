// In a file of its own, because the HTTP client loads once for each.
import { expect, it, vi } from 'vitest';
import { answer, mockApp, WRITE } from './mock.js';

vi.mock('undici', (original) => {
  const now = performance.now.bind(performance);
  vi.spyOn(performance, 'now').mockImplementation(() => now() + 3_600_000);
  return original();
});

it('gives the app its whole timeout, though the HTTP client took an hour to load', async () => {
  const app = await mockApp((response) => setTimeout(answer(200, { id: 1 }), 50, response));
  expect(vi.isMockFunction(performance.now)).toBe(false);
  expect(await app.upstream.send(WRITE, { body: {} })).toEqual({ id: 1 });
  expect(vi.isMockFunction(performance.now)).toBe(true);
});
