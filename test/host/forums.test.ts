import { expect, test } from 'vitest';
import { CrawlMeter } from '../../electron/host/forums/crawl-meter.ts';
import { isUpdateDue } from '../../electron/host/forums/schedule.ts';

const HOUR = 3600_000;
const daily = { settings: { updateEveryHours: 24 }, finishedAt: new Date(0).toISOString(), stop: null };

test.each([
  ['a day after the last', daily, 0, 24 * HOUR, true],
  ['too early', daily, 0, 23 * HOUR, false],
  ['with no schedule', { ...daily, settings: {} }, 0, 99 * HOUR, false],
  ['before the first crawl has ended', { ...daily, finishedAt: null }, 0, 99 * HOUR, false],
  ['soon after a pause or a failure', daily, 30 * HOUR, 31 * HOUR, false],
  ['a day after the site was down', { ...daily, stop: { cause: 'site-down' } }, 30 * HOUR, 54 * HOUR, true],
  ['behind a challenge', { ...daily, stop: { cause: 'challenge' } }, 0, 99 * HOUR, false],
])('whether an update is due: %s', (_when, forum, endedAt, now, isDue) => {
  expect(isUpdateDue(forum, endedAt, now)).toBe(isDue);
});

test('a crawl of days is charted from its start to now, in a few hundred samples', () => {
  const meter = new CrawlMeter();
  for (let second = 0; second <= 300_000; second++) meter.sample({ posts: second * 10, pages: second }, second * 1000);
  const times = meter.samples.map(({ at }) => at);
  expect([times[0], times.at(-1)]).toEqual([0, 300_000_000]);
  expect(times.length).toBeLessThanOrEqual(400);
  expect(Math.max(...times.slice(1).map((time, index) => time - times[index]))).toBeLessThan(300_000_000 / 100);
});

test('the rate leaves out stored pages, and the time of a pause', () => {
  const meter = new CrawlMeter();
  for (const at of [0, 500, 1000]) meter.record({ at, wasCached: false });
  meter.record({ at: 1001, wasCached: true });
  expect(meter.pagesPerSecond()).toBe(2);
  meter.resetRate();
  for (const at of [60_000, 61_000]) meter.record({ at, wasCached: false });
  expect(meter.pagesPerSecond()).toBe(1);
});
