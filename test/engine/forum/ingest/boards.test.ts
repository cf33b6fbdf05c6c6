import { expect, test } from 'vitest';
import { ownBoardOf } from '../../../../electron/engine/forum/read/own-board.ts';
import { Router } from '../../../../electron/engine/forum/recipe/router.ts';
import { parsePage } from '../../../../electron/engine/page/parse.ts';
import { boardTotals } from '../../../../electron/engine/store/boards.ts';
import { recipeCrawler } from '../../../support/crawler.ts';
import { recipeOf } from '../../../support/recipes.ts';
import { serve } from '../../../support/serve.ts';

const RULES = { index: '^/b/(?<id>\\d+)$', thread: '^/t/(?<id>\\d+)$' };
const [home, plants, pears] = ['<a href="/">Home</a>', '<a href="/b/1">Plants</a>', '<a href="/b/2">Pears</a>'];

test.each([
  ['a named trail', `<ol class="crumbs"><li>${home}<li>${plants}<li>${pears}<li>A title</ol>`, 'Pears'],
  ['a trail that ends in the thread', `<p>${home} » ${pears} » <a href="/t/7">Pears</a></p>`, 'Pears'],
  ['arrows inside wrappers', `<b>${home}</b><span> &gt; ${plants}</span><span> &gt; ${pears}</span>`, 'Pears'],
  ['arrows that point back', `${home} <b>‹</b> ${pears}`, 'Pears'],
  ['a name that is cut short', `${home} › <a href="/b/2">Pears and qui…</a>`, ''],
  ['a trail that goes on past the boards', `${home} › ${plants} › <a href="/sub/9">Quinces</a>`, undefined],
  ['a menu with bullets', `» ${home}<br>» ${plants}<br>» ${pears}`, undefined],
  ['a row of boards', `${plants} » ${pears}`, undefined],
  ['a link to another thread', `${home} » ${plants} » <a href="/t/8">Other</a>`, undefined],
])("reads a thread's own board from %s", (_, html, title) => {
  const router = new Router(recipeOf(RULES));
  const page = parsePage(html, 'http://example.org/t/7');
  expect(ownBoardOf(page, router, router.route(page.url))?.title).toBe(title);
});

/** Board 1 shows the latest threads of all, and thread 1 is pinned everywhere. Lists leave "Garden" out of the names. */
async function garden({ hasTrails = true, taught = [] } = {}) {
  const names = { 1: 'Latest', 2: 'Pears', 3: 'Roses' };
  const boardOf = { 1: 3, 2: 2, 3: 2, 4: 3 };
  const row = (href, name) => `<tr><td><a href="${href}">${name}</a><td>0<td>2024-03-01 10:00`;
  const site = await serve((path) => {
    const [, kind, id] = path.split('/');
    const shown = Object.keys(boardOf).filter((thread) => id === '1' || thread === '1' || boardOf[thread] === +id);
    if (path === '/') return `<table>${Object.entries(names).map(([at, name]) => row(`/b/${at}`, name))}</table>`;
    if (kind === 'b') return `<table>${shown.map((thread) => row(`/t/${thread}`, `Thread ${thread}`))}</table>`;
    const trail = hasTrails ? `<p>${home} › <a href="/b/${boardOf[id]}">Garden ${names[boardOf[id]]}</a></p>` : '';
    return kind === 't'
      ? `${trail}<h1>Thread ${id}</h1><a class="by" href="/x">Stray</a><div>Words of ${id}</div>`
      : null;
  });
  const template = { layouts: [{ body: 'div' }], title: ['h1'], board: ['a.by'], taught };
  const crawler = recipeCrawler(recipeOf(RULES, { entryUrl: `${site.origin}/`, template }));
  await crawler.crawl();
  const boards = () =>
    crawler
      .rows()
      .sort((a, b) => a.threadTitle.localeCompare(b.threadTitle))
      .map(({ board }) => board);
  return { ...crawler, boards, boardOf, requests: site.requests };
}

test("a thread's trail wins over a list of the latest, a pin and a stray link, through updates and a move", async () => {
  const forum = await garden();
  const right = ['Garden Roses', 'Garden Pears', 'Garden Pears', 'Garden Roses'];
  expect(forum.boards()).toEqual(right);
  forum.requests.length = 0;
  await forum.update();
  expect(forum.requests.filter((path) => path.startsWith('/t/'))).toEqual([]);
  expect(forum.boards()).toEqual(right);
  expect(boardTotals(forum.project, forum.id).map(({ title, listedThreads }) => [title, listedThreads])).toEqual([
    ['Latest', 0],
    ['Garden Pears', 2],
    ['Garden Roses', 2],
  ]);

  for (const board of [3, 2]) {
    forum.boardOf[2] = board;
    await forum.update();
    expect(forum.boards()[1]).toBe(board === 3 ? 'Garden Roses' : 'Garden Pears');
  }
});

test("without a trail the list's board wins over the template's, unless that was taught", async () => {
  expect((await garden({ hasTrails: false })).boards()).not.toContain('Stray');
  expect((await garden({ taught: ['board'] })).boards()).toEqual(Array(4).fill('Stray'));
});
