import { expect, test } from 'vitest';
import { readListRows } from '../../../../electron/engine/forum/lists/list-rows.ts';
import { Router } from '../../../../electron/engine/forum/recipe/router.ts';
import { mayAct, withoutTitle } from '../../../../electron/engine/net/actions.ts';
import { findPager } from '../../../../electron/engine/page/pager/pager.ts';
import { parsePage } from '../../../../electron/engine/page/parse.ts';
import { pathOf, recipeCrawler } from '../../../support/crawler.ts';
import { makeContent } from '../../../support/made-forum/content.ts';
import { dateOf, link, THEMES } from '../../../support/made-forum/markup.ts';
import { SCHEMES } from '../../../support/made-forum/schemes.ts';
import { madeForum } from '../../../support/made-forum/site.ts';
import { learn } from '../../../support/made-forum/walk.ts';
import { recipeOf } from '../../../support/recipes.ts';
import { serve } from '../../../support/serve.ts';

const QUERY_IDS = SCHEMES['read.php?f=1&t=12&start=20'];
const redirect = (location) => ({ status: 301, headers: { location }, body: '' });

async function crawlFrom(url) {
  const { recipe } = await learn(url);
  const crawler = recipeCrawler(recipe);
  await crawler.crawl();
  return { ...crawler, recipe };
}

function expectWhole(crawler, threads) {
  const stored = [...Map.groupBy(crawler.rows(), ({ threadUrl }) => threadUrl).values()];
  expect(stored.map((posts) => `${posts[0].threadTitle} ${posts.length}`).sort()).toEqual(
    threads.map(({ title, posts }) => `${title} ${posts.length}`).sort(),
  );
}

test.each([
  ['holds the id', (t, p) => `/forum/${t.slug}-t${t.id}${p > 1 ? `-s${p}` : ''}.html`],
  ['holds only the title', (t, p) => `/forum/talk/${t.slug}/${p > 1 ? `?page=${p}` : ''}`],
])('follows rows that redirect to an address that %s', async (_, thread) => {
  const scheme = { ...QUERY_IDS, thread, rowLink: ({ id }) => `/forum/read.php?t=${id}` };
  const forum = await madeForum(scheme, (address) => {
    const old = forum.content.threads.find((one) => scheme.rowLink(one) === address);
    return old && redirect(thread(old, 1));
  });
  const crawler = await crawlFrom(forum.entryUrl);
  expectWhole(crawler, forum.content.threads);
  const boards = new Map(forum.content.threads.map(({ title, board }) => [title, board.title]));
  expect(crawler.rows().filter(({ threadTitle, board }) => boards.get(threadTitle) !== board)).toEqual([]);
  forum.requests.length = 0;
  await crawler.update();
  expect(forum.requests.filter((address) => !/robots|index|list/.test(address))).toEqual([]);
});

test.each([
  ['a frameset', '<frameset cols="20%,*"><frame src="/forum/help"><frame src="/forum/index.php"></frameset>'],
  ['an inline frame', '<h1>Our club</h1><iframe src="/forum/index.php" width="100%" height="900"></iframe>'],
])('finds a forum inside %s', async (_, shell) => {
  const forum = await madeForum(QUERY_IDS, (address) => (address === '/' ? `<title>Club</title>${shell}` : undefined));
  expect((await learn(`${forum.origin}/`)).recipe.entryUrl).toBe(forum.entryUrl);
});

const ROWS_A_PAGE = 8;

