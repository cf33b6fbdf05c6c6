import { expect, test } from 'vitest';
import { crawlForum } from '../../../../electron/engine/forum/crawl/crawl-forum.ts';
import { reextract } from '../../../../electron/engine/forum/crawl/reextract.ts';
import { isReadingStale, setRecipe } from '../../../../electron/engine/forum/ingest/replan.ts';
import { saysDeleted } from '../../../../electron/engine/forum/ingest/stubs.ts';
import { addForumByRecipe } from '../../../../electron/engine/forum/manage/add-forum.ts';
import { acceptHeld, ledgerOf, undoRun } from '../../../../electron/engine/forum/manage/ledger.ts';
import { removeForum } from '../../../../electron/engine/store/forums.ts';
import { loadPage } from '../../../../electron/engine/store/pages.ts';
import { recipeCrawler } from '../../../support/crawler.ts';
import { LivingForum } from '../../../support/living-forum.ts';
import { plainTemplate } from '../../../support/plain-forum.ts';

async function crawledForum(settings = {}) {
  const forum = await LivingForum.serve(settings);
  const crawler = await forum.crawled();
  const count = (table) => crawler.project.sql(`SELECT count(*) FROM ${table}`).pluck().get();
  return { ...crawler, forum, count, before: crawler.rows() };
}

const content = (rows) => rows.map(({ fetchedAt, ...row }) => row);
const idsByText = (rows) => Object.fromEntries(rows.map(({ text, id }) => [text, id]));
const texts = (posts) => posts.map(({ text }) => text).sort();

test('an edit keeps the earlier text and its page, an unchanged page is not kept twice, and removal erases both', async () => {
  const { forum, project, id, update, count } = await crawledForum();
  await update('full-update');
  expect(count('earlier_pages')).toBe(0);
  const post = forum.posts[1];
  const former = post.text;
  post.text = 'I take it all back.';
  expect(await update('full-update')).toMatchObject({ state: 'done', editedPosts: 1, gonePosts: 0 });
  const [revision, ...others] = project.sql('SELECT text, change, earlier_page_id AS page FROM revisions').all();
  expect([revision, others, count('earlier_pages')]).toMatchObject([{ text: former, change: 'text' }, [], 1]);
  expect(loadPage(project, revision.page, 'earlier_pages').html).toContain(former);
  removeForum(project, id);
  expect(count('revisions') + count('earlier_pages') + count('earlier_places')).toBe(0);
});

test('what only a new template reads otherwise is no edit', async () => {
  const { forum, project, id, update } = await crawledForum();
  setRecipe(project, id, {
    ...forum.recipe(),
    template: {
      ...forum.recipe().template,
      ...{ layouts: forum.recipe().template.layouts.map((layout) => ({ ...layout, body: '.post' })) },
    },
  });
  expect(await update('full-update')).toMatchObject({ editedPosts: 0, newPosts: 0 });
});

test.each([
  ['This post is deleted!', true],
  ['[removed]', true],
  ['(post deleted by author)', true],
  ['Сообщение удалено модератором', true],
  ['该帖被管理员或版主屏蔽', true],
  ['Ce message a été supprimé.', true],
  ['삭제된 댓글입니다.', true],
  ['Bu mesaj silindi', true],
  ['Never mind, I removed the cache and it works.', false],
  ['Sold', false],
])('"%s" is a stub: %s', (text, isStub) => expect(saysDeleted(text)).toBe(isStub));

test('a stub marks its post as gone and keeps the text, also through a rereading, until the post returns', async () => {
  const { forum, project, id, update, rows, before } = await crawledForum();
  forum.posts[1].stub = 'Beitrag gelöscht';
  expect(await update('full-update')).toMatchObject({ editedPosts: 0, gonePosts: 1 });
  await reextract(project, id);
  expect(texts(rows())).toEqual(texts(before));
  expect(texts(rows().filter(({ goneAt }) => goneAt))).toEqual([forum.posts[1].text]);
  delete forum.posts[1].stub;
  expect(await update('full-update')).toMatchObject({ editedPosts: 0, returnedPosts: 1 });
  expect(content(rows())).toEqual(content(before));
});

test('a deleted thread that returns is found by a plain update', async () => {
  const { forum, update, rows, before } = await crawledForum();
  const thread = forum.threads.at(-1);
  forum.remove(thread);
  expect(await update('full-update')).toMatchObject({ gonePosts: thread.posts.length });
  forum.threads.push(thread);
  expect(await update()).toMatchObject({ returnedPosts: thread.posts.length });
  expect(content(rows())).toEqual(content(before));
});

const HARMS = {
  'one-text': (forum) => Object.assign(forum.view, { text: () => 'Nur für Mitglieder.' }),
  time: (forum) => Object.assign(forum.view, { time: (at) => at + 3600_000 }),
  text: (forum) => Object.assign(forum.view, { text: (text) => text.toUpperCase() }),
  gone: (forum) => Object.assign(forum.view, { posts: (posts) => posts.slice(0, 1) }),
  boards: (forum) => Object.assign(forum.view, { rows: () => [] }),
};

