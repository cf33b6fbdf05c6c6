import { expect, test } from 'vitest';
import { reextract } from '../../../../electron/engine/api/reextract.ts';
import { findPostOrder } from '../../../../electron/engine/forum/learn/post-order.ts';
import { parsePage } from '../../../../electron/engine/page/parse.ts';
import { recipeCrawler } from '../../../support/crawler.ts';
import { recipeOf } from '../../../support/recipes.ts';
import { serve } from '../../../support/serve.ts';

const POSTS_A_PAGE = 3;
const RULES = { thread: '^/t/(?<id>\\d+)$', threadFlip: '^/t/(?<id>\\d+)/(?<page>\\d+)$' };
const template = { layouts: [{ body: 'p', time: [{ selector: 'i', side: 'before' }] }], title: ['h1'] };
const upTo = (count) => Array.from({ length: count }, (_, at) => at + 1);
const show = (days) =>
  days.map((day) => `<div><i>2024-03-${String(day).padStart(2, '0')} 10:00</i><p>Post ${day}</p></div>`).join('');

test.each([
  ['newest-first', [8, 7, 6, 5, 4, 3, 2, 1]],
  ['newest-first', [1, 8, 7, 6, 5, 4, 3, 2]],
  ['oldest-first', [1, 8, 6, 7, 5, 2, 4, 3]],
  ['oldest-first', [3, 2, 1]],
])('learns the order %s from the days %j', (order, days) => {
  const sample = { page: parsePage(show(days), 'http://example.org/t/1'), servedAt: Date.now() };
  expect(findPostOrder(recipeOf(RULES, { template }), [sample])).toBe(order);
});

test.each([
  ['at the end', false],
  ['on top of every page', true],
])('a thread shown newest first, with its opening post %s, is stored oldest first', async (_, isOnTop) => {
  let count = 7;
  const { origin } = await serve((path) => {
    if (path === '/') return `<table><tr><td><a href="/t/1">Pears</a><td>${count - 1}</table>`;
    const page = Number(path.split('/')[3] ?? 1);
    const days = upTo(count).slice(Number(isOnTop)).reverse();
    const shown = days.slice((page - 1) * POSTS_A_PAGE, page * POSTS_A_PAGE);
    const next = days.length > page * POSTS_A_PAGE ? `<a href="/t/1/${page + 1}">Next</a>` : '';
    return path.startsWith('/t/') ? `<h1>Pears</h1>${show([...(isOnTop ? [1] : []), ...shown])}${next}` : null;
  });
  const crawler = recipeCrawler(recipeOf(RULES, { entryUrl: `${origin}/`, template, postOrder: 'newest-first' }));
  const expectWhole = () =>
    expect(crawler.rows().map(({ text, position }) => [text, position])).toEqual(
      upTo(count).map((day) => [`Post ${day}`, day]),
    );
  await crawler.crawl();
  expectWhole();
  for (const added of [1, 7, 3]) {
    count += added;
    await crawler.update();
    expectWhole();
  }
  await reextract(crawler.project, crawler.id);
  expectWhole();
});
