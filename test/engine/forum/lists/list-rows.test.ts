import { expect, test } from 'vitest';
import { readListRows } from '../../../../electron/engine/forum/lists/list-rows.ts';
import { withPatterns } from '../../../../electron/engine/forum/recipe/extend.ts';
import { Router } from '../../../../electron/engine/forum/recipe/router.ts';
import { parsePage } from '../../../../electron/engine/page/parse.ts';
import { emptyRecipe } from '../../../../shared/recipe.ts';

const boards = withPatterns(emptyRecipe('https://pots.example/', 'Pots'), 'index', ['^/b/(?<id>\\d+)$']);
const router = new Router(withPatterns(boards, 'thread', ['^/t/(?<id>\\d+)$']));

test.each([
  ['main', true],
  ['site-footer', false],
])("a lone thread in #%s is the board's own: %s", (id, isListed) => {
  const html = `<h1>Swaps</h1><div id="${id}"><p><a href="/t/7">Kiln rules</a></p><p>104 posts</p></div>`;
  const page = parsePage(html, 'https://pots.example/b/2');
  const { threads } = readListRows(router.route(page.url), { page, router, dates: router.recipe.dates, servedAt: 0 });
  expect(threads).toMatchObject([{ title: 'Kiln rules', isListed }]);
});

test('a message that nobody answered is listed, also where most are replies', () => {
  const item = (id, replies = '') => `<li><a href="/t/${id}">Message ${id}</a>${replies && `<ul>${replies}</ul>`}</li>`;
  const html = `<ul>${item(1, item(2) + item(3) + item(4))}${item(5)}</ul><aside><a href="/t/6">Read this first</a></aside>`;
  const page = parsePage(html, 'https://pots.example/b/2');
  const trees = new Router({ ...router.recipe, threadPage: 'message' });
  const context = { page, router: trees, dates: trees.recipe.dates, servedAt: 0 };
  const { threads } = readListRows(trees.route(page.url), context);
  expect(threads.map(({ isListed }) => isListed)).toEqual([true, true, true, true, true, false]);
});