test.each(
  Object.keys(HARMS).flatMap((cause) => [
    [cause, true],
    [cause, false],
  ]),
)('a run is held for %s, and passes once that is over (ids shown: %s)', async (cause, showsIds) => {
  const { forum, project, id, update, crawl, rows, before } = await crawledForum({ showsIds });
  HARMS[cause](forum);
  await expect(update('full-update')).rejects.toMatchObject({ code: 'held' });
  expect(ledgerOf(project, id).hold.cause).toBe(cause);
  await reextract(project, id);
  expect(content(rows())).toEqual(content(before));
  forum.view = {};
  expect(await crawl()).toMatchObject({ state: 'done', editedPosts: 0, gonePosts: 0, newPosts: 0 });
  expect([ledgerOf(project, id).hold, content(rows())]).toEqual([null, content(before)]);
});

test('accepted changes are made as revisions, and can be undone', async () => {
  const { forum, project, id, update, rows, before, count } = await crawledForum();
  const stateOf = () => project.sql('SELECT state FROM forums').pluck().get();
  HARMS['one-text'](forum);
  await expect(update('full-update')).rejects.toThrow('“Nur für Mitglieder.”');
  await acceptHeld(project, id);
  expect([new Set(texts(rows())), count('revisions'), stateOf()]).toEqual([
    new Set(['Nur für Mitglieder.']),
    before.length,
    'done',
  ]);
  undoRun(project, id);
  await reextract(project, id);
  expect(rows()).toEqual(before);
  expect(() => undoRun(project, id)).toThrow('no update to undo');
});

test('boards that have vanished are marked once that is accepted, and not asked about again', async () => {
  const { forum, project, id, update, rows } = await crawledForum();
  forum.boards = [1];
  await expect(update('full-update')).rejects.toThrow('“Plot B”, “Plot C”');
  await acceptHeld(project, id);
  expect(texts(rows().filter(({ goneAt }) => goneAt))).toEqual(
    texts(forum.threads.filter(({ board }) => board > 1).flatMap(({ posts }) => posts)),
  );
  expect(await update()).toMatchObject({ state: 'done', notes: [] });
});

test('an undo takes back replies, threads, edits, deletions and a split, and the next update finds them again', async () => {
  const { forum, project, id, update, rows, before } = await crawledForum();
  for (let times = 0; times < 5; times++) forum.reply(forum.threads[1]);
  forum.addThread(1, 6);
  forum.threads[2].posts[0].text = 'Changed.';
  forum.threads[0].posts.splice(1, 1);
  forum.split(forum.threads[4], 6);
  await update('full-update');
  await update();
  expect(undoRun(project, id)).toMatchObject({ newPosts: 11, editedPosts: 1, gonePosts: 1 });
  expect(content(rows())).toEqual(content(before));
  await reextract(project, id);
  expect(content(rows())).toEqual(content(before));
  await update();
  expect(texts(rows())).toEqual(
    expect.arrayContaining(texts(forum.threads[1].posts.concat(forum.threads.at(-2).posts))),
  );
});

const UPHEAVALS = {
  'a merge': (forum) => forum.merge(forum.threads[0], forum.threads[1]),
  'a split': (forum) => forum.split(forum.threads[0], 3),
  'a new page size': (forum) => Object.assign(forum, { postsAPage: 6 }),
  'anchors coming or going': (forum) => Object.assign(forum, { showsIds: !forum.showsIds, postsAPage: 3 }),
};

test.each(
  Object.keys(UPHEAVALS).flatMap((name) => [
    [name, true],
    [name, false],
  ]),
)('ids last through %s (ids shown: %s)', async (name, showsIds) => {
  const { forum, update, rows, before } = await crawledForum({ showsIds });
  UPHEAVALS[name](forum);
  expect(await update('full-update')).toMatchObject({
    posts: before.length,
    threads: forum.threads.length,
    gonePosts: 0,
    editedPosts: 0,
  });
  expect(idsByText(rows())).toEqual(idsByText(before));
});

test('ids last through a move to another folder, whose old addresses are dead', async () => {
  const { forum, project, id, update, rows, before } = await crawledForum({ base: '/forum' });
  forum.base = '/community';
  setRecipe(project, id, forum.recipe());
  expect(await update('full-update')).toMatchObject({ state: 'done', failed: 0, gonePosts: 0 });
  expect(idsByText(rows())).toEqual(idsByText(before));
  expect(rows().filter(({ threadUrl }) => !threadUrl.includes('/community/'))).toEqual([]);
});

