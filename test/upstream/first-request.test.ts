import { expect, it, onTestFinished, vi } from 'vitest';

it('gives the app its whole timeout, though the HTTP client took an hour to load', async () => {
  // The HTTP client loads once, so this needs modules that no other test has used.
  vi.resetModules();
  vi.doMock('undici', (original) => {
    const now = performance.now.bind(performance);
    vi.spyOn(performance, 'now').mockImplementation(() => now() + 3_600_000);
    return original();
  });
  onTestFinished(() => {
    vi.doUnmock('undici');
    vi.restoreAllMocks();
    vi.resetModules();
  });
  const { answer, mockApp, WRITE } = await import('./mock.js');
  const app = await mockApp((response) => setTimeout(answer(200, { id: 1 }), 50, response));
  expect(vi.isMockFunction(performance.now)).toBe(false);
  expect(await app.upstream.send(WRITE, { body: {} })).toEqual({ id: 1 });
  expect(vi.isMockFunction(performance.now)).toBe(true);
});
