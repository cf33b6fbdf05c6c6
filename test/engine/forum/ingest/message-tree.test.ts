import { expect, test } from 'vitest';
import { reextract } from '../../../../electron/engine/api/reextract.ts';
import { setRecipe, setScope } from '../../../../electron/engine/forum/ingest/replan.ts';
import { parentsOf } from '../../../../electron/engine/forum/lists/nesting.ts';
import { boardProgress } from '../../../../electron/engine/forum/report/progress.ts';
import { textOf } from '../../../../electron/engine/page/dom.ts';
import { parsePage } from '../../../../electron/engine/page/parse.ts';
import { mailArchive } from '../../../support/archive.ts';
import { pathOf, recipeCrawler } from '../../../support/crawler.ts';
import { learn } from '../../../support/made-forum/walk.ts';
import { recipeOf } from '../../../support/recipes.ts';

test.each([
  ['lists in items', '<ul><li>A<ul><li>B<ul><li>C</ul><li>D</ul><li>E</ul>', 'BA CB DA'],
  ['lists beside items', '<ul><li>A</li><ul><li>B</li><ul></ul><li>C</li></ul><li>D</li></ul>', 'BA CA'],
  ['lists in items of their own', '<ul><li>A</li><li><ul><li>B</ul></li></ul>', 'BA'],
  ['definitions', '<dl><dt>A<dd><dl><dt>B</dl><dt>C</dl>', 'BA'],
  ['a missing message', '<ul><li>A<li><em>not here</em><ul><li>B<ul><li>C</ul></ul></ul>', 'CB'],
  ['two flat lists', '<p>A</p><ul><li>B<li>C</ul><ul><li>D</ul>', ''],
  [
    'paths in comments, below the deepest indent',
    '<ul><li>A<ul><!--1 0000.a-b- --><li>B <!--1 0000.a-b-c- --><li>C <!--1 0000.a-b-d- --><li>D <!--1 0000.a-e- --><li>E</ul></ul>',
    'BA CB DB EA',
  ],
])('finds the parents in %s', (_, html, expected) => {
  const page = parsePage(html.replace(/[A-E]/g, '<a href="/$&">$&</a>'), 'http://example.org/');
  const parents = parentsOf(page.links.map(({ element }) => element));
  expect([...parents].map((pair) => pair.map(textOf).join('')).join(' ')).toBe(expected);
});

function treesIn(crawler) {
  const rows = crawler.rows();
  const pathById = new Map(rows.map(({ id, url }) => [id, pathOf(url)]));
  const trees = [...Map.groupBy(rows, ({ threadUrl }) => pathOf(threadUrl))].map(([path, posts]) => {
    expect(posts.map(({ position }) => position)).toEqual(posts.map((_, at) => at + 1));
    return [path, [posts[0].threadTitle, ...posts.map(({ url, replyTo }) => [pathOf(url), pathById.get(replyTo)])]];
  });
  return Object.fromEntries(trees);
}

const recipeFor = ({ entryUrl }, threadPage = 'message') =>
  recipeOf(
    { index: '^/lists/garden/(?<id>[\\w-]+)/thread\\.html$', thread: '^/lists/garden/[\\w-]+/(?<id>\\d+)\\.html$' },
    { entryUrl, threadPage, template: { layouts: [{ body: 'pre' }], title: ['h1'] } },
  );

test.each([
  ['the threaded list first', {}],
  ['the threaded list last', { views: ['date', 'subject', 'thread'] }],
  ['a home that offers only the list by date', { views: ['date', 'thread'], homeViews: ['date'] }],
  ['numbers that start anew each month', { countsAnew: true }],
])('learns an archive with %s, and stores each tree as a thread', async (_, options) => {
  const archive = await mailArchive(options);
  const { recipe } = await learn(archive.origin + archive.messages[10].path);
  expect(recipe).toMatchObject({ entryUrl: archive.entryUrl, threadPage: 'message' });
  const crawler = recipeCrawler(recipe);
  archive.requests.length = 0;
  await crawler.crawl();
  expect(treesIn(crawler)).toEqual(archive.truth());
  expect(archive.requests.filter((path) => path.endsWith('subject.html'))).toEqual([]);
});

test('a tree survives a late root, a pause, an update and reading again', async () => {
  const archive = await mailArchive();
  const crawler = recipeCrawler(recipeFor(archive));
  const [root, , reply] = archive.messages;
  archive.broken.add(root.path);
  await crawler.crawl({ maxPages: 9 });
  await crawler.crawl();
  expect(treesIn(crawler)[root.path]).toHaveLength(4);
  archive.broken.clear();
  await crawler.crawl();
  expect(treesIn(crawler)).toEqual(archive.truth());
  expect(crawler.rows()[0].board).toBe('2023-May');
  const boards = boardProgress(crawler.project, crawler.id);
  expect(boards[0].threads).toBeLessThan(boards[0].posts);
  expect(boards.map(({ listedThreads }) => listedThreads)).toEqual(boards.map(({ threads }) => threads));

  archive.add(reply.month, reply);
  archive.add(reply.month, archive.messages[4]);
  await crawler.update();
  expect(treesIn(crawler)).toEqual(archive.truth());
  const ids = crawler.rows().map(({ id }) => id);
  await reextract(crawler.project, crawler.id);
  archive.broken.add(reply.path);
  await crawler.update('full-update');
  expect(treesIn(crawler)).toEqual(archive.truth());
  expect(crawler.rows().map(({ id, goneAt }) => goneAt ?? id)).toEqual(ids);
});

test('messages that were stored on their own join their trees, and part again, under the same ids', async () => {
  const archive = await mailArchive();
  const crawler = recipeCrawler(recipeFor(archive, 'thread'));
  const ids = () => new Set(crawler.rows().map(({ id }) => id));
  await crawler.crawl();
  const before = ids();
  setRecipe(crawler.project, crawler.id, recipeFor(archive));
  await crawler.crawl();
  await reextract(crawler.project, crawler.id);
  expect(treesIn(crawler)).toEqual(archive.truth());
  setRecipe(crawler.project, crawler.id, recipeFor(archive, 'thread'));
  expect(Object.keys(treesIn(crawler))).toHaveLength(archive.messages.length);
  expect(ids()).toEqual(before);
});

test('a reply that was fetched before any list joins its tree', async () => {
  const archive = await mailArchive();
  const crawler = recipeCrawler(recipeFor(archive));
  setScope(crawler.project, crawler.id, { threads: [archive.origin + archive.messages[5].path] });
  await crawler.crawl();
  setScope(crawler.project, crawler.id, {});
  await crawler.crawl();
  expect(treesIn(crawler)).toEqual(archive.truth());
});
