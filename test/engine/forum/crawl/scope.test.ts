import { expect, test } from 'vitest';
import { setScope } from '../../../../electron/engine/forum/ingest/replan.ts';
import { freshCrawler, threadOf } from '../../../support/crawler.ts';
import { demoForum, PERFECT, scoreRows } from '../../../support/demo.ts';

async function crawlWithin(demo, scope) {
  const crawler = await freshCrawler(demo);
  setScope(crawler.project, crawler.id, scope);
  expect(await crawler.crawl()).toMatchObject({ state: 'done', notes: [] });
  return crawler;
}

const textsOf = (posts) => [...posts].map(({ text }) => text.replace(/\s+/g, ' ')).sort();

test('one thread, from any of its pages, costs its pages alone, and is kept by updates', async () => {
  const demo = await demoForum();
  const thread = threadOf(demo, 3);
  const crawler = await crawlWithin(demo, { threads: [thread.pageUrls[1]] });
  expect(demo.pageRequests).toHaveLength(thread.pageUrls.length);
  demo.change.addReply(thread.id);
  demo.change.addThread(thread.boardId);
  await crawler.update();
  expect(crawler.rows().map(({ text, threadUrl }) => [text, threadUrl])).toEqual(
    [...demo.truth.posts(thread.id)].map(({ text }) => [text, thread.url]),
  );
});

test.each(['tables', 'slugs', 'offsets'])(
  'a board of the %s forum comes with its sub-boards, and with no other',
  async (kind) => {
    const demo = await demoForum(kind);
    const boards = demo.truth.boards();
    const child = boards.find(({ parentId }) => parentId);
    const parent = boards.find(({ id }) => id === child.parentId);
    const boardsOf = async ({ url }) =>
      new Set((await crawlWithin(demo, { boards: [url] })).rows().map(({ board }) => board));
    expect(await boardsOf(parent)).toEqual(
      new Set(boards.filter(({ id, parentId }) => [id, parentId].includes(parent.id)).map(({ title }) => title)),
    );
    expect(await boardsOf(child)).toEqual(new Set([child.title]));
  },
);

test("dates select posts, an old thread's new replies too, and save the requests", async () => {
  const demo = await demoForum('tables', { posts: 4000 });
  demo.change.addReply(threadOf(demo, 3).id, 'An old thread wakes up.');
  const posts = [...demo.truth.posts()];
  const since = new Date(posts.map(({ postedAt }) => postedAt).sort()[Math.floor(posts.length * 0.9)]).toISOString();
  const crawler = await crawlWithin(demo, { since });
  expect(textsOf(crawler.rows())).toEqual(
    textsOf(posts.filter(({ postedAt }) => new Date(postedAt) >= new Date(since))),
  );
  expect(demo.pageRequests.length).toBeLessThan(demo.truth.pageCount / 3);
});

test('a scope that is widened later fetches only what is missing', async () => {
  const demo = await demoForum();
  const times = [...demo.truth.posts()].map(({ postedAt }) => postedAt).sort();
  const crawler = await crawlWithin(demo, {
    since: times[Math.floor(times.length * 0.7)],
    until: times[Math.floor(times.length * 0.8)],
  });
  setScope(crawler.project, crawler.id, {});
  await crawler.crawl();
  expect(scoreRows(demo, crawler.rows())).toEqual(PERFECT);
  expect(demo.pageRequests).toHaveLength(demo.truth.pageCount);
});

test('a URL that is no board is refused as one', async () => {
  const demo = await demoForum();
  const { project, id } = await freshCrawler(demo);
  expect(() => setScope(project, id, { boards: [demo.sampleThreadUrl] })).toThrow('is not a board of this forum');
});
