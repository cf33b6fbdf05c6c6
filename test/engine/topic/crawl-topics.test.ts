import { expect, test } from 'vitest';
import { listTopicLinks, topicCounts } from '../../../electron/engine/store/topic-lists.ts';
import { topicPageRows } from '../../../electron/engine/store/topic-rows.ts';
import { removeTopic, saveTopic } from '../../../electron/engine/store/topics.ts';
import { webPageId } from '../../../electron/engine/store/web-pages.ts';
import { crawlTopics } from '../../../electron/engine/topic/crawl-topics.ts';
import { Distiller } from '../../../electron/engine/topic/distiller.ts';
import { PATIENCE } from '../../../electron/engine/topic/topic-policy.ts';
import { serve } from '../../support/serve.ts';
import { anchor, article, BEE_TEXT, BEES, pagesAsked, TRAM_TEXT, webCrawlOptions } from '../../support/web.ts';

const TRAMS = ['tram', 'depot', 'rails', 'ticket', 'terminus'];
const CHAIN = 12;

/** A start page that leads to a chain of pages about bees, and to one about trams. */
function twoChains(path) {
  const [, subject, number] = path.match(/^\/(bee|tram)\/(\d+)$/) ?? [];
  const onward = (to, at) =>
    `<p>${to === 'bee' ? BEE_TEXT : TRAM_TEXT} ${anchor(`/${to}/${at}`, `More on the ${to}`)}</p>`;
  const filler = `<p>${'Nothing else is listed at present. '.repeat(30)}</p>`;
  if (path === '/')
    return article('Start', filler, anchor('/tram/1', 'The tram') + filler + anchor('/bee/1', 'The bee'));
  if (!subject) return null;
  const more = Number(number) < CHAIN ? onward(subject, Number(number) + 1) : '';
  return article(`${subject} ${number}`, subject === 'bee' ? BEE_TEXT : TRAM_TEXT, more);
}

function setUp(seeds, wordLists = { Bees: BEES }) {
  const options = webCrawlOptions({ concurrency: 1 });
  const { project } = options;
  const topics = Object.entries(wordLists).map(([name, words]) => saveTopic(project, { name, words, seeds }));
  const crawl = async (more = {}) => crawlTopics(await Distiller.open(project), { ...options, topics, ...more });
  const kept = (name = 'Bees') =>
    [...topicPageRows(project)].filter(({ topic }) => topic === name).map(({ title }) => title);
  return { options, project, topics, crawl, kept };
}

test('the budget goes on the topic, and a rerun goes on without fetching anything again', async () => {
  const site = await serve(twoChains);
  const { crawl, kept } = setUp([`${site.origin}/`]);
  expect(await crawl({ maxPages: 6 })).toMatchObject({ end: 'limit', requests: 6 });
  expect(pagesAsked(site)).toEqual(['/', '/bee/1', '/bee/2', '/bee/3', '/bee/4', '/bee/5']);

  expect(await crawl()).toMatchObject({ end: 'done' });
  expect(new Set(site.requests).size).toBe(site.requests.length);
  expect(kept().sort()).toEqual(Array.from({ length: CHAIN }, (_, at) => `bee ${at + 1}`).sort());
});

test('two topics share the budget and the pages', async () => {
  const site = await serve(twoChains);
  const { crawl, kept } = setUp([`${site.origin}/`], { Bees: BEES, Trams: TRAMS });
  await crawl({ maxPages: 15 });
  expect(new Set(pagesAsked(site)).size).toBe(15);
  expect(kept('Bees').length).toBeGreaterThanOrEqual(5);
  expect(kept('Trams').length).toBeGreaterThanOrEqual(5);
  expect(kept('Trams').every((title) => title.startsWith('tram'))).toBe(true);
});

test('topics that run as separate crawls wait for the seed that they share', async () => {
  const site = await serve(twoChains);
  const { options, project, topics, kept } = setUp([`${site.origin}/`], { Bees: BEES, Trams: TRAMS });
  const distiller = await Distiller.open(project);
  await Promise.all(topics.map((topic) => crawlTopics(distiller, { ...options, topics: [topic] })));
  expect(pagesAsked(site)).toHaveLength(2 * CHAIN + 1);
  expect([kept('Bees').length, kept('Trams').length]).toEqual([CHAIN, CHAIN]);
});

test('a topic that is added later is given the pages already fetched, and removing it leaves the others', async () => {
  const site = await serve(twoChains);
  const { project, crawl, kept } = setUp([`${site.origin}/`]);
  await crawl({ maxPages: 4 });
  const wax = saveTopic(project, { name: 'Wax', words: ['wax', 'comb', 'pollen'], seeds: [] });
  await (await Distiller.open(project)).setTopic(wax);
  expect(kept('Wax')).toHaveLength(3);
  removeTopic(project, wax.id);
  expect([kept('Wax').length, kept('Bees').length]).toEqual([0, 3]);
});