/** A forum whose home pages through `listed`. `pager(page)` draws the way on, and `pageAt(address)` reads it back. */
async function flatForum({
  pager,
  pageAt,
  threadPath = ({ id }) => `/t/${id}`,
  hidden = () => false,
  menu = '',
  pages = {},
}) {
  const { threads, boards } = makeContent({ sizes: [12, 12, 12], postsIn: () => 3 });
  const listed = threads.filter((thread) => !hidden(thread));
  const { list, row, post } = THEMES.table;
  const category = ({ id, title }) => link(`/c/${id}`, title);
  const rowOf = (thread) =>
    row(
      link(threadPath(thread), thread.title),
      category(thread.board),
      thread.posts.length - 1,
      dateOf(thread.posts[2]),
    );
  const frame = (title, main) =>
    `<title>${title}</title><nav>${link('/', 'Home')} ${menu}</nav><h1>${title}</h1>${main}`;
  const site = await serve((address) => {
    const thread = threads.find((one) => threadPath(one) === address);
    const board = boards.find(({ id }) => address === `/c/${id}`);
    const page = address === '/' ? 1 : pageAt(address);
    if (pages[address]) return frame(...pages[address]);
    if (thread) {
      const posts = thread.posts.map((one) => post(one, link(`/u/${one.author}`, one.author), ''));
      return frame(thread.title, `<p class="crumbs">${category(thread.board)}</p><div>${posts.join('')}</div>`);
    }
    if (board)
      return frame(
        board.title,
        list([...board.threads.filter(hidden), ...listed.filter((one) => one.board === board)].map(rowOf)),
      );
    const rows = listed.slice((page - 1) * ROWS_A_PAGE, page * ROWS_A_PAGE);
    return page ? frame('Latest', list(rows.map(rowOf)) + pager(page, page * ROWS_A_PAGE < listed.length)) : null;
  });
  return { ...site, threads };
}

const numbered = {
  pager: (page, goesOn) => (goesOn ? link(`/?page=${page + 1}`, 'Next') : ''),
  pageAt: (address) => Number(/page=(\d+)/.exec(address)?.[1]),
};

test.each([
  ['a date', (page) => `/?upto=2024-0${page}-01`],
  ['a token in the path', (page) => `/older/k${page}zQx`],
  ['a token in the query', (page) => `/?seek=k${page}zQx`],
])("follows a list's rel=next to %s, past a link back", async (_, addressOf) => {
  const back = (page) => addressOf(page).replace('zQx', 'bKw').replace(/01$/, '28');
  const forum = await flatForum({
    pager: (page, goesOn) =>
      (page > 1 ? `<a rel="prev" href="${back(page - 1)}">Fresher talk</a>` : '') +
      (goesOn ? `<a rel="next" href="${addressOf(page + 1)}">Earlier talk</a>` : ''),
    pageAt: (address) => [1, 2, 3, 4, 5].find((page) => [addressOf(page), back(page)].includes(address)),
  });
  expectWhole(await crawlFrom(`${forum.origin}/`), forum.threads);
});

test('reads the categories too, but only where they list threads that the home leaves out', async () => {
  const hiding = await flatForum({ ...numbered, hidden: (thread) => thread === thread.board.threads.at(-1) });
  expectWhole(await crawlFrom(`${hiding.origin}/`), hiding.threads);
  const open = await flatForum(numbered);
  expect((await learn(`${open.origin}/`)).recipe.rules.index.patterns).toEqual([]);
});

test("a blog's fixed pages are no threads, though their addresses look alike", async () => {
  const about = [
    'About us',
    '<p>By ann, 3 May 2019</p><p>We are a club of gardeners who meet on Mondays in the hall.</p>',
  ];
  const forum = await flatForum({
    ...numbered,
    threadPath: ({ slug }) => `/${slug}/`,
    menu: link('/about-us/', 'About us'),
    pages: { '/about-us/': about },
  });
  const crawler = await crawlFrom(`${forum.origin}/${forum.threads[3].slug}/`);
  expect(new Router(crawler.recipe).route(`${forum.origin}/about-us/`)?.kind).toBe('thread');
  expect(forum.requests).not.toContain('/about-us/');
  expectWhole(crawler, forum.threads);
});

test("the arrow to a row's last post is no pager", () => {
  const row = (id) =>
    `<tr><td><a href="/f/${id}-t">Title</a><td><a class="arrow-right" href="/f/${id}-t?p=${id}0#post${id}0"></a>`;
  expect(findPager(parsePage(`<table>${row(11)}${row(12)}</table>`, 'http://example.org/f')).links).toEqual([]);
});

test.each([
  ['/topic/12/react', 'React', false],
  ['/talk/trash.html?page=2', 'Trash!', false],
  ['/topic/12/react/delete', 'React', true],
  ['/topic/12/trash', 'Pears', true],
  ['/topic/12?do=trash', 'Trash', true],
])('%s, listed as "%s", may act: %s', (path, title, acts) => {
  expect(mayAct(withoutTitle(`http://example.org${path}`, title))).toBe(acts);
});

