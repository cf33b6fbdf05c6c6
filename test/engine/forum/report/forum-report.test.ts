import { expect, test } from 'vitest';
import { crawl } from '../../../../electron/engine/api/crawl.ts';
import { reportOn } from '../../../../electron/engine/api/report.ts';
import { setScope } from '../../../../electron/engine/forum/ingest/replan.ts';
import { factsOf } from '../../../../shared/report-text.ts';
import { countedForum } from '../../../support/counted-forum.ts';
import { recipeCrawler } from '../../../support/crawler.ts';
import { PLAIN_RULES, plainForum, plainTemplate, postMarkup } from '../../../support/plain-forum.ts';
import { recipeOf } from '../../../support/recipes.ts';

async function reported(options, scopeOf?) {
  const { recipe, origin } = await countedForum(options);
  const crawler = recipeCrawler(recipe);
  if (scopeOf) setScope(crawler.project, crawler.id, scopeOf(origin));
  await crawler.crawl();
  return reportOn(crawler.project, crawler.id);
}

const counts = ({ threads, statedThreads, posts, statedPosts }) => [threads, statedThreads, posts, statedPosts];
const warnings = ({ notes }) => notes.map(({ text }) => text);

test.each([{}, { countsSubBoards: false }, { countsReplies: true }])(
  'a whole crawl agrees with every count, and has no warning: %o',
  async (options) => {
    const report = await reported(options);
    expect(report).toMatchObject({ verdict: 'whole', notes: [], missing: [], missingPosts: 0 });
    expect([report, ...report.boards].map(counts)).toEqual([
      [18, 18, 53, 53],
      [6, 6, 18, 18],
      [3, 3, 9, 9],
      [5, 5, 14, 14],
      [4, 4, 12, 12],
    ]);
  },
);

test('a dead thread is named, with its reason and its posts', async () => {
  const report = await reported({ dead: [31] });
  expect(counts(report)).toEqual([17, 18, 50, 53]);
  expect(report).toMatchObject({ verdict: 'gaps', missingPosts: 3 });
  expect(report.missing).toMatchObject([{ kind: 'thread', title: 'Thread number 31', posts: 3, cause: 'not-found' }]);
  expect(warnings(report)).toEqual([expect.stringMatching(/404.* 3 posts/)]);
});

test('threads that no list shows are put down to their board, and not to its sub-board', async () => {
  const report = await reported({ unlisted: [14, 15] });
  expect(report.boards.slice(0, 2).map(counts)).toEqual([
    [4, 6, 12, 18],
    [3, 3, 9, 9],
  ]);
  expect(warnings(report)).toEqual([expect.stringMatching(/2 threads .*Roses.* 6 posts/)]);
});

test('posts that only the home page counts are missed aloud, and are no error however many', async () => {
  expect(await reported({ closedPosts: 10 })).toMatchObject({ state: 'done', verdict: 'gaps', missingPosts: 10 });
  const report = await reported({ closedPosts: 947, dead: [31] });
  expect(report).toMatchObject({ state: 'done', statedBy: 'home', statedPosts: 1000, missingPosts: 950 });
});

test('the first warning is of the larger loss', async () => {
  const [failure, total] = [/^1 thread page failed/, /^The forum states/].map((text) => expect.stringMatching(text));
  const hidden = warnings(await reported({ closedPosts: 947, dead: [31] }));
  expect(hidden).toEqual([expect.stringMatching(/1,000 posts, of which 950 /), failure]);
  expect(warnings(await reported({ closedPosts: 2, dead: [31] }))).toEqual([failure, total]);
});

test('a board that robots.txt forbids gets one warning, with its posts', async () => {
  const report = await reported({ robots: 'User-agent: *\nDisallow: /board/4' });
  expect(warnings(report)).toEqual([expect.stringMatching(/robots.txt.* 12 posts/)]);
  expect(report.missing).toMatchObject([{ kind: 'board', title: 'Tools', cause: 'robots' }]);
});

test('what was not asked for is not missing', async () => {
  const board = await reported({ closedPosts: 100 }, (origin) => ({ boards: [`${origin}/board/1`] }));
  expect(board).toMatchObject({ notes: [], missingPosts: 0, posts: 27 });
  expect(board.methods).toContain('limited to 1 chosen board');
  const dates = await reported({}, () => ({ since: '2025-01-01T00:00:00.000Z' }));
  expect(dates).toMatchObject({ verdict: 'unconfirmed', missing: [], missingPosts: 0 });
});

test('the report counts the files that were saved, and those that are dead', async () => {
  const images = ['/rose.png', '/gone.png', '/lost.png'].map((path) => `<img src="${path}">`).join('');
  const { origin } = await plainForum({
    threads: 1,
    show: ({ posts }) => posts.map((post) => postMarkup({ ...post, text: post.text + images })).join(''),
    other: (path) => (path === '/rose.png' ? { headers: { 'content-type': 'image/png' }, body: 'petals' } : null),
  });
  const crawler = recipeCrawler(recipeOf(PLAIN_RULES, { entryUrl: `${origin}/`, template: plainTemplate() }));
  await crawl(crawler, crawler.id, { files: true });
  const report = reportOn(crawler.project, crawler.id);
  expect(factsOf(report)).toContainEqual(['Files', '1 saved (6 bytes), 2 dead']);
});
