import { afterEach, describe, expect, it, vi } from 'vitest';
import { RateLimit } from '../../templates/runtime/call/rate-limit.js';
import { ALL, Locks } from '../../templates/runtime/locks/locks.js';
import { ReadCache } from '../../templates/runtime/reads/cache.js';

afterEach(() => vi.useRealTimers());

describe('locks', () => {
  function claims() {
    const locks = new Locks();
    const held = new Map();
    const claim = (name, keys, signal) =>
      locks.acquire(new Set(keys), signal).then((release) => held.set(name, release));
    const holders = async (released) => {
      held.get(released)?.();
      held.delete(released);
      await new Promise(setImmediate);
      return [...held.keys()];
    };
    return { claim, holders };
  }

  it('let other records through, and make a claim on everything wait its turn and no longer', async () => {
    const { claim, holders } = claims();
    for (const [name, key] of Object.entries({ a: 'x', b: 'y', all: ALL, c: 'z' })) void claim(name, [key]);
    expect(await holders()).toEqual(['a', 'b']);
    expect(await holders('a')).toEqual(['b']);
    expect(await holders('b')).toEqual(['all']);
    expect(await holders('all')).toEqual(['c']);
  });

  it('forget a waiter that was cancelled', async () => {
    const { claim, holders } = claims();
    const cancel = new AbortController();
    void claim('a', ['x']);
    const waiting = claim('b', ['x', 'y'], cancel.signal);
    void claim('c', ['y']);
    expect(await holders()).toEqual(['a']);
    cancel.abort();
    await expect(waiting).rejects.toThrow('aborted');
    expect(await holders()).toEqual(['a', 'c']);
  });
});

describe('the read cache', () => {
  const value = (reply) => async () => reply;

  it('serves a copy until it expires', async () => {
    vi.useFakeTimers();
    const cache = new ReadCache(1000);
    (await cache.through('k', value(['old']))).push('changed by a handler');
    expect(await cache.through('k', value(['new']))).toEqual(['old']);
    vi.advanceTimersByTime(1001);
    expect(await cache.through('k', value(['new']))).toEqual(['new']);
  });

  it('does not keep a reply that raced a write', async () => {
    const cache = new ReadCache(60_000);
    const racing = cache.through('k', value('old'));
    cache.clear();
    await racing;
    expect(await cache.through('k', value('new'))).toBe('new');
  });

  it.each([
    ['entries', 201, 1],
    ['characters', 9, 1_000_000],
  ])('drops the oldest past its limit of %s', async (_, count, size) => {
    const cache = new ReadCache(60_000);
    for (let key = 0; key < count; key++) await cache.through(String(key), value('x'.repeat(size)));
    expect(await cache.through(String(count - 1), value('new'))).not.toBe('new');
    expect(await cache.through('0', value('new'))).toBe('new');
  });
});

it('the rate limit slides, and says how long to wait', () => {
  const limit = new RateLimit(2, 'APP_PER_MINUTE');
  limit.admit(0);
  limit.admit(50_000);
  expect(() => limit.admit(55_000)).toThrow('Try again in 5 s');
  limit.admit(60_000);
  expect(() => limit.admit(61_000)).toThrow('Try again in 49 s');
});
