import { expect, test } from 'vitest';
import { FrontierTable } from '../../../../electron/engine/store/frontier.ts';
import { crawled, freshCrawler, pathOf, threadOf } from '../../../support/crawler.ts';
import { demoForum, PERFECT, scoreRows } from '../../../support/demo.ts';

const ERROR_PAGE = {
  body: '<title>Database error</title><h1>Database error</h1><p>Too many connections. Please try again later.</p>',
};
const failuresOf = ({ project, id }) => new FrontierTable(project, id).failures(0, 1000);

/** Calls `act` once, just before the forum answers the path. */
function before(demo, path, act) {
  demo.intercept = (asked) => {
    if (asked !== path) return undefined;
    demo.intercept = null;
    return void act();
  };
}

function afterPages(demo, count, act) {
  demo.intercept = () => {
    if (demo.pageRequests.length < count) return undefined;
    demo.intercept = null;
    return void act();
  };
}

const longBoard = (demo) => demo.truth.boards().find(({ pageUrls }) => pageUrls.length >= 3);

test('a thread bumped from an unread page to a read one is not missed', async () => {
  const demo = await demoForum();
  const crawler = await freshCrawler(demo);
  const board = longBoard(demo);
  const oldest = demo.truth.threads().find(({ boardId, isSticky }) => boardId === board.id && !isSticky);
  before(demo, pathOf(board.pageUrls[1]), () => demo.change.addReply(oldest.id));
  await crawler.crawl();
  expect(scoreRows(demo, crawler.rows())).toEqual(PERFECT);
});

test('a thread pulled up to a read page, by a deletion above it, is not missed', async () => {
  const demo = await demoForum();
  const crawler = await freshCrawler(demo);
  const board = longBoard(demo);
  const newest = [...demo.truth.threads()].findLast(({ boardId, isSticky }) => boardId === board.id && !isSticky);
  before(demo, pathOf(board.pageUrls[1]), () => demo.change.deleteThread(newest.id));
  await crawler.crawl();
  expect(scoreRows(demo, crawler.rows()).recall).toBe(1);
});

test('an error page sent with status 200 is tried again, and is never stored over a good copy', async () => {
  const demo = await demoForum();
  const crawler = await freshCrawler(demo);
  const path = pathOf(threadOf(demo, 1).url);
  let tries = 0;
  demo.intercept = (asked) => (asked === path && ++tries !== 2 ? ERROR_PAGE : undefined);
  await crawler.crawl();
  expect(scoreRows(demo, crawler.rows())).toEqual(PERFECT);

  await crawler.update('full-update');
  expect(failuresOf(crawler)).toMatchObject([{ cause: 'error-page' }]);
  expect(
    scoreRows(
      demo,
      crawler.rows().filter(({ goneAt }) => !goneAt),
    ),
  ).toEqual(PERFECT);
});

test('a broken board page is reported, the pages after it are read, and a rerun retries it', async () => {
  const demo = await demoForum();
  const crawler = await freshCrawler(demo);
  const board = longBoard(demo);
  demo.intercept = (path) => (path === pathOf(board.pageUrls[1]) ? { status: 404, body: 'No.' } : undefined);
  const { notes } = await crawler.crawl();
  expect(failuresOf(crawler)).toMatchObject([{ url: board.pageUrls[1], cause: 'not-found' }]);
  expect(notes.map(({ text }) => text).join()).toMatch(/1 board page failed.*threads more than were found/);
  expect(demo.requests).toContain(pathOf(board.pageUrls[2]));
  demo.intercept = null;
  expect(await crawler.crawl()).toMatchObject({ notes: [], failed: 0 });
  expect(scoreRows(demo, crawler.rows())).toEqual(PERFECT);
});

test.each([
  [
    'sign-in',
    (demo) => Object.assign(demo.members, { isRequired: true }),
    (demo) => Object.assign(demo.members, { isRequired: false }),
  ],
  [
    'site-down',
    (demo) => Object.assign(demo, { intercept: () => ERROR_PAGE }),
    (demo) => Object.assign(demo, { intercept: null }),
  ],
])('a crawl stopped midway (%s) says so soon, and resumes whole', async (stopCause, spoil, mend) => {
  const demo = await demoForum();
  const crawler = await freshCrawler(demo);
  afterPages(demo, 40, () => spoil(demo));
  await expect(crawler.crawl()).rejects.toMatchObject({ stopCause });
  expect(demo.pageRequests.length).toBeLessThan(100);
  expect(crawler.forum()).toMatchObject({ state: 'stopped', stop: { cause: stopCause } });
  mend(demo);
  await crawler.crawl();
  expect(scoreRows(demo, crawler.rows())).toEqual(PERFECT);
});