test('a host that hangs holds up no other, and pausing loses nothing', async () => {
  const pause = new AbortController();
  let isHanging = true;
  const slow = await serve((path) => (path === '/' && isHanging ? undefined : article('Slow bee', BEE_TEXT)));
  const quick = await serve((path) => {
    if (path === `/bee/${CHAIN}`) pause.abort();
    return twoChains(path);
  });
  const { crawl, kept } = setUp([`${slow.origin}/`, `${quick.origin}/bee/1`]);
  await expect(crawl({ signal: pause.signal })).rejects.toMatchObject({ name: 'AbortError' });
  expect(kept()).toHaveLength(CHAIN - 1);
  isHanging = false;
  await crawl();
  expect(kept()).toHaveLength(CHAIN + 1);
});

test('links that are not followed are listed with the reason, and a redirect fetches no page twice', async () => {
  const links = ['/a.pdf', '/private/x', '/gone', '/logout', '/old', '/new'].map((path) => anchor(path, 'bee hive'));
  const site = await serve((path) => {
    if (path === '/robots.txt')
      return { body: 'User-agent: *\nDisallow: /private', headers: { 'content-type': 'text/plain' } };
    if (path === '/old') return { status: 301, headers: { location: '/new' } };
    return { '/': article('Bees', BEE_TEXT, links.join(' ')), '/new': article('New', BEE_TEXT) }[path] ?? null;
  });
  const { project, topics, crawl } = setUp([`${site.origin}/`]);
  await crawl();
  await crawl();
  expect(pagesAsked(site).sort()).toEqual(['/', '/gone', '/new', '/old']);
  const { rows } = listTopicLinks(project, topics[0].id, 'refused', null);
  expect(Object.fromEntries(rows.map(({ url, reason }) => [new URL(url).pathname, reason]))).toEqual({
    '/a.pdf': expect.stringContaining('a file'),
    '/private/x': expect.stringContaining('robots.txt'),
    '/gone': expect.stringContaining('404'),
    '/logout': expect.stringContaining('change something'),
  });
  expect(topicCounts(project, topics[0].id).waiting).toBe(0);
});

test('a few pages off the topic are crossed, but not an endless run of them', async () => {
  const site = await serve((path) => {
    const at = Number(path.slice(1));
    return article(`Page ${at}`, at === 4 ? BEE_TEXT : TRAM_TEXT, `<nav>${anchor(`/${at + 1}`, 'Next')}</nav>`);
  });
  const { crawl, kept } = setUp([`${site.origin}/1`]);
  expect(await crawl()).toMatchObject({ end: 'done', requests: 4 + PATIENCE });
  expect(kept()).toEqual(['Page 4']);
});

test('marks overrule the score, last, and teach the distiller about pages like them', async () => {
  const site = await serve(twoChains);
  const { project, topics, crawl, kept } = setUp([`${site.origin}/bee/1`, `${site.origin}/tram/1`]);
  await crawl();
  const distiller = await Distiller.open(project);
  const mark = (path, verdict) => distiller.mark(topics[0].id, webPageId(project, site.origin + path), verdict);
  const scoreOf = (path) =>
    project.db
      .prepare('SELECT score FROM topic_pages WHERE page_id = ?')
      .pluck()
      .get(webPageId(project, site.origin + path));
  const before = scoreOf('/tram/9');
  for (const at of [1, 2, 3, 4]) mark(`/tram/${at}`, true);
  mark('/bee/1', false);
  expect(scoreOf('/tram/9')).toBeGreaterThan(2 * before);
  await crawl();
  expect(kept()).toContain('tram 1');
  expect(kept()).not.toContain('bee 1');
  mark('/bee/1', null);
  expect(kept()).toContain('bee 1');
});

test('a topic in Chinese is followed as well', async () => {
  const site = await serve((path) =>
    path === '/'
      ? article(
          '目录',
          '这里列出一些文章。',
          `<p>${anchor('/1', '有轨电车的历史')}</p><p>${anchor('/2', '怎样养蜜蜂')}</p>`,
        )
      : article('养蜂', '蜜蜂在蜂箱里酿造蜂蜜，蜂王负责产卵。'),
  );
  const { crawl, kept } = setUp([`${site.origin}/`], { Bees: ['蜜蜂', '蜂箱', '蜂蜜', '蜂王', '花粉'] });
  await crawl({ maxPages: 2 });
  expect(pagesAsked(site)).toEqual(['/', '/2']);
  expect(kept()).toContain('养蜂');
});

test('a site that asks for a sign-in is skipped, and the others go on', async () => {
  const walled = await serve((path) => (path === '/robots.txt' ? null : { status: 401 }));
  const open = await serve(twoChains);
  const { crawl, kept } = setUp([`${walled.origin}/`, `${open.origin}/bee/1`]);
  expect((await crawl()).seedProblems).toEqual([expect.stringContaining('sign in')]);
  expect(kept()).toHaveLength(CHAIN);
});
