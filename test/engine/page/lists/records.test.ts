import { describe, expect, test } from 'vitest';
import { showsTime } from '../../../../electron/engine/page/dates/shows-time.ts';
import { linkGroups } from '../../../../electron/engine/page/lists/link-groups.ts';
import { findRecordLists } from '../../../../electron/engine/page/lists/records.ts';
import { boardHtml, MENU, ORIGIN, pageOf, post, repeat, row, sentence, threadHtml } from '../../../support/layouts.ts';

const best = (html) => findRecordLists(pageOf(html))[0].records;
const ids = (html) => best(html).map(([head]) => head.attribs.id);

describe('the best list of records', () => {
  test('is two posts, not a menu of thirty links', () => {
    expect(ids(threadHtml(2))).toEqual(['m101', 'm102']);
  });

  test('leaves out a table heading', () => {
    expect(best(boardHtml(7)).map((record) => record.map(({ name }) => name))).toEqual(Array(7).fill(['tr']));
  });

  test('is the posts, not a side bar of recent threads', () => {
    expect(ids(`${threadHtml(2)}<aside><table>${repeat(8, row)}</table></aside>`)).toEqual(['m101', 'm102']);
  });

  test('is found in a wrapper that is named after the side bar', () => {
    const html = `<div class="with-sidebar">${repeat(2, post)}</div><aside><table>${repeat(8, row)}</table></aside>`;
    expect(ids(html)).toEqual(['m101', 'm102']);
  });

  test('steps over adverts', () => {
    const advert = '<div><center><a href="https://ads.example/"><img src="a.png">Buy seeds</a></center></div>';
    expect(ids(repeat(4, (n) => post(n) + (n === 2 ? advert : '')))).toEqual(['m101', 'm102', 'm103', 'm104']);
  });

  test('joins the rows of several containers, even one with a single row', () => {
    const category = (rows) => `<section><h2>Category</h2><table>${repeat(rows, row)}</table></section>`;
    expect(best(category(4) + category(1) + category(3))).toHaveLength(8);
  });

  test.each([
    ['tr', (n) => `<tr><th><a href="/u/${n}">ana</a> 2021-05-1${n}</th></tr><tr><td><p>${sentence(n)}</p></td></tr>`],
    ['div', (n) => `<div><p><a href="/u/${n}">ana</a> 2021-05-1${n}</p></div><div><p>${sentence(n)}</p></div>`],
  ])('makes one record of a head and a body that are sibling %s elements', (tag, markup) => {
    const html = tag === 'tr' ? `<table>${repeat(5, markup)}</table>` : repeat(5, markup);
    expect(best(html).map((record) => record.length)).toEqual([2, 2, 2, 2, 2]);
  });

  test('holds nested replies in reading order', () => {
    const html = `<section>${post(1, `<section>${post(2)}</section>`)}${post(3)}${post(4)}</section>`;
    expect(ids(html)).toEqual(['m101', 'm102', 'm103', 'm104']);
  });

  test('is absent where nothing repeats', () => {
    expect(findRecordLists(pageOf('<h1>Closed</h1><p>Back soon.</p>'))).toEqual([]);
  });
});

describe('link groups', () => {
  test('put the titles first, apart from authors and last posts', () => {
    const [titles, ...others] = linkGroups(pageOf(boardHtml(3)));
    expect(titles.links.map((link) => link.url)).toEqual([899, 898, 897].map((id) => `${ORIGIN}/read/${id}`));
    expect(titles).toMatchObject({ coverage: 1, distinctShare: 1 });
    expect(others.filter((group) => group.list === titles.list)).toHaveLength(3);
  });

  test('keep an unread, bold title in its column', () => {
    const bold = row(4).replace(/<a.*?<\/a>/, '<b>$&</b>');
    const [titles] = linkGroups(pageOf(`${MENU}<table>${repeat(3, row)}${bold}</table>`));
    expect(titles.links.map((link) => link.recordIndex)).toEqual([0, 1, 2, 3]);
  });
});

test.each([
  ['3. März 2020', true],
  ['Mar 3, 2020', true],
  ['2020年3月1日', true],
  ['vor 2 Tagen', true],
  ['5 минут назад', true],
  ['14:05', true],
  ['gestern', true],
  ['3 Mar', true],
  ['We met on 3 March 2020, and have not seen each other since that day', false],
  ['1,204', false],
  ['192.168.10.1', false],
])('"%s" looks like a time: %s', (text, expected) => {
  expect(showsTime(text)).toBe(expected);
});
