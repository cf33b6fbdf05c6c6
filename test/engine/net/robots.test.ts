import { expect, test } from 'vitest';
import { parseRobots } from '../../../electron/engine/net/robots.ts';
import { htmlPage, redirectTo, siteWithFetcher, testFetcher } from '../../support/fetcher.ts';
import { serve } from '../../support/serve.ts';

const PAGE = htmlPage('Hello');
const ORIGIN = 'https://forum.example.org';
const rules = (...lines) => ['User-agent: *', ...lines].join('\n');
const allows = (text, path) => parseRobots(ORIGIN, Buffer.from(text)).allows(new URL(ORIGIN + path));

test.each([
  [rules('Disallow: /*?sort=*$'), '/board?sort=old', '/board'],
  [rules('Disallow: /*.php$'), '/a.php', '/a.php?x'],
  [rules('Disallow: /f', 'Allow: /f/open'), '/f/shut', '/f/open/1'],
  ['\ufeffUSER-AGENT : *\r\n\r\ndisallow:/Private # ours\r\n', '/Private/1', '/private/1'],
  ['User-agent: *\rDisallow: /a\r', '/a', '/b'],
  [rules('Disallow: /', '', 'User-agent: other', 'User-agent: focusstudio/1.0', 'Disallow: /a'), '/a', '/b'],
  [rules('Disallow: /a', '', 'User-agent: x', 'Disallow: /c', '', 'User-agent: *', 'Disallow: /b'), '/b', '/c'],
  [rules('Disallow: /%7Eada'), '/~ada', '/ada'],
  [rules('Disallow: /~ada'), '/%7eada', '/ada'],
  [rules('Disallow: /größe'), '/gr%c3%b6%c3%9fe', '/gross'],
  ['User-agent: FocusStudio\nSitemap: /s.xml\nCrawl-delay: 2\nUser-agent: other\nDisallow: /a', '/a', '/b'],
  [rules('Disallow: /a%2A'), '/a*', '/ab'],
  [rules('Disallow: /a%24'), '/a$b', '/a'],
  [rules('Disallow: /a$b$ # costs $'), '/a$b', '/a$bc'],
  [rules("Disallow: /*?by=o'hara"), "/f?by=o'hara", '/f?by=ohara'],
  [rules('Disallow: /o%27hara'), "/o'hara", '/ohara'],
  [rules('Disallow: /*?tag[]='), '/f?tag[]=1', '/f?tag=1'],
])('%j forbids %s and allows %s', (text, forbidden, allowed) => {
  expect([allows(text, forbidden), allows(text, allowed)]).toEqual([false, true]);
});

test('is fetched once for requests that start together, and holds for redirects too', async () => {
  const site = await siteWithFetcher((path) => (path === '/via' ? redirectTo('/shut') : PAGE), {
    robots: rules('Disallow: /shut'),
  });
  const outcomes = ['/open', '/shut', '/via'].map((path) =>
    site.get(path).then(
      () => 'ok',
      ({ kind }) => kind,
    ),
  );
  expect(await Promise.all(outcomes)).toEqual(['ok', 'robots', 'robots']);
  expect(site.requests.sort()).toEqual(['/open', '/robots.txt', '/via']);
});

test('is followed through a redirect', async () => {
  const site = await siteWithFetcher(() => rules('Disallow: /shut'), { robots: redirectTo('/rules.txt') });
  await expect(site.get('/shut')).rejects.toMatchObject({ kind: 'robots' });
});

test.each([
  ['403', { status: 403 }],
  ['401', { status: 401 }],
  ['a web page', PAGE],
  ['a redirect loop', redirectTo('/robots.txt')],
])('means no rules when it is %s', async (_, robots) => {
  const site = await siteWithFetcher(() => PAGE, { robots });
  expect((await site.get('/')).html).toBe(PAGE);
});

test('forbids everything while it answers 5xx, and is asked for again later', async () => {
  let isBroken = true;
  const site = await serve((path) => (path === '/robots.txt' ? { status: isBroken ? 500 : 404 } : PAGE));
  const fetcher = testFetcher({}, site.origin);
  await expect(fetcher.fetchPage(site.origin)).rejects.toMatchObject({ stopCause: 'robots' });
  expect(site.requests).not.toContain('/');
  isBroken = false;
  expect((await fetcher.fetchPage(site.origin)).html).toBe(PAGE);
});

test('is read up to its limit when it is huge', async () => {
  const site = await siteWithFetcher(() => PAGE, { robots: rules('Disallow: /shut', '# filler\n'.repeat(200_000)) });
  await expect(site.get('/shut')).rejects.toMatchObject({ kind: 'robots' });
});

test('sets the pace by Crawl-delay, until the owner overrides it', async () => {
  const notices = [];
  const site = await siteWithFetcher(() => PAGE, {
    robots: rules('Crawl-delay: 600', 'Disallow: /shut'),
    onNotice: (notice) => notices.push(notice),
  });
  const waiting = site.get('/open');
  await expect.poll(() => notices, { timeout: 60_000 }).toEqual([expect.stringContaining('600 s')]);
  expect(site.fetcher.delayFor(site.origin)).toBeGreaterThanOrEqual(600);
  expect(site.pageRequests()).toEqual([]);
  site.fetcher.configureSite(site.origin, { ignoreRobots: true });
  await Promise.all([waiting, site.get('/shut')]);
  expect(site.pageRequests().sort()).toEqual(['/open', '/shut']);
});
