import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findDate } from '../../../../electron/engine/page/dates/parse-date.ts';

/** A Wednesday. */
const servedAt = Date.parse('2024-06-12T12:00:00Z');
const find = (text, dates = {}) => findDate(text, { dates: { order: null, timeZone: 'UTC', ...dates }, servedAt });
const seeded = { seed: 7, numRuns: 300 };

describe('findDate', () => {
  test.each([
    ['2021-03-04T05:06:07.123+02:00', '2021-03-04T03:06:07Z'],
    ['2021-03-04T05:06:07-0500', '2021-03-04T10:06:07Z'],
    ['by Ann » Thu Mar 04, 2021 5:06 pm', '2021-03-04T17:06:00Z'],
    ['March 4th, 2021 at 12:06 AM', '2021-03-04T00:06:00Z'],
    ['Thu, 04 Mar 2021 05:06:07 EST', '2021-03-04T10:06:07Z'],
    ["Mar 4 '21 at 5:06", '2021-03-04T05:06:00Z'],
    ['04-Mar-21, 05:06', '2021-03-04T05:06:00Z'],
    ['4 במרץ,\u200f 2021, 05:06', '2021-03-04T05:06:00Z'],
    ['5:06 PM - 4 Mar 2021', '2021-03-04T17:06:00Z'],
    ['Reply #5 on: March 04, 2021, 05:06:07 PM', '2021-03-04T17:06:07Z'],
    ['4. März 2021 um 05:06 Uhr', '2021-03-04T05:06:00Z'],
    ['04.03.21, 05:06', '2021-03-04T05:06:00Z'],
    ['24/03/2021, 19h46', '2021-03-24T19:46:00Z'],
    ['03-24-2021, 07:46 PM', '2021-03-24T19:46:00Z'],
    ['1er août 2021 à 05:06', '2021-08-01T05:06:00Z'],
    ['4 de marzo de 2021 a las 5:06', '2021-03-04T05:06:00Z'],
    ['4 марта 2021 г., в 05:06', '2021-03-04T05:06:00Z'],
    ['2021. március 4. 05:06', '2021-03-04T05:06:00Z'],
    ['发表于 2021-3-4 05:06:07', '2021-03-04T05:06:07Z'],
    ['2021年3月4日 下午5:06', '2021-03-04T17:06:00Z'],
    ['2021년 3월 4일 오후 5:06', '2021-03-04T17:06:00Z'],
    ['٤ مارس ٢٠٢١', '2021-03-04T00:00:00Z'],
    ['March 4, 2021, 2 p.m.', '2021-03-04T14:00:00Z'],
    ['March 4, 2021, noon', '2021-03-04T12:00:00Z'],
    ['Thu May 7 07:04:03 CDT 2015', '2015-05-07T12:04:03Z'],
    ['Tue Jan  6 15:20:36 CST 2015', '2015-01-06T21:20:36Z'],
    ['Thu May 7 07:04:03 2015', '2015-05-07T07:04:03Z'],
    ['Thu May 7 07:04:03 -03 2015', '2015-05-07T10:04:03Z'],
    ['Thu May 7 07:04:03 +0200 2015', '2015-05-07T05:04:03Z'],
    ['05:06, 4 March 2021 (CET)', '2021-03-04T04:06:00Z'],
    ['5:06 PM EST, 4 March 2021', '2021-03-04T22:06:00Z'],
    ['6 août 2015 à 20 h 50 min', '2015-08-06T20:50:00Z'],
    ['Mar-04-21, 05:06 PM', '2021-03-04T17:06:00Z'],
    ['2021-Mar-04 05:06', '2021-03-04T05:06:00Z'],
    ['4.3.2021 klo 5.06.07', '2021-03-04T05:06:07Z'],
    ["4 d'abril de 2021", '2021-04-04T00:00:00Z'],
    ['周四 3月 04, 2021 5:06 pm', '2021-03-04T17:06:00Z'],
    ['T.Năm Tháng 3 04, 2021 5:06 chiều', '2021-03-04T17:06:00Z'],
    ['03-24 05:06', '2024-03-24T05:06:00Z'],
    ['4 Μαρ 2021, 5:06 μ.μ.', '2021-03-04T17:06:00Z'],
    ['4 أبريل 2021، 5:06 م', '2021-04-04T17:06:00Z'],
    ['4 มี.ค. 2564, 05:06 น.', '2021-03-04T05:06:00Z'],
    ['4 เม.ย. 64 เวลา 05:06', '2021-04-04T05:06:00Z'],
    ['มีนาคม 04, 2564, 05:06:07 PM', '2021-03-04T17:06:07Z'],
    ['29/02/2563 05:06', '2020-02-29T05:06:00Z'],
    ['۱۳۹۹/۱۲/۳۰، ۰۵:۰۶ ب.ظ', '2021-03-20T17:06:00Z'],
    ['پنج‌شنبه اسفند ۱۴, ۱۳۹۹ ۵:۰۶ am', '2021-03-04T05:06:00Z'],
    ['14 فروردين 1400', '2021-04-03T00:00:00Z'],
    ['۱۴ اسفند', '2024-03-04T00:00:00Z'],
    ['March 30', '2024-03-30T00:00:00Z'],
    ['Dec 30 at 9pm', '2023-12-30T21:00:00Z'],
  ])('reads %s', (text, iso) => {
    expect(find(text)).toMatchObject({ iso, isRelative: false });
  });

  test.each([
    ['2 hours ago', '2024-06-12T10:00:00Z'],
    ['about an hour ago', '2024-06-12T11:00:00Z'],
    ['1 week, 2 days ago', '2024-06-03T12:00:00Z'],
    ['5m ago', '2024-06-12T11:55:00Z'],
    ['vor einer Stunde', '2024-06-12T11:00:00Z'],
    ['vor 1 Woche, 2 Tagen', '2024-06-03T12:00:00Z'],
    ['il y a 3 jours', '2024-06-09T12:00:00Z'],
    ['3 дня назад', '2024-06-09T12:00:00Z'],
    ['发表于 3\u00a0天前', '2024-06-09T12:00:00Z'],
    ['半小时前', '2024-06-12T11:30:00Z'],
    ['۳ ساعت پیش', '2024-06-12T09:00:00Z'],
    ['just now', '2024-06-12T12:00:00Z'],
    ['Yesterday, 10:15 PM', '2024-06-11T22:15:00Z'],
    ['Heute 08:15:30', '2024-06-12T08:15:30Z'],
    ['前天 08:15', '2024-06-10T08:15:00Z'],
    ['Monday at 3:15 PM', '2024-06-10T15:15:00Z'],
  ])('counts %s back from when the page was served', (text, iso) => {
    expect(find(text)).toMatchObject({ iso, isRelative: true });
  });

  test.each([
    'Posts: 1,204',
    'version 2.1.14',
    '10.11.12.13',
    '2 out of 5',
    '31 February',
    '1400/12/30',
    'it took 3 days',
    'What did you listen to today in the car?',
    'Monday',
  ])('finds no date in %s', (text) => {
    expect(find(text)).toBeNull();
  });

  test('gives no value rather than a guess', () => {
    expect(find('03/04/2020')).toMatchObject({ iso: null, orders: ['dmy', 'mdy'] });
    expect(find('Joined: Mar 2020')).toMatchObject({ iso: null, text: 'Mar 2020' });
  });

  test("follows the site's order, and rules out a reading in the future", () => {
    expect(find('03/04/2020', { order: 'dmy' }).iso).toBe('2020-04-03T00:00:00Z');
    expect(find('03/04/2020', { order: 'mdy' }).iso).toBe('2020-03-04T00:00:00Z');
    expect(find('20/04/03', { order: 'ymd' }).iso).toBe('2020-04-03T00:00:00Z');
    expect(find('03/11/2024').iso).toBe('2024-03-11T00:00:00Z');
  });

  test("reads a time in the site's zone unless it names its own", () => {
    expect(find('2021-01-04 12:00', { timeZone: 'Europe/Berlin' }).iso).toBe('2021-01-04T11:00:00Z');
    expect(find('2021-07-04 12:00', { timeZone: 'Europe/Berlin' }).iso).toBe('2021-07-04T10:00:00Z');
    expect(find('2021-07-04 12:00', { timeZone: '+05:30' }).iso).toBe('2021-07-04T06:30:00Z');
    expect(find('2021-07-04 12:00 UTC', { timeZone: '+05:30' }).iso).toBe('2021-07-04T12:00:00Z');
    expect(find('2021-01-04 12:00 CST', { timeZone: 'Asia/Shanghai' }).iso).toBe('2021-01-04T04:00:00Z');
    expect(find('Today 00:30', { timeZone: 'Pacific/Auckland' }).iso).toBe('2024-06-12T12:30:00Z');
  });

  const languages = fc.constantFrom(...'en-US en-GB de fr es pt it nl ru pl sv tr zh ja ko th fa'.split(' '));

  test('reads back any time that Intl writes in words', async () => {
    const minutes = fc.integer({ min: Date.UTC(1995, 0) / 60_000, max: servedAt / 60_000 });
    const property = fc.property(languages, minutes, (language, minute) => {
      const time = minute * 60_000;
      const text = new Date(time).toLocaleString(language, { dateStyle: 'long', timeStyle: 'short', timeZone: 'UTC' });
      expect(Date.parse(find(text)?.iso), text).toBe(time);
    });
    await fc.assert(property, seeded);
  });

  test('reads back any span that Intl writes', async () => {
    const units = fc.constantFrom(['minute', 60_000], ['hour', 3_600_000], ['day', 86_400_000]);
    const property = fc.property(
      languages,
      units,
      fc.integer({ min: 1, max: 59 }),
      (language, [unit, length], count) => {
        const text = new Intl.RelativeTimeFormat(language).format(-count, unit);
        expect(Date.parse(find(text)?.iso), text).toBe(servedAt - count * length);
      },
    );
    await fc.assert(property, seeded);
  });

  test('points at the text that it read, whatever surrounds it', async () => {
    const property = fc.property(fc.string({ unit: 'grapheme' }), (noise) => {
      const text = `${noise} | 2021-03-04 05:06`;
      const found = find(text);
      expect(text.slice(found.index, found.index + found.text.length)).toBe(found.text);
    });
    await fc.assert(property, seeded);
  });
});