test('a full disk stops the crawl with its cause, and a rerun completes it', async () => {
  const demo = await demoForum();
  const crawler = await freshCrawler(demo);
  const { db } = crawler.project;
  db.pragma(`max_page_count = ${db.pragma('page_count', { simple: true }) + 100}`);
  await expect(crawler.crawl()).rejects.toThrow('the disk is full');
  db.pragma('max_page_count = 1000000');
  await crawler.crawl();
  expect(scoreRows(demo, crawler.rows())).toEqual(PERFECT);
});

test('pagers that no rule matches are learned during the crawl', async () => {
  const demo = await demoForum();
  const none = { patterns: [], exclude: [], taught: [], removed: [], confidence: null };
  const crawler = await freshCrawler(demo, (recipe) => ({
    ...recipe,
    rules: { ...recipe.rules, threadFlip: none, indexFlip: none },
  }));
  const { notes } = await crawler.crawl();
  expect(notes.map(({ level }) => level)).toEqual(['repaired', 'repaired']);
  expect(scoreRows(demo, crawler.rows())).toEqual(PERFECT);
});

test('a crawl that finds far less than the forum states is incomplete', async () => {
  const demo = await demoForum('tables', { posts: 3000 });
  const crawler = await freshCrawler(demo, (recipe) => ({ ...recipe, never: ['board\\.php.*page='] }));
  expect(await crawler.crawl()).toMatchObject({
    state: 'incomplete',
    notes: expect.arrayContaining([expect.objectContaining({ level: 'serious' })]),
  });
});

test('a pager without end is left after one page that repeats', async () => {
  const demo = await demoForum();
  const crawler = await freshCrawler(demo);
  const lists = [threadOf(demo, 2), longBoard(demo)];
  demo.intercept = async (path, { usual }) => {
    const list = lists.find(({ url }) => path.startsWith(`${pathOf(url)}&page=`));
    const page = Number(path.split('page=')[1]);
    if (!list || page < list.pageUrls.length) return undefined;
    const last = page === list.pageUrls.length ? await usual() : list.last;
    list.last = last;
    return {
      ...last,
      body: last.body.replace('</body>', `<a rel="next" href="${list.url}&page=${page + 1}">Next</a></body>`),
    };
  };
  await crawler.crawl();
  expect(demo.pageRequests).toHaveLength(demo.truth.pageCount + lists.length);
  expect(scoreRows(demo, crawler.rows())).toEqual(PERFECT);
});

test('a challenge page stops an update, and harms nothing stored', async () => {
  const demo = await demoForum();
  const crawler = await crawled(demo);
  demo.challenge.raise();
  await expect(crawler.update('full-update')).rejects.toMatchObject({ stopCause: 'challenge' });
  expect(
    scoreRows(
      demo,
      crawler.rows().filter(({ goneAt }) => !goneAt),
    ),
  ).toEqual(PERFECT);
});

test("a board page that comes once without its rows, in the forum's own frame, is tried again", async () => {
  const demo = await demoForum();
  const crawler = await freshCrawler(demo);
  const board = demo.truth.boards().findLast(({ parentId }) => !parentId);
  demo.intercept = async (path, { usual }) => {
    if (path !== pathOf(board.url)) return undefined;
    demo.intercept = null;
    const reply = await usual();
    return { ...reply, body: reply.body.replace(/<table class="grid">.*<\/table>/s, '<p>Eipä onnistunut.</p>') };
  };
  await crawler.crawl();
  expect(demo.requests.filter((path) => path === pathOf(board.url))).toHaveLength(2);
  expect(scoreRows(demo, crawler.rows())).toEqual(PERFECT);
});

test('failed threads count as missed by the posts that their rows state', async () => {
  const demo = await demoForum();
  const crawler = await freshCrawler(demo);
  const longest = [...demo.truth.threads()].sort((a, b) => b.postCount - a.postCount).slice(0, 10);
  demo.intercept = (path) =>
    longest.some(({ url }) => pathOf(url) === path) ? { status: 404, body: 'No.' } : undefined;
  const { state, notes } = await crawler.crawl();
  const missing = longest.reduce((sum, { postCount }) => sum + postCount, 0);
  expect([state, notes.at(-1).text]).toEqual([
    'incomplete',
    expect.stringContaining(`${missing} posts more than were found`),
  ]);
});
