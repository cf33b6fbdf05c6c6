import { expect, test } from 'vitest';
import { agreementOf } from '../../../../electron/engine/page/posts/agreement.ts';

const NOW = Date.UTC(2025, 0, 1);
const by = (author, postedAt = '2024-03-01T10:00:00Z') => ({ author, postedAt, timeIsRelative: false, servedAt: NOW });
const thread = (read, row) => ({
  url: 'http://example.org/',
  title: 'A title',
  ...read,
  listed: { title: 'A title', board: null, names: [], numbers: [], time: null, ...row },
});
const several = (make) => ['Annabel', 'Bo', '山田', 'Dmitri', 'Esther'].map(make);

test.each([
  ['Tomatoes that split', 'Tomatoes that sp…', 1],
  ['Tomatoes that split in the last week of August', 'Tomatoes...', 1],
  ['Tomatoes', 'Sticky: TOMATOES', 1],
  ['[Question] Tomatoes', 'Tomatoes', 1],
  ['Tomatoes (solved)', 'Tomatoes', 1],
  ['Tomatoes - Vegetables - Allotment Talk', 'Tomatoes', 0],
  ['Allotment Talk', 'Tomatoes', 0],
  [null, 'Tomatoes', 0],
])('the title %s against the row %s', (title, listed, agreed) => {
  expect(agreementOf([thread({ title }, { title: listed })]).title).toMatchObject({ agreed, compared: 1 });
});

test("words that every title has beyond its row's are the site's", () => {
  const threads = several((name) => thread({ title: `View topic: ${name}` }, { title: name }));
  expect(agreementOf(threads).title).toMatchObject({ agreed: 0, compared: 5 });
});

test('rows that name only the last poster say nothing of the starter', () => {
  const threads = several((name, at) =>
    thread({ first: by(at === 0 ? name : 'Zed'), last: [by(name)] }, { names: ['Replies', `by ${name} »`] }),
  );
  const { starter, lastPoster } = agreementOf(threads);
  expect([starter, lastPoster]).toEqual([undefined, { agreed: 5, compared: 5 }]);
});

test('authors that are never in a row are wrong only if the rows name those whom the pages name', () => {
  const threads = several((name) => thread({ first: by('Member'), last: [by('Member')] }, { names: ['Views', name] }));
  expect(agreementOf(threads, new Set(['Views'])).starter).toBeUndefined();
  expect(agreementOf(threads, new Set(several((name) => name))).starter).toMatchObject({ agreed: 0, compared: 5 });
});

test('a count is compared where some number is the replies or the posts, and views are not', () => {
  const counted = (numbersOf) =>
    agreementOf(several((_, at) => thread({ postCount: at + 3 }, { numbers: numbersOf(at) })));
  expect(counted((at) => [at === 4 ? 9 : at + 2, 500]).posts).toMatchObject({ agreed: 4, compared: 5 });
  expect(counted((at) => [500 + at]).posts).toBeUndefined();
});

test.each([
  ['the last post', { time: Date.UTC(2024, 2, 1, 10) }, 1],
  ['the day of the first', { time: Date.UTC(2020, 4, 4) }, 1],
  ['"6 months ago"', { time: Date.UTC(2024, 6, 1), timeCountedFrom: NOW }, 1],
  ['another day', { time: Date.UTC(2024, 6, 1) }, 0],
])("a row's time that gives %s", (_, row, agreed) => {
  const read = { first: by('Ann', '2020-05-04T22:00:00Z'), last: [by('Bo')] };
  expect(agreementOf([thread(read, row)]).time).toMatchObject({ agreed, compared: 1 });
});
