import { load } from 'cheerio';
import { describe, expect, test } from 'vitest';
import { demoForum } from '../support/demo.ts';

const open = async (url, options?) => load(await (await fetch(url, options)).text());
const post = (url, fields = {}) =>
  fetch(url, { method: 'POST', body: new URLSearchParams(fields), redirect: 'manual' });
const withCookie = (response) => ({ headers: { cookie: response.headers.get('set-cookie').split(';')[0] } });

describe('changes', () => {
  const titles = async ({ truth }, boardId) =>
    (await open(truth.urlOf('board', boardId)))('.item-title a')
      .toArray()
      .map((link) => link.firstChild.data);

  test('a reply or a new thread goes to the top of its board, under the stickies', async () => {
    const forum = await demoForum('slugs');
    const { truth, change } = forum;
    change.addReply(104, 'Late <b>news</b>');
    change.addThread(1, { title: 'Brand new' });
    expect((await titles(forum, 1)).slice(0, 3)).toEqual([
      truth.thread(101).title,
      'Brand new',
      truth.thread(104).title,
    ]);
    expect((await open(truth.thread(104).url))('.message-body').last().text()).toBe('Late <b>news</b>');
    expect(truth.postCount).toBe(602);
  });

  test('a share of the threads gets a reply each', async () => {
    const { truth, change } = await demoForum('slugs', { posts: 10_000 });
    const ids = change.replyToShare(0.01);
    expect(new Set(ids).size).toBe(Math.ceil(truth.threadCount / 100));
    expect(truth.postCount).toBe(10_000 + ids.length);
  });

  test('an edit and a deletion leave the other posts their ids', async () => {
    const { truth, change } = await demoForum('slugs');
    change.deletePost(1002);
    change.editPost(1003, 'Second thoughts');
    const $ = await open(truth.thread(101).url);
    expect(
      $('article')
        .toArray()
        .map((article) => article.attribs.id),
    ).toEqual(['p1001', 'p1003', 'p1004']);
    expect($('#p1003 .message-body p').text()).toBe('Second thoughts');
  });

  test('a thread can be renamed, moved and deleted', async () => {
    const forum = await demoForum('slugs');
    const { url } = forum.truth.thread(104);
    forum.change.renameThread(104, 'Solved');
    forum.change.moveThread(104, 5);
    expect((await fetch(url)).url).toBe(`${forum.entryUrl}threads/solved.104/`);
    expect(await titles(forum, 5)).toContain('Solved');
    forum.change.deleteThread(104);
    expect((await fetch(url)).status).toBe(404);
  });

  test('a redesign keeps the URLs', async () => {
    const forum = await demoForum('tables');
    forum.redesign();
    const $ = await open(forum.sampleThreadUrl);
    expect([$('table').length, $('article').length]).toEqual([0, 10]);
  });
});

test('members only: the form lets a member in, acting links are recorded, and sessions expire', async () => {
  const { members, truth, sampleThreadUrl, origin } = await demoForum();
  const isWalled = async (options?) => (await open(sampleThreadUrl, options))('[type=password]').length === 1;
  members.isRequired = true;
  expect(await isWalled()).toBe(true);
  expect((await post(truth.urlOf('login'), { username: 'demo', password: 'wrong' })).headers.has('set-cookie')).toBe(
    false,
  );
  const member = withCookie(await post(truth.urlOf('login'), { username: 'demo', password: 'demo' }));
  const vote = (await open(sampleThreadUrl, member))('a:contains("Vote up")').attr('href');
  await fetch(origin + vote, member);
  expect(members.actions).toEqual([vote]);
  expect(await isWalled(member)).toBe(false);
  members.expireSessions();
  expect(await isWalled(member)).toBe(true);
});

test('a challenge stands until it is answered, and can come back', async () => {
  const { challenge, entryUrl } = await demoForum();
  challenge.raise();
  expect((await fetch(entryUrl)).status).toBe(403);
  const cleared = withCookie(await post(entryUrl));
  expect((await fetch(entryUrl, cleared)).status).toBe(200);
  challenge.raise();
  expect((await fetch(entryUrl, cleared)).status).toBe(403);
});

test('a script-built page is an empty shell, whose data grows by "load more"', async () => {
  const forum = await demoForum('slugs');
  forum.scripts = 'load-more';
  expect((await open(forum.sampleThreadUrl))('a')).toHaveLength(0);
  const shown = async (pages) => {
    const $ = load((await (await fetch(`${forum.sampleThreadUrl}?_pages=${pages}`)).json()).html);
    return [$('article').length, $('.load-more').length];
  };
  expect([await shown(1), await shown(3)]).toEqual([
    [10, 1],
    [24, 0],
  ]);
});

test('an intercept answers in place of the forum, or changes its reply', async () => {
  const forum = await demoForum();
  forum.intercept = async (path, { usual }) =>
    path.includes('thread') ? { ...(await usual()), status: 503 } : undefined;
  expect([(await fetch(forum.sampleThreadUrl)).status, (await fetch(forum.entryUrl)).status]).toEqual([503, 200]);
});
