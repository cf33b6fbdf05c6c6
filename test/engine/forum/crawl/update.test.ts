import { describe, expect, test } from 'vitest';
import { DEMO_KINDS } from '../../../../electron/demo/kinds.ts';
import { crawled, threadOf } from '../../../support/crawler.ts';
import { demoForum, PERFECT, scoreRows } from '../../../support/demo.ts';

const living = (rows) => rows.filter(({ goneAt }) => goneAt === null);
const idsByText = (rows) => new Map(rows.map((row) => [`${row.threadId} ${row.author} ${row.postedAt}`, row.id]));

describe.each(DEMO_KINDS)('an update of the %s forum', (kind) => {
  test('reads only the top of each board when nothing has changed', async () => {
    const demo = await demoForum(kind);
    const crawler = await crawled(demo);
    expect(await crawler.update()).toMatchObject({ state: 'done', newPosts: 0, notes: [] });
    expect(demo.pageRequests).toHaveLength(1 + demo.truth.boards().length);
  });

  test('gets new threads, and replies to old and long ones, for a request each', async () => {
    const demo = await demoForum(kind);
    const crawler = await crawled(demo);
    const long = threadOf(demo, 2);
    const replied = new Set([long.id, ...demo.change.replyToShare(0.05)]);
    for (let i = 0; i < 17; i++) demo.change.addReply(long.id);
    demo.change.addThread(long.boardId);
    await crawler.update();
    expect(scoreRows(demo, crawler.rows())).toEqual(PERFECT);
    expect(demo.pageRequests.length).toBeLessThanOrEqual(1 + demo.truth.boards().length + replied.size + 6);
  });
});

test('more new threads than a page holds are all found', async () => {
  const demo = await demoForum('next-only');
  const crawler = await crawled(demo);
  for (let i = 0; i < 35; i++) demo.change.addThread(threadOf(demo, 1).boardId);
  expect(await crawler.update()).toMatchObject({ newPosts: 35 });
});

test('posts deleted early in a thread hide no new reply, and shift no id', async () => {
  const demo = await demoForum();
  const long = threadOf(demo, 3);
  const crawler = await crawled(demo);
  const before = idsByText(crawler.rows());
  for (const { id } of [...demo.truth.posts(long.id)].slice(1, 13)) demo.change.deletePost(id);
  const texts = ['The first late reply.', 'The second late reply.'];
  for (const text of texts) demo.change.addReply(long.id, text);
  await crawler.update();
  const rows = crawler.rows().filter(({ threadUrl }) => threadUrl === long.url);
  expect(rows.slice(-2).map(({ text }) => text)).toEqual(texts);
  expect(rows.map(({ position }) => position)).toEqual(Array.from({ length: long.postCount + 2 }, (_, i) => i + 1));
  expect([...idsByText(crawler.rows())]).toEqual(expect.arrayContaining([...before]));
});

test('a full update finds edits, and keeps and marks what has vanished', async () => {
  const demo = await demoForum();
  const crawler = await crawled(demo);
  const order = crawler.rows().map(({ id }) => id);
  const long = threadOf(demo, 2);
  const [, edited, deleted] = demo.truth.posts(long.id);
  const removed = demo.truth.threads().find(({ id, postCount }) => id !== long.id && postCount === 2);
  demo.change.editPost(edited.id, 'I take it all back.');
  demo.change.deletePost(deleted.id);
  demo.change.deleteThread(removed.id);

  expect(await crawler.update('full-update')).toMatchObject({ state: 'done', newPosts: 0, failed: 0 });
  const rows = crawler.rows();
  expect(rows.map(({ id }) => id)).toEqual(order);
  expect(rows.filter(({ editedAt }) => editedAt).map(({ text }) => text)).toEqual(['I take it all back.']);
  expect(
    rows
      .filter(({ goneAt }) => goneAt)
      .map(({ threadUrl, position }) => `${threadUrl} ${position}`)
      .sort(),
  ).toEqual([`${long.url} 3`, `${removed.url} 1`, `${removed.url} 2`].sort());
  expect(living(rows)).toHaveLength(demo.truth.postCount);
});

test('a moved and renamed thread stays one thread', async () => {
  const demo = await demoForum('slugs');
  const crawler = await crawled(demo);
  const ids = crawler.rows().map(({ id }) => id);
  const thread = threadOf(demo, 2);
  demo.change.renameThread(thread.id, 'A wholly different name');
  demo.change.moveThread(thread.id, demo.truth.boards().find(({ id }) => id !== thread.boardId).id);
  demo.change.addReply(thread.id);
  expect(await crawler.update()).toMatchObject({ newPosts: 1, threads: demo.truth.threadCount });
  expect(scoreRows(demo, crawler.rows())).toEqual(PERFECT);
  expect(crawler.rows().map(({ id }) => id)).toEqual(expect.arrayContaining(ids));
});

test('a redesigned forum is flagged, and its new posts are read', async () => {
  const demo = await demoForum();
  const crawler = await crawled(demo);
  demo.redesign();
  demo.change.addReply(threadOf(demo, 1).id, 'How new it all looks.');
  const { notes, newPosts } = await crawler.update();
  expect(notes.map(({ text }) => text).join()).toMatch(/redesign/);
  expect(newPosts).toBe(1);
});

test('a forum whose links have all changed is an error, not "nothing new"', async () => {
  const demo = await demoForum();
  const crawler = await crawled(demo);
  demo.intercept = async (_path, { usual }) => {
    const reply = await usual();
    return { ...reply, body: reply.body?.replace(/(board|thread)\.php/g, 'new-$1') };
  };
  const outcome = await crawler.update().then(
    ({ state }) => state,
    ({ message }) => message,
  );
  expect(outcome).toMatch(/redesigned|incomplete/);
});
