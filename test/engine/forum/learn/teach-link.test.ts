import { expect, test } from 'vitest';
import { teachLink } from '../../../../electron/engine/forum/learn/teach-link.ts';
import { editRule, keepCorrections } from '../../../../electron/engine/forum/recipe/corrections.ts';
import { Router } from '../../../../electron/engine/forum/recipe/router.ts';
import { parsePage } from '../../../../electron/engine/page/parse.ts';
import { recipeOf } from '../../../support/recipes.ts';

const SITE = 'http://example.org';
const THREAD = String.raw`^/talk/(?<id>\d+)(?:-[^/?]*)?$`;
const row = (id, title) =>
  `<tr><td><a href="/talk/${id}-${title.toLowerCase().replaceAll(' ', '-')}">${title}</a>
   <small><a href="/talk/${id}-${title.toLowerCase().replaceAll(' ', '-')}?p=2">2</a></small><td><a href="/who/${id + 50}">Ann</a>`;
const home = parsePage('<ul><li><a href="/board/1">Soil</a><li><a href="/board/2">Seeds</a></ul>', `${SITE}/`);
const board = parsePage(
  `<table>${row(11, 'Clay or sand')}${row(12, 'Worms')}${row(13, 'Lime in autumn')}</table>
   <p><b>1</b> <a href="/board/1?from=1">2</a> <a href="/board/1?from=2">3</a>`,
  `${SITE}/board/1`,
);
const routeIn = (recipe, path) => new Router(recipe).route(SITE + path);

test('teaches a whole forum by four clicks', () => {
  let recipe = teachLink(recipeOf({}), home, `${SITE}/board/2`, 'index');
  recipe = teachLink(recipe, board, `${SITE}/talk/12-worms`, 'thread');
  recipe = teachLink(recipe, board, `${SITE}/board/1?from=1`, 'indexFlip');
  recipe = teachLink(recipe, board, `${SITE}/talk/12-worms?p=2`, 'threadFlip');
  expect(recipe.rules.thread.patterns).toEqual([THREAD]);
  expect(routeIn(recipe, '/board/77?from=1').key).toBe('index:77#1');
  expect(routeIn(recipe, '/talk/900-new?p=14').key).toBe('thread:900#14');
  expect(routeIn(recipe, '/who/61')).toBeNull();
});

test('mends a broken rule so that threads still join their further pages', () => {
  const broken = recipeOf({
    thread: String.raw`^/oops/(?<id>\d+)$`,
    threadFlip: String.raw`^/talk/(?<id>\d+)-.*p=(?<page>\d+)$`,
  });
  const recipe = teachLink(broken, board, `${SITE}/talk/12-worms`, 'thread');
  expect(routeIn(recipe, '/talk/13-x').listKey).toBe(routeIn(recipe, '/talk/13-x?p=2').listKey);
});

test('moves links from the rule that had them', () => {
  const recipe = teachLink(recipeOf({ thread: String.raw`^/\w+/(?<id>\d+)` }), home, `${SITE}/board/1`, 'index');
  expect(routeIn(recipe, '/board/5').kind).toBe('index');
  expect(routeIn(recipe, '/talk/5').kind).toBe('thread');
});

test('stops following links like one, and follows them again when told', () => {
  const never = teachLink(recipeOf({ thread: String.raw`^/\w+/(?<id>\d+)` }), board, `${SITE}/who/61`, 'never');
  expect(routeIn(never, '/who/9')).toBeNull();
  expect(routeIn(never, '/talk/9-x').kind).toBe('thread');
  expect(routeIn(teachLink(never, board, `${SITE}/who/61`, 'thread'), '/who/9').kind).toBe('thread');
});

test('says what to do first, and refuses a link to another site', () => {
  expect(() => teachLink(recipeOf({}), board, `${SITE}/talk/12-worms?p=2`, 'threadFlip')).toThrow(
    /a thread's link first/,
  );
  expect(() => teachLink(recipeOf({}), board, 'http://example.net/talk/1', 'thread')).toThrow(/off the forum/);
});

test('relearning keeps what the user added and took out', () => {
  const learned = recipeOf({ thread: ['^/a/', '^/b/'] });
  const edited = {
    ...editRule(learned, 'thread', { patterns: ['^/a/', '^/mine/'], exclude: ['print'] }),
    never: ['x'],
  };
  const relearned = keepCorrections(edited, recipeOf({ thread: ['^/b/', '^/c/'] }));
  expect(relearned.rules.thread).toMatchObject({ patterns: ['^/mine/', '^/c/'], exclude: ['print'] });
  expect(relearned.never).toEqual(['x']);
});

test('leaves the page numbers beside a title out of its pattern', () => {
  const rows = [7, 8].map(
    (id) =>
      `<tr><td><a href="/thread-${id}-1-1.html">Pruning, part ${id + 3}</a> <a href="/thread-${id}-2-1.html">2</a>`,
  );
  const recipe = teachLink(
    recipeOf({}),
    parsePage(`<table>${rows.join('')}</table>`, `${SITE}/`),
    '/thread-7-1-1.html',
    'thread',
  );
  expect(routeIn(recipe, '/thread-9-1-4.html').listKey).toBe('thread:9');
});

test('covers the boards of every category from a click on one', () => {
  const group = (name, boards) =>
    `<li><h2><a href="/f/${name}/">${name}</a></h2><ul>${boards.map((one) => `<li><a href="/f/${name}/${one}/">${one}</a>`).join('')}</ul><p>12<p>340`;
  const page = parsePage(
    `<ul>${group('garden', ['soil', 'seeds'])}${group('house', ['pots', 'light'])}</ul>`,
    `${SITE}/`,
  );
  expect(routeIn(teachLink(recipeOf({}), page, '/f/garden/soil/', 'index'), '/f/house/pots/').kind).toBe('index');
});
