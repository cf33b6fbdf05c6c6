import { expect, test } from 'vitest';
import { keepLearningPages } from '../../../../electron/engine/forum/ingest/learning-pages.ts';
import { estimateCrawl } from '../../../../electron/engine/forum/report/estimate.ts';
import { recipeCrawler } from '../../../support/crawler.ts';
import { PLAIN_RULES, plainTemplate, postMarkup, sentence } from '../../../support/plain-forum.ts';
import { recipeOf } from '../../../support/recipes.ts';
import { serve } from '../../../support/serve.ts';

const SIZES = [0, 65, 25, 35];
const ROWS = 10;
const link = (path, text) => `<a href="${path}">${text}</a>`;

/** Three boards with 125 threads of one page each, on 14 pages of lists. Only the `sampled` pages are stored. */
async function planned({ cells = () => [], totals = '', showsLast = true, sampled = ['/board/1', '/board/2'] }) {
  const { origin } = await serve((path) => {
    const [, kind, id, from = 0] = path.split('/').map((part) => Number(part) || part);
    const boardRow = (id) =>
      `<tr><td>${link(`/board/${id}`, `Board of kind ${'ABCD'[id]}`)}</td>${cells(SIZES[id]).map((cell) => `<td>${cell}</td>`)}</tr>`;
    if (path === '/') return `<table>${[1, 2, 3].map(boardRow).join('')}</table><p>${totals}</p>`;
    if (kind === 'thread')
      return `<h1>Thread</h1>${postMarkup({ id, author: 'Annabel', time: '2024-03-14 10:00', text: sentence(id) })}`;
    if (kind !== 'board') return null;
    const rows = Array.from({ length: Math.min(ROWS, SIZES[id] - from) }, (_, at) => 100 * id + from + at).map(
      (thread) => `<tr><td>${link(`/thread/${thread}`, `About the plot of number ${thread}`)}</td></tr>`,
    );
    const starts = [from + ROWS, ...(showsLast ? [SIZES[id] - 5] : [])].filter((start) => start < SIZES[id]);
    return `<table>${rows.join('')}</table><p>${starts.map((start) => link(`/board/${id}/${start}`, start / ROWS + 1))}</p>`;
  });
  const rules = { ...PLAIN_RULES, indexFlip: '^/board/(?<id>\\d+)/(?<page>\\d+)$' };
  const crawler = recipeCrawler(recipeOf(rules, { entryUrl: `${origin}/`, template: plainTemplate() }));
  const pages = await Promise.all(['/', ...sampled].map((path) => crawler.fetcher.fetchPage(origin + path)));
  keepLearningPages(crawler.project, crawler.id, pages);
  const pagesOf = (scope = {}) => estimateCrawl(crawler.project, crawler.forum(), scope, { delaySeconds: 1 })?.pages;
  return { ...crawler, origin, pagesOf };
}

const expectNear = (pages, truth) => expect(Math.abs(pages / truth - 1)).toBeLessThan(0.1);

test.each([
  ['rows of threads and posts', { cells: (size) => [size, size] }],
  ['rows that count views too', { cells: (size) => [size, size + 1, 90 * size] }],
  ['only the totals of the home page', { totals: 'Threads: 125, posts: 125', showsLast: false }],
  ['only pagers', { sampled: ['/board/1', '/board/2', '/board/3', '/board/2/20', '/board/3/30'] }],
])('the estimate is within a tenth for a forum with %s', async (_what, options) => {
  expectNear((await planned(options)).pagesOf(), 137);
});

test('a chosen board is measured by its own pager, and a forum that shows no end gets no estimate', async () => {
  const { pagesOf, origin } = await planned({});
  expectNear(pagesOf({ boards: [`${origin}/board/1`] }), 72);
  expect((await planned({ showsLast: false })).pagesOf()).toBeUndefined();
});

test('threads that are counted and never listed leave the estimate once the lists are read', async () => {
  const { crawl, pagesOf } = await planned({ totals: 'Threads: 400, posts: 400' });
  expect(pagesOf()).toBeGreaterThan(400);
  const { waiting } = await crawl({ maxPages: 130 });
  expect([pagesOf(), waiting]).toEqual([7, 7]);
});
