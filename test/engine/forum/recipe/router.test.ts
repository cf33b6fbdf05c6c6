import { describe, expect, test } from 'vitest';
import { Router } from '../../../../electron/engine/forum/recipe/router.ts';
import { parsePage } from '../../../../electron/engine/page/parse.ts';
import { recipeOf } from '../../../support/recipes.ts';

const SITE = 'http://example.org';
const RULES = {
  index: String.raw`^/list\.php\?f=(?<id>\d+)$`,
  indexFlip: [String.raw`^/list\.php\?f=(?<id>\d+)&start=(?<page>\d+)$`, String.raw`^/page/(?<page>\d+)/$`],
  thread: { patterns: [String.raw`^/t/[^/?]*\.(?<id>\d+)/(?<omit>unread)?$`], exclude: [String.raw`\.666/`] },
  threadFlip: String.raw`^/t/[^/?]*\.(?<id>\d+)/page-(?<page>\d+)$`,
};
const routerWith = (rest = {}, rules = RULES) => new Router(recipeOf(rules, rest));
const pageOf = (path, hrefs, more = '') =>
  parsePage(hrefs.map((href) => `<a href="${href}">x</a>`).join('') + more, SITE + path);
const followed = (router, page) => router.linksOf(page).map(({ route }) => route.url.replace(SITE, ''));

describe('route', () => {
  test('gives one key to every spelling of a first page', () => {
    const urls = ['/t/old.5/', '/t/new.5/page-1', '/t/new.5/unread', `/t/x.5/?sid=${'a1'.repeat(16)}`, '/t/x.5/#p3'];
    expect(new Set(urls.map((url) => routerWith().route(SITE + url).key))).toEqual(new Set(['thread:5#0']));
  });

  test('joins and orders the pages of a list', () => {
    expect(routerWith().route(`${SITE}/t/x.5/page-3`)).toMatchObject({
      rule: 'threadFlip',
      listKey: 'thread:5',
      page: 3,
    });
    expect(routerWith().route(`${SITE}/list.php?f=5&start=0`)).toMatchObject({ listKey: 'index:5', page: 0 });
    expect(routerWith().route(`${SITE}/page/1/`).key).toBe(routerWith().route(`${SITE}/`).key);
  });

  test('keeps page 1 apart where pages count from 0', () => {
    expect(routerWith({ firstPage: { thread: 0 } }).route(`${SITE}/t/x.5/page-1`).page).toBe(1);
  });

  test('tells apart the pages that cursors name', () => {
    const router = routerWith({}, { indexFlip: String.raw`^/\?after=(?<page>[^&]+)$` });
    expect(router.route(`${SITE}/?after=ab1`).key).not.toBe(router.route(`${SITE}/?after=ab2`).key);
  });

  test('fetches without session ids and omitted parts, and with fixed parameters', () => {
    const router = routerWith({ ignoredParameters: ['who'], boardParameters: ['days=0'] });
    expect(router.route(`${SITE}/list.php?who=x&f=2&days=30`).url).toBe(`${SITE}/list.php?f=2&days=0`);
    expect(router.route(`${SITE}/t/caf%C3%A9.5/unread`).url).toBe(`${SITE}/t/caf%C3%A9.5/`);
  });

  test('follows the forum to www, https and a host that it moved to, and nowhere else', () => {
    const router = routerWith();
    expect(router.route('https://www.example.org/t/x.5/').key).toBe('thread:5#0');
    expect(router.route('https://www.example.org/').kind).toBe('entry');
    expect(router.route('http://example.net/t/x.5/')).toBeNull();
    router.addHost('http://example.net/');
    expect(router.route('http://example.net/t/x.5/').key).toBe('thread:5#0');
  });

  test('matches letters of any script as they are read', () => {
    const router = routerWith({}, { thread: '^/тема/(?<id>[^/]+)$' });
    expect(router.route(new URL('/тема/привет', SITE).href).listKey).toBe('thread:привет');
  });

  test('explains a match, an exclusion and a miss', () => {
    const router = routerWith({ never: ['f=9$'] });
    expect(router.explain(`${SITE}/t/x.5/`)).toMatch(/^It is a thread: it matches/);
    expect(router.explain(`${SITE}/t/x.666/`)).toMatch(/excluded by/);
    expect(router.explain(`${SITE}/list.php?f=9`)).toMatch(/never followed/);
    expect(router.explain(`${SITE}/login`)).toMatch(/^No rule matches/);
    expect(router.explain('http://example.net/')).toMatch(/another site/);
  });
});

describe('linksOf', () => {
  test('gives each page once, and no further page of a thread that a post mentions', () => {
    const page = pageOf('/t/x.5/', ['/t/x.5/', 'page-2', 'page-2#top', '/t/y.6/page-9', '/t/y.6/unread', '/login']);
    expect(followed(routerWith(), page)).toEqual(['/t/x.5/page-2', '/t/y.6/']);
  });

  test('follows a next page that only the head names', () => {
    expect(followed(routerWith(), pageOf('/', [], '<link rel="next" href="/page/2/">'))).toEqual(['/page/2/']);
  });

  test('walks backwards where the plain URL shows the last page', () => {
    const router = routerWith({ barePage: 'last', firstPage: { thread: 0 } });
    const bare = pageOf('/t/x.5/', ['page-3#c31', 'page-2#comments'], '<p id="comments"><p id="c31">');
    expect(followed(router, bare)).toEqual(['/t/x.5/page-2']);
    expect(followed(router, pageOf('/t/x.5/page-2', ['page-3', 'page-1']))).toEqual(['/t/x.5/page-1']);
  });
});

test("a home page that is a folder is also known by the folder's index file", () => {
  const router = new Router(recipeOf({ thread: '^/talk/t(?<id>\\d+)$' }, { entryUrl: 'http://example.org/talk/' }));
  expect(router.route('http://example.org/talk/index.php')).toMatchObject({
    kind: 'entry',
    url: 'http://example.org/talk/',
  });
  expect(router.route('http://example.org/index.php')).toBeNull();
});
