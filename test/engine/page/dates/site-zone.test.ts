import { expect, test } from 'vitest';
import { findDate } from '../../../../electron/engine/page/dates/parse-date.ts';
import { ANY_DATES } from '../../../../electron/engine/page/dates/shows-time.ts';
import { parsePage } from '../../../../electron/engine/page/parse.ts';
import { learnDates } from '../../../../electron/engine/page/posts/learn/dates.ts';

const NOON = Date.parse('2024-06-20T12:00:50Z');

/** The zone learned from pages that were served `gap` seconds apart. */
function zoneOf(htmls, { gap = 20, times = [] } = {}) {
  const samples = htmls.map((html, i) => ({
    page: parsePage(html, 'https://pots.example/'),
    servedAt: NOON + i * gap * 1000,
  }));
  const bodies = samples.flatMap(({ page }) => page.elements.filter(({ name }) => name === 'article'));
  return learnDates(
    samples,
    bodies,
    times.map((text) => findDate(text, ANY_DATES)),
  ).timeZone;
}

test.each([
  ['All times are GMT -5.', '-05:00'],
  ['All times are UTC + 1 hour [ DST ]', '+02:00'],
  ['All times are America/Chicago', 'America/Chicago'],
  ['Alle Zeiten sind <span title="Europe/Berlin">UTC+02:00</span>', 'Europe/Berlin'],
  ['Time zone: America/New York', 'America/New_York'],
  ['All times are Pacific Time', 'America/Los_Angeles'],
  ['All times are America/Atlantis', 'UTC'],
  ['Best times in Central Park', 'UTC'],
  ['<article>All times are GMT -5.</article>', 'UTC'],
])('the note "%s" gives %s', (note, zone) => {
  expect(zoneOf([`<div>${note}</div>`])).toBe(zone);
});

test('CST is read by the language of the site', () => {
  const times = ['Tue Jan 6 15:20:36 CST 2015'];
  expect(zoneOf(['<h1>陶艺邮件列表</h1>'], { times })).toBe('Asia/Shanghai');
  expect(zoneOf(['<h1>Pottery list</h1>'], { times })).toBe('UTC');
});

const printing = (label, ...clocks) => clocks.map((clock) => `<p>${label} <b>20 June 2024, ${clock}</b></p>`);

test('a clock gives its offset from the Date header, if it is called one or is seen to run', () => {
  expect(zoneOf(printing('Current time:', '17:30', '17:30'), { gap: 1 })).toBe('+05:30');
  expect(zoneOf(printing('', '07:00', '07:01', '07:01'))).toBe('-05:00');
  expect(zoneOf(printing('Current time:', '21:00', '20:01', '21:01'))).toBe('+09:00');
});

test("a sidebar's latest post, a mirror's clocks and a single page give no zone", () => {
  expect(zoneOf(printing('Latest:', '09:00', '09:00', '09:00'))).toBe('UTC');
  expect(zoneOf(printing('Current time:', '08:59', '09:01', '09:03'), { gap: 0 })).toBe('UTC');
  expect(zoneOf(printing('Current time:', '09:00', '09:16', '09:31'), { gap: 0 })).toBe('UTC');
  expect(zoneOf(printing('Current time:', '09:00'))).toBe('UTC');
});
