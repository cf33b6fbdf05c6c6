import { expect, test } from 'vitest';
import { discover } from '../../../electron/engine/discover/discover.ts';
import { LinkRanker } from '../../../electron/engine/discover/link-ranker.ts';
import { listSites } from '../../../electron/engine/store/site-lists.ts';
import { formRows } from '../../../electron/engine/store/topic-rows.ts';
import { saveTopic } from '../../../electron/engine/store/topics.ts';
import { crawlTopics } from '../../../electron/engine/topic/crawl-topics.ts';
import { Distiller } from '../../../electron/engine/topic/distiller.ts';
import { DEFAULT_CRITERIA } from '../../../shared/discover.ts';
import { serve } from '../../support/serve.ts';
import { anchor, article, BEE_TEXT, BEES, pagesAsked, TRAM_TEXT, webCrawlOptions } from '../../support/web.ts';

const SEARCH_FORM = '<form action="/results"><input type="search" name="q"><button>Search</button></form>';
const LOGIN_FORM = '<form action="/in" method="post"><input name="user"><input type="password" name="p"></form>';

/** A site whose home page has `text` and `menu`. Any path that `pages` lacks is a bare page. */
const site = (text, menu = '', pages = {}) =>
  serve((path) => {
    if (path === '/robots.txt') return null;
    if (path === '/') return `<nav>${menu}</nav>${article('Home', `${text} ${text}`)}<aside>${LOGIN_FORM}</aside>`;
    return pages[path] ?? article('Page', 'Little to see.');
  });

function setUp(seeds) {
  const options = webCrawlOptions();
  const { project } = options;
  const topics = [saveTopic(project, { name: 'Bees', words: BEES, seeds: seeds.map(({ origin }) => `${origin}/`) })];
  const problems = [];
  const run = ({ maxPages = 100, searchUrl = null, isOwnSearch = false, ...criteria } = {}) =>
    discover({
      ...options,
      topics,
      maxPages,
      settings: { criteria: { ...DEFAULT_CRITERIA, ...criteria }, searchUrl, isOwnSearch },
      onSearchProblem: (problem) => problems.push(problem),
    });
  const rowOf = ({ origin }) => listSites(project, topics[0].id, null).rows.find(({ name }) => origin.endsWith(name));
  return { options, project, topics, run, rowOf, problems };
}

test('only the searchable forms of relevant sites are catalogued, and none is submitted', async () => {
  const withForm = { '/find': SEARCH_FORM };
  const trams = await site(TRAM_TEXT, anchor('/find', 'Search') + SEARCH_FORM, withForm);
  const bees = await site(BEE_TEXT, anchor('/privacy', 'Privacy') + anchor('/find', 'Search'), withForm);
  const { project, run, rowOf } = setUp([trams, bees]);
  await run();
  expect([...formRows(project)]).toMatchObject([
    { pageUrl: `${bees.origin}/find`, action: `${bees.origin}/results`, method: 'get', fields: [{ name: 'q' }] },
  ]);
  expect([pagesAsked(bees), pagesAsked(trams)]).toEqual([['/', '/find'], ['/']]);
  expect([rowOf(bees).state, rowOf(trams).state]).toEqual(['explored', 'off-topic']);
});

const wideMenu = ['oak', 'elm', 'ash', 'yew'].map((name) => anchor(`/${name}`, name)).join(' ');
const deep = { '/oak': anchor('/oak/leaf', 'leaf'), '/oak/leaf': SEARCH_FORM };

test.each([
  ['SC1', { maxDepth: 1 }, deep, 5],
  ['SC2', { pagesPerDepth: 2 }, {}, 3],
  ['SC3', {}, { '/oak': SEARCH_FORM }, 2],
  ['SC4', { barrenPerDepth: 3 }, {}, 4],
  ['SC5', { barrenPerSite: 1 }, {}, 2],
  ['no-links', {}, {}, 5],
])('%s ends the visit, and is recorded', async (stop, criteria, pages, requests) => {
  const bees = await site(BEE_TEXT, wideMenu, pages);
  const { run, rowOf } = setUp([bees]);
  expect(await run(criteria)).toMatchObject({ end: 'done', requests });
  expect(rowOf(bees).stop).toBe(stop);
});

test('SC4 goes one deeper, and a rerun with a wider criterion takes a site up again', async () => {
  const bees = await site(BEE_TEXT, wideMenu, deep);
  const { project, run } = setUp([bees]);
  await run({ barrenPerDepth: 1, maxDepth: 1 });
  await run({ barrenPerDepth: 1 });
  expect(pagesAsked(bees)).toEqual(['/', '/oak', '/oak/leaf']);
  expect([...formRows(project)]).toHaveLength(1);
});

