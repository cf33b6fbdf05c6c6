import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { Hosts } from '../../../electron/engine/net/hosts.ts';
import { MAX_REMEMBERED_HOSTS } from '../../../electron/engine/net/limits.ts';
import { Pace, retryAfterMs } from '../../../electron/engine/net/pace.ts';
import { htmlPage, siteWithFetcher } from '../../support/fetcher.ts';

const { signal } = new AbortController();

describe('on a simulated clock', () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());

  /** When each of `count` requests that are queued now starts, if each is open for `openMs`. */
  async function starts(pace, count, openMs = 0) {
    const from = performance.now();
    const times = Array.from({ length: count }, async () => {
      const at = await pace.enter(signal);
      setTimeout(() => pace.leave(), openMs);
      return at - from;
    });
    await vi.runAllTimersAsync();
    return Promise.all(times);
  }
  const paceOf = (delayMs, concurrency = 4) => new Pace(() => ({ delayMs, concurrency }));
  function refuse(pace, status, wait = null) {
    vi.advanceTimersByTime(1);
    pace.refused(performance.now(), status, wait);
  }

  test('spaces requests out, however many connections there are', async () => {
    expect(await starts(paceOf(200), 4, 1000)).toEqual([0, 200, 400, 600]);
  });

  test('keeps to the number of connections', async () => {
    expect(await starts(paceOf(0, 2), 5, 100)).toEqual([0, 0, 100, 100, 200]);
  });

  test('sends nothing during a Retry-After, slows down, and recovers', async () => {
    const pace = paceOf(1000);
    refuse(pace, 503, 7000);
    expect(await starts(pace, 2)).toEqual([7000, 9000]);
    for (let i = 0; i < 80; i++) pace.answered(50);
    expect(pace.gapMs).toBe(1000);
  });

  test('rests twice as long after each 429 that names no time', async () => {
    const pace = paceOf(0);
    const rests = [];
    for (let i = 0; i < 3; i++) {
      refuse(pace, 429);
      rests.push(...(await starts(pace, 1)));
    }
    expect(rests).toEqual([500, 1000, 2000]);
  });

  test('counts requests that were refused together once', () => {
    const pace = paceOf(0);
    const startedAt = performance.now();
    for (let i = 0; i < 4; i++) pace.refused(startedAt, 429, null);
    expect(pace.gapMs).toBe(100);
  });

  test('knows a refusal that lasts from a short ban', () => {
    const pace = paceOf(0);
    for (let i = 0; i < 10; i++) refuse(pace, 429, 1000);
    expect(pace.keepsRefusing).toBe(false);
    vi.advanceTimersByTime(60_000);
    refuse(pace, 429, 1000);
    expect(pace.keepsRefusing).toBe(true);
    pace.answered(5);
    expect(pace.keepsRefusing).toBe(false);
  });

  test('lets a lone 503 pass, and slows down at a second in a row', () => {
    const pace = paceOf(0);
    refuse(pace, 503);
    pace.answered(5);
    refuse(pace, 503);
    expect(pace.gapMs).toBe(0);
    refuse(pace, 503);
    expect(pace.gapMs).toBe(100);
  });

  test('slows down while latency is far above the usual, but not for noise or a site that was always slow', () => {
    const gapAfter = (...phases) => {
      const pace = paceOf(0);
      for (const latency of phases) for (let i = 0; i < 15; i++) pace.answered(latency);
      return pace.gapMs;
    };
    expect(gapAfter(200, 4000)).toBeGreaterThan(3000);
    expect([gapAfter(200, 4000, 200), gapAfter(2, 600), gapAfter(4000, 4000)]).toEqual([0, 0, 0]);
  });
});

test('reads Retry-After as seconds, or as a date on the clock of the server', () => {
  const date = 'Tue, 03 Mar 2020 10:00:00 GMT';
  expect(retryAfterMs({ 'retry-after': ' 3 ' })).toBe(3000);
  expect(retryAfterMs({ 'retry-after': 'Tue, 03 Mar 2020 10:00:40 GMT', date })).toBe(40_000);
  expect(retryAfterMs({ 'retry-after': 'soon' })).toBeNull();
});

test('a Retry-After holds back every request to the host', async () => {
  const times = [];
  const site = await siteWithFetcher(
    () => (times.push(performance.now()) === 1 ? { status: 429, headers: { 'retry-after': '1' } } : htmlPage('Hi')),
    { concurrency: 1 },
  );
  await Promise.all([site.get('/a'), site.get('/b')]);
  expect(times).toHaveLength(3);
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(1000);
});

test('a wait of hours stops the work', async () => {
  const site = await siteWithFetcher(() => ({ status: 503, headers: { 'retry-after': '7200' } }));
  await expect(site.get('/')).rejects.toMatchObject({
    stopCause: 'site-down',
    message: expect.stringContaining('120 minutes'),
  });
});

test('the least recently used hosts are forgotten, but none that is busy', async () => {
  const hosts = new Hosts({});
  const hostOf = (name) => hosts.of(new URL(`http://${name}.test`));
  const [busy, used, idle] = ['busy', 'used', 'idle'].map(hostOf);
  await busy.pace.enter(new AbortController().signal);
  hostOf('used');
  for (let more = 0; more < MAX_REMEMBERED_HOSTS - 2; more++) hostOf(`h${more}`);
  expect([hostOf('busy') === busy, hostOf('used') === used, hostOf('idle') === idle]).toEqual([true, true, false]);
});
