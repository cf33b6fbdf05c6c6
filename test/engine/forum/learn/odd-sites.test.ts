import { expect, test } from 'vitest';
import { Router } from '../../../../electron/engine/forum/recipe/router.ts';
import { makeContent } from '../../../support/made-forum/content.ts';
import { dateOf, THEMES } from '../../../support/made-forum/markup.ts';
import { SCHEMES } from '../../../support/made-forum/schemes.ts';
import { madeForum } from '../../../support/made-forum/site.ts';
import { learn, walk } from '../../../support/made-forum/walk.ts';
import { serve } from '../../../support/serve.ts';

const kindsOf = (recipe, origin, addresses) =>
  addresses.map((address) => new Router(recipe).route(origin + address)?.kind);

test.each([
  [30, ['days=-1']],
  [-1, []],
])('asks for old threads if boards show %i days by default', async (shown, expected) => {
  const options = [1, 7, 30, 365, -1].map(
    (days) => `<option value="${days}"${days === shown ? ' selected' : ''}>${days}`,
  );
  const forum = await madeForum(SCHEMES['read.php?f=1&t=12&start=20'], (address, pages) => {
    const page = address.includes('list.php') ? pages.get(address.replace('&days=-1', '')) : undefined;
    return page && `${page.html}<form><select name="days">${options.join('')}</select></form>`;
  });
  const { recipe } = await learn(forum.threadUrl);
  expect(recipe.boardParameters).toEqual(expected);
  expect(recipe.rules.indexFlip.patterns).toEqual([String.raw`^/forum/list\.php\?f=(?<id>\d+)&start=(?<page>\d+)$`]);
});

test("takes the forum for the entry, not the site's news that links to it", async () => {
  const news = await madeForum(SCHEMES['a blog with titles at the root']);
  const scheme = SCHEMES['read.php?f=1&t=12&start=20'];
  const forum = await madeForum(scheme, async (address) => {
    if (address.startsWith('/forum/')) return undefined;
    const response = await fetch(news.origin + address);
    return { status: response.status, body: (await response.text()).replace('"/">Forum', `"${scheme.entry}">Forum`) };
  });
  expect((await learn(forum.threadUrl)).recipe.entryUrl).toBe(forum.entryUrl);
  expect((await learn(forum.urlOf('/'))).recipe.entryUrl).toBe(forum.entryUrl);
  expect((await learn(news.threadUrl.replace(news.origin, forum.origin))).recipe.entryUrl).toBe(forum.urlOf('/'));
});

test('takes a home page that lists every thread for the entry, though a board has sub-boards', async () => {
  const forum = await madeForum(SCHEMES['a home page that is the thread list']);
  for (const start of ['/c/fruit-trees/2', '/c/vegetables/1']) {
    expect((await learn(forum.urlOf(start))).recipe.entryUrl).toBe(forum.entryUrl);
  }
});

test('finds the one board of a forum, though a side bar lists all its threads', async () => {
  const forum = await madeForum(SCHEMES['three threads in one board']);
  const { recipe } = await learn(forum.urlOf('/forum/list.php?f=1'));
  expect(kindsOf(recipe, forum.origin, ['/forum/list.php?f=1', '/forum/recent'])).toEqual(['index', undefined]);
});

test("learns a forum that repeats a board's list under each of its threads", async () => {
  const forum = await madeForum({ ...SCHEMES['read.php?f=1&t=12&start=20'], sizes: [9, 7] }, (address, pages) => {
    const board = pages.get(`/forum/list.php?f=${/read\.php\?f=(\d+)/.exec(address)?.[1]}`);
    const list = board && /<table>.*<\/table>/s.exec(board.html)[0];
    return list && pages.get(address).html.replace(/<\/div>\s*<div><h5>/, `${list}$&`);
  });
  const { recipe } = await learn(forum.threadUrl);
  expect(await walk(forum, recipe)).toMatchObject({ missed: [], wasted: [] });
});

test('takes the index in the menu for the entry, where the forum opens on its recent threads', async () => {
  const scheme = { ...SCHEMES['/topic/12-title/page/2/'], entry: '/overview', root: '/' };
  const forum = await madeForum(scheme, (address, pages) =>
    pages
      .get(address === '/' ? '/recent' : address)
      ?.html.replace('>Forum<', '>Index<')
      .replace('"/overview">Growers', '"/">Growers'),
  );
  expect((await learn(forum.threadUrl)).recipe.entryUrl).toBe(forum.entryUrl);
});

test('takes the view of a whole thread where a board draws trees of single messages', async () => {
  const threads = makeContent({}).threads.slice(0, 12);
  const whole = (thread) => `/board/all?root=${thread.id}`;
  const item = (thread, post, extra = '') =>
    `<a href="/board/message?id=${post.id}">${thread.title}</a> by ${post.author}, ${dateOf(post)} ${extra}`;
  const tree = (thread) => {
    const [first, ...replies] = thread.posts;
    const opening = item(thread, first, `<small><a href="${whole(thread)}">whole thread</a></small>`);
    return `<ul><li>${opening}<ul>${replies.map((post) => `<li>${item(thread, post)}`).join('')}</ul></ul>`;
  };
  const pageOf = (title, main) => `<title>${title}</title><a href="/board/">Forum</a><h1>${title}</h1>${main}`;
  const shown = (post) => THEMES.blocks.post(post, `<a href="/user/${post.author}">${post.author}</a>`, '');
  const pages = new Map([['/board/', pageOf('Growers', threads.map(tree).join(''))]]);
  for (const thread of threads) {
    pages.set(whole(thread), pageOf(thread.title, thread.posts.map(shown).join('')));
    const footer = `<a href="${whole(thread)}">whole thread</a>`;
    for (const post of thread.posts)
      pages.set(`/board/message?id=${post.id}`, pageOf(thread.title, shown(post) + footer));
  }
  const { origin } = await serve((address) => pages.get(address) ?? null);
  const { recipe } = await learn(`${origin}/board/`);
  expect(kindsOf(recipe, origin, ['/board/all?root=999', '/board/message?id=999'])).toEqual(['thread', undefined]);
});