test.each([
  [
    ['React', 'Trash', 'Pears'],
    ['/topic/0/react', '/topic/1/trash', '/topic/2/pears'],
  ],
  [['React'], []],
])('signed in, of the threads %j it reads %j, and presses no button', async (titles, read) => {
  const row = (title, id) =>
    `<tr><td><a href="/topic/${id}/watch">Watch</a><td><a href="/topic/${id}/${title.toLowerCase()}">${title}</a><td>3<td>40`;
  const site = await serve((path) =>
    path === '/' ? `<table>${titles.map(row).join('')}</table>` : `<p>On ${path}</p>`,
  );
  const recipe = recipeOf(
    { thread: '^/topic/(?<id>\\d+)/\\w+$' },
    { entryUrl: `${site.origin}/`, template: { layouts: [{ body: 'p' }] } },
  );
  const crawler = recipeCrawler(recipe, { signedIn: true });
  await crawler.crawl();
  expect(
    crawler
      .rows()
      .map(({ threadUrl }) => pathOf(threadUrl))
      .sort(),
  ).toEqual(read);
  expect(site.requests.filter((path) => path.endsWith('watch'))).toEqual([]);
});

test("a footer's links are no rows of a blog, though they stand where the rows do", () => {
  const tile = (slug, names = '') => `<div class="${names}"><a href="/${slug}/">All about ${slug}</a></div>`;
  const html = `<div>${tile('pears')}${tile('buns', 'tag-cookie')}${tile('figs')}</div><div id="footer">${tile('us')}</div>`;
  const router = new Router(recipeOf({ thread: '^/(?<id>[^/]+)/$' }));
  const page = parsePage(html, 'http://example.org/');
  const { threads } = readListRows(router.route(page.url), { page, router, dates: router.recipe.dates, servedAt: 0 });
  expect(threads.map(({ route }) => pathOf(route.url))).toEqual(['/pears/', '/buns/', '/figs/']);
});

test.each([
  ['a form', (back) => `<form method="post"><input type="hidden" value="${back}"><button>Igen</button></form>`],
  ['a link', (back) => `<a href="/forum/igen?hova=${encodeURIComponent(back)}">Igen, tovább</a>`],
])('stops at a question that is answered by %s, and does not answer it', async (_, answer) => {
  const site = await serve((path) => {
    if (path === '/robots.txt') return null;
    const back = new URL(path, site.origin).searchParams.get('hova');
    return back
      ? `<title>Kert</title><p>Elmúltál már tizennyolc?</p>${answer(back)}`
      : { status: 302, headers: { location: `/kor?hova=${encodeURIComponent(path)}` } };
  });
  await expect(learn(`${site.origin}/forum/read.php?t=3`)).rejects.toMatchObject({ code: 'consent' });
  expect(site.requests.filter((path) => path.includes('igen'))).toEqual([]);
});

test('pages that are forbidden at first are fetched later in the same run', async () => {
  const tries = new Map();
  const forum = await madeForum(QUERY_IDS, (address) => {
    tries.set(address, (tries.get(address) ?? 0) + 1);
    return limited.includes(address) && tries.get(address) < 3 ? { status: 403, body: '' } : undefined;
  });
  const limited = [];
  const crawler = recipeCrawler((await learn(forum.entryUrl)).recipe);
  limited.push(...forum.content.threads.slice(0, 2).map((thread) => QUERY_IDS.thread(thread, 1)));
  tries.clear();
  expect((await crawler.crawl()).notes).toEqual([]);
  expect([...tries.values()].filter((count) => count === 3)).toHaveLength(2);
  expectWhole(crawler, forum.content.threads);
});

test.each([
  ['via*', (trail) => `via${trail.length}=1`],
  ['via', (_, address) => `via=${address.length}`],
])('drops parameters that pile up from link to link (%s)', async (name, oneMore) => {
  const forum = await madeForum(QUERY_IDS, (address, pages) => {
    const trail = address.match(/via\d*=\d+/g) ?? [];
    const query = [...trail, oneMore(trail, address)].join('&amp;');
    return pages
      .get(address.replace(/[?&]via.*/, ''))
      ?.html.replace(/href="([^"#]*)/g, (start) => `${start}${start.includes('?') ? '&amp;' : '?'}${query}`);
  });
  const crawler = await crawlFrom(forum.threadUrl);
  expect(crawler.recipe.ignoredParameters).toEqual([name]);
  expectWhole(crawler, forum.content.threads);
});
