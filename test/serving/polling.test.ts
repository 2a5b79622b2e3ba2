import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { ToolError } from '../../templates/runtime/errors.js';
import { ChangeFeed } from '../../templates/runtime/mcp/feed.js';
import { healthCheck } from '../../templates/runtime/serve/health.js';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const seconds = (count) => vi.advanceTimersByTimeAsync(count * 1000);

describe('the change feed', () => {
  function feedOn(pollFeed, eventsPollSeconds = 5) {
    const engine = { settings: { eventsPollSeconds }, pollFeed: vi.fn(pollFeed), log: vi.fn() };
    return { ...engine, feed: ChangeFeed.of(engine) };
  }
  const counting = async (cursor) => ({ cursor: `${cursor ?? ''}+`, uris: cursor ? ['a', 'b', 'a'] : [] });

  it('does not exist when polling is off', () => {
    expect(feedOn(counting, 0).feed).toBeUndefined();
  });

  it('polls once for all listeners, and tells each of a change once', async () => {
    const { feed, pollFeed } = feedOn(counting);
    const listeners = [vi.fn(), vi.fn()];
    for (const listener of listeners) feed.add(listener);
    await seconds(5);
    expect(pollFeed.mock.calls.map(([cursor]) => cursor)).toEqual([undefined, '+']);
    for (const listener of listeners) expect(listener.mock.calls).toEqual([['a'], ['b']]);
  });

  it('polls only while someone listens, and starts afresh for the next listener', async () => {
    const { feed, pollFeed } = feedOn(counting);
    const listener = vi.fn();
    await seconds(60);
    feed.add(listener);
    await seconds(1);
    feed.remove(listener);
    await seconds(60);
    feed.add(listener);
    expect(pollFeed.mock.calls.map(([cursor]) => cursor)).toEqual([undefined, undefined]);
  });

  it('cancels the poll in flight when the last listener leaves', async () => {
    const { feed, pollFeed, log } = feedOn(
      (_cursor, signal) => new Promise((_resolve, reject) => signal.addEventListener('abort', reject)),
    );
    const listener = vi.fn();
    feed.add(listener);
    feed.remove(listener);
    await seconds(600);
    expect(pollFeed).toHaveBeenCalledOnce();
    expect(pollFeed.mock.calls[0][1].aborted).toBe(true);
    expect(log).not.toHaveBeenCalled();
  });

  it('backs off to 60 s, keeps its place, and logs only failing and recovering', async () => {
    const start = Date.now();
    const polls = [];
    const { feed, log } = feedOn(async (cursor) => {
      const at = (Date.now() - start) / 1000;
      polls.push([at, cursor]);
      if (at > 0 && at < 190) throw new ToolError('upstream-unavailable', 'The app is away.');
      return counting(cursor);
    });
    feed.add(vi.fn());
    await seconds(200);
    expect(polls).toEqual([[0, undefined], ...[5, 15, 35, 75, 135, 195].map((at) => [at, '+']), [200, '++']]);
    expect(log.mock.calls.flat()).toEqual([
      'Change notifications are paused: The app is away.',
      'Change notifications work again.',
    ]);
  });
});

describe('the health check', () => {
  function checkOn(probe) {
    const engine = { info: { api: { title: 'App' } }, probe: vi.fn(probe), log: vi.fn() };
    return { ...engine, check: healthCheck(engine) };
  }

  it('shares a slow probe, then keeps its result for 15 s', async () => {
    const { check, probe } = checkOn(() => new Promise((resolve) => setTimeout(resolve, 20_000, {})));
    void check();
    await seconds(19);
    void check();
    await seconds(15);
    expect((await check()).state).toBe('ok');
    expect(probe).toHaveBeenCalledOnce();
    await seconds(1);
    void check();
    expect(probe).toHaveBeenCalledTimes(2);
  });

  it('logs changes of state, and not repeats', async () => {
    const away = new ToolError('timeout', 'No answer.');
    const failures = [
      undefined,
      undefined,
      away,
      away,
      new ToolError('unauthorized', 'Bad token.', { status: 401 }),
      new ToolError('upstream-unavailable', 'Bad gateway.', { status: 502 }),
    ];
    const { check, log } = checkOn(async () => {
      const failure = failures.shift();
      if (failure) throw failure;
      return { tokenChecked: true };
    });
    while (failures.length > 0) {
      await check();
      await seconds(15);
    }
    expect(log.mock.calls.flat()).toEqual([
      'Health is ok: App answers and accepts the credential.',
      'Health is unreachable: No answer.',
      'Health is unauthorized: Bad token.',
      'Health is error: Bad gateway.',
    ]);
  });
});