test('two forums on one host share no id', async () => {
  const { forum, project, fetcher, rows, before } = await crawledForum({ base: '/en' });
  forum.base = '/de';
  await crawlForum(project, fetcher, addForumByRecipe(project, forum.recipe()).id, { mode: 'crawl' });
  for (const name of ['id', 'threadId', 'memberId'])
    expect(new Set(rows().map((row) => row[name])).size).toBe(2 * new Set(before.map((row) => row[name])).size);
});

test('a reply that a stale page hid from one update is fetched by the next', async () => {
  const { forum, update } = await crawledForum();
  const reply = forum.reply(forum.threads[1]);
  forum.view.posts = (posts) => posts.filter((post) => post !== reply);
  expect(await update()).toMatchObject({ newPosts: 0 });
  forum.view = {};
  expect(await update()).toMatchObject({ newPosts: 1 });
});

test('in a list of bare titles, a jump to the top and a reply to the top thread are found', async () => {
  const { forum, update } = await crawledForum({ showsFacts: false });
  forum.reply(forum.threads[1]);
  forum.reply(forum.threads.at(-1));
  expect(await update()).toMatchObject({ newPosts: 2 });
});

test('a deletion in mid-crawl hides no thread', async () => {
  const forum = await LivingForum.serve({ threads: 27 });
  const shifted = new Set();
  forum.onRequest = (path) => {
    const board = Number(/^\/board\/(\d)\/2$/.exec(path)?.[1]);
    if (board && !shifted.has(board)) forum.remove(forum.threads.findLast((thread) => thread.board === board));
    shifted.add(board);
  };
  expect(texts((await forum.crawled()).rows())).toEqual(expect.arrayContaining(texts(forum.posts)));
});

test('lists that turn empty stop a first crawl, which goes on after the ban', async () => {
  const forum = await LivingForum.serve({ threads: 27, showsFacts: false });
  forum.onRequest = (path) => void (path === '/board/1/2' && Object.assign(forum.view, { rows: () => [] }));
  const crawler = recipeCrawler(forum.recipe());
  await expect(crawler.crawl()).rejects.toThrow('lists have turned empty');
  Object.assign(forum, { view: {}, onRequest: () => {} });
  expect(await crawler.crawl()).toMatchObject({ state: 'done', posts: forum.posts.length });
});

test('mending a rule that took too much drops its false boards and its second copies', async () => {
  const forum = await LivingForum.serve();
  // Each post links to itself and to a tag, and both show the forum's own pages.
  const page = forum.page.bind(forum);
  forum.page = (path) => {
    const [, kind, id] = path.split('/');
    const own = {
      post: `/thread/${forum.threads.find(({ posts }) => posts[0].id === Number(id))?.id}`,
      tag: '/board/1',
    }[kind];
    const link = (row, thread) =>
      `${row} <a href="/post/${forum.threads.find((one) => one.id === Number(thread)).posts[0].id}">First</a> <a href="/tag/9${thread}">A tag</a>`;
    return page(own ?? path)?.replace(/thread\/(\d+)">About bed \d+<\/a>/g, link) ?? null;
  };
  const { project, id, crawl, rows } = await forum.crawled({
    thread: '^/(?:thread|post)/(?<id>\\d+)$',
    index: '^/(?:board|tag)/(?<id>\\d+)$',
  });
  expect(project.sql('SELECT count(*) FROM boards').pluck().get()).toBeGreaterThan(3);
  setRecipe(project, id, forum.recipe());
  expect(await crawl()).toMatchObject({
    state: 'done',
    boards: 3,
    threads: forum.threads.length,
    posts: forum.posts.length,
  });
  expect(new Set(rows().map(({ board }) => board))).toEqual(new Set(['Plot A', 'Plot B', 'Plot C']));
});

test('an edit leaves a finished forum done, and its posts are stale only until it is undone', async () => {
  const { project, id } = await crawledForum();
  const right = project.sql('SELECT recipe FROM forums').pluck().get();
  const edited = { ...JSON.parse(right), never: ['^/thread/1$'], template: plainTemplate({ body: '.post' }) };
  const standing = () => [project.sql('SELECT state FROM forums').pluck().get(), isReadingStale(project, id)];
  setRecipe(project, id, edited);
  expect(standing()).toEqual(['done', true]);
  setRecipe(project, id, JSON.parse(right));
  expect(standing()).toEqual(['done', false]);
});

test.each(['update', 'full-update'])('shorter pages lose no post in one %s', async (mode) => {
  const forum = await LivingForum.serve({ threads: 3 });
  const long = forum.addThread(1, 30);
  const { update, rows } = await forum.crawled();
  forum.postsAPage = 2;
  forum.reply(long);
  expect(await update(mode)).toMatchObject({ state: 'done', gonePosts: 0 });
  const stored = rows().filter(({ threadUrl }) => threadUrl.endsWith(`/${long.id}`));
  expect(stored.map(({ text }) => text)).toEqual(long.posts.map(({ text }) => text));
});
