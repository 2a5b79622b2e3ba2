import dns from 'node:dns/promises';
import { syncBuiltinESMExports } from 'node:module';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { resolveHost } from '../../templates/policies/url-safety.js';

/** Stands in for the system's resolver, so that no name is really looked up. Resolves once it is asked. */
function resolverThat(answers) {
  return new Promise((asked) => {
    vi.spyOn(dns, 'lookup').mockImplementation((host) => {
      asked(host);
      return answers();
    });
    syncBuiltinESMExports();
  });
}

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

describe("the URL guard's resolver", () => {
  it('gives every address of a name', async () => {
    void resolverThat(async () => [{ address: '192.0.2.1' }, { address: '::1' }]);
    expect(await resolveHost('pages.invalid')).toEqual(['192.0.2.1', '::1']);
  });

  it('gives none for a name that does not resolve', async () => {
    void resolverThat(() => Promise.reject(new Error('ENOTFOUND')));
    expect(await resolveHost('pages.invalid')).toEqual([]);
  });

  it('waits two seconds for an answer, and then gives none', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const asked = resolverThat(() => new Promise(() => undefined));
    const settled = vi.fn();
    void resolveHost('slow.invalid').then(settled);
    expect(await asked).toBe('slow.invalid');

    await vi.advanceTimersByTimeAsync(1999);
    expect(settled).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(1);
    expect(settled).toHaveBeenCalledWith([]);
  });
});