test('a site that good sites cite waits in the high queue, with its frequency', async () => {
  const [often, once] = [await site(BEE_TEXT), await site(BEE_TEXT)];
  const cite = (...sites) => `${BEE_TEXT} ${sites.map(({ origin }) => anchor(origin, 'More')).join(' ')}`;
  const seeds = [await site(cite(often), SEARCH_FORM), await site(cite(often, once))];
  const { run, rowOf } = setUp(seeds);
  await run({ maxPages: 2 });
  expect(rowOf(often)).toMatchObject({ state: 'waiting', queue: 'high', frequency: 2 });
  expect(rowOf(once)).toMatchObject({ state: 'waiting', queue: 'low', frequency: 1 });
  expect(rowOf(often).rank).toBeGreaterThan(rowOf(once).rank);
});

test('reverse search takes the other links of a crawled page that cites a good site', async () => {
  const [good, other] = [await site(BEE_TEXT), await site(BEE_TEXT)];
  const hub = await site(`${TRAM_TEXT} ${anchor(good.origin, 'One')} ${anchor(other.origin, 'Two')}`);
  const { options, project, run, rowOf } = setUp([good]);
  const trams = saveTopic(project, { name: 'Trams', words: ['tram'], seeds: [`${hub.origin}/`] });
  await crawlTopics(await Distiller.open(project), { ...options, topics: [trams], maxPages: 1 });
  await run();
  expect(rowOf(other).state).toBe('explored');
  expect(pagesAsked(hub)).toEqual(['/']);
});

test('the link ranker learns a wording that it did not know from the paths that led to forms', () => {
  const link = (anchor, more = {}) => ({
    key: anchor,
    url: 'https://a.example/p',
    anchor,
    role: 'menu',
    newForms: 0,
    ...more,
  });
  const read = [
    link('Aineistot', { state: 'read' }),
    link('Finna', { state: 'read', parentKey: 'Aineistot', newForms: 1 }),
    link('Tapahtumat', { state: 'read' }),
  ];
  const ranker = new LinkRanker();
  const unknown = ranker.rank(link('Aineistot'), []);
  ranker.learn([new Map(read.map((one) => [one.key, one]))]);
  expect(ranker.rank(link('Aineistot'), [])).toBeGreaterThan(3 * unknown);
  expect(ranker.rank(link('Tapahtumat'), [])).toBeLessThan(unknown / 2);
});

const json = (value) => ({ headers: { 'content-type': 'application/json' }, body: JSON.stringify(value) });
const STOCK_ROBOTS = { headers: { 'content-type': 'text/plain' }, body: 'User-agent: *\nDisallow: /*?*q=*' };

test('the user’s own SearXNG finds sites for a topic with no seeds, outside the budget', async () => {
  const bees = await site(BEE_TEXT, SEARCH_FORM);
  const results = [{ url: `${bees.origin}/`, title: 'Bees', content: BEE_TEXT }, { url: 'magnet:?xt=1' }];
  const engine = await serve((path) => (path === '/robots.txt' ? STOCK_ROBOTS : json({ results })));
  const { project, run, problems } = setUp([]);
  expect(await run({ searchUrl: `${engine.origin}/searx/`, isOwnSearch: true })).toMatchObject({ requests: 1 });
  expect(engine.requests[0]).toBe('/searx/search?q=bee+hive+honey+queen+swarm&format=json&pageno=1');
  expect(engine.requests.map(decodeURIComponent).join()).toContain(`q=link:${new URL(bees.origin).host}`);
  expect([[...formRows(project)].length, problems]).toEqual([1, []]);
});

test.each([
  ['has JSON turned off', (path) => (path === '/robots.txt' ? null : { status: 403 })],
  ['robots.txt of', () => STOCK_ROBOTS],
  ['four JSON queries an hour', (path) => (path === '/robots.txt' ? null : { status: 429 })],
  [
    '(finder: CAPTCHA)',
    (_, { headers }) =>
      headers['accept-language'] ? json({ results: [], unresponsive_engines: [['finder', 'CAPTCHA']] }) : null,
  ],
  ['did not answer with SearXNG', (path) => (path === '/robots.txt' ? null : '<h1>Welcome</h1>')],
])('an instance that cannot be used is reported once (%s), and discovery goes on', async (words, answer) => {
  const bees = await site(BEE_TEXT);
  const { run, rowOf, problems } = setUp([bees]);
  await run({ searchUrl: (await serve(answer)).origin });
  expect(problems).toEqual([expect.stringContaining(words)]);
  expect(rowOf(bees).state).toBe('explored');
});

test('a site that has moved is followed to its new address', async () => {
  const moved = await site(BEE_TEXT);
  const old = await serve((path) => (path === '/' ? { status: 301, headers: { location: `${moved.origin}/` } } : null));
  const { run, rowOf } = setUp([old]);
  await run();
  expect(rowOf(old)).toMatchObject({ state: 'failed', problem: expect.stringContaining('moved') });
  expect([rowOf(moved).state, pagesAsked(moved)]).toEqual(['explored', ['/']]);
});
