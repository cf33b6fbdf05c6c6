import { expect, test } from 'vitest';
import { runCrawl } from '../../../electron/engine/crawl/loop.ts';
import { FetchError } from '../../../electron/engine/net/errors.ts';
import { StoppedError } from '../../../shared/errors.ts';
import { scratchProject } from '../../support/crawler.ts';
import { testFetcher } from '../../support/fetcher.ts';
import { serve } from '../../support/serve.ts';

function listPolicy(urls, more = {}) {
  const policy = {
    waiting: [...urls],
    committed: [],
    failed: [],
    lease(hasRoom) {
      const at = policy.waiting.findIndex(hasRoom);
      return at < 0 ? undefined : { url: policy.waiting.splice(at, 1)[0] };
    },
    read: (_lease, page) => page.html,
    commit: ({ url }) => policy.committed.push(url),
    fail: ({ url }) => policy.failed.push(url),
    release: ({ url }) => policy.waiting.push(url),
    ...more,
  };
  return policy;
}

const pagesOf = ({ origin }, count) => Array.from({ length: count }, (_, i) => `${origin}/${i}`);
const site = (answer) => serve((path, ...rest) => (path === '/robots.txt' ? null : answer(path, ...rest)));

test('the budget counts redirects, and is never passed', async () => {
  const server = await site((path) =>
    path.endsWith('/') ? '<p>page</p>' : { status: 302, headers: { location: `${path}/` } },
  );
  const policy = listPolicy(pagesOf(server, 20));
  const ending = await runCrawl({
    project: scratchProject(),
    source: testFetcher({}, server.origin),
    policy,
    maxRequests: 9,
  });
  expect(ending).toBe('limit');
  expect(server.requests.filter((path) => path !== '/robots.txt')).toHaveLength(9);
  expect(policy.committed.length + policy.waiting.length).toBe(20);
});

test('a host that does not answer holds up no other', async () => {
  const { promise: isFastDone, resolve } = Promise.withResolvers();
  const slow = await site(() => isFastDone.then(() => '<p>late</p>'));
  const fast = await site(() => '<p>soon</p>');
  const fetcher = testFetcher({}, slow.origin);
  fetcher.allow(fast.origin);
  const policy = listPolicy([...pagesOf(slow, 50), ...pagesOf(fast, 50)]);
  const onRequestDone = ({ lease }) => lease.url === `${fast.origin}/49` && resolve();
  await runCrawl({ project: scratchProject(), source: fetcher, policy, onRequestDone });
  expect(policy.committed).toHaveLength(100);
});

test('a pause commits what was read and gives back the rest', async () => {
  const controller = new AbortController();
  const server = await site((path) => (path === '/10' ? void controller.abort() : '<p>page</p>'));
  const policy = listPolicy(pagesOf(server, 30));
  const crawl = runCrawl({
    project: scratchProject(),
    source: testFetcher({ concurrency: 1 }, server.origin),
    policy,
    signal: controller.signal,
  });
  await expect(crawl).rejects.toMatchObject({ name: 'AbortError' });
  expect([policy.committed.length, policy.waiting.length, policy.failed.length]).toEqual([10, 20, 0]);
});

test('failures in a row are given back if the site is to blame, and failed if it is not', async () => {
  const server = await site(() => null);
  const run = (policy) => runCrawl({ project: scratchProject(), source: testFetcher({}, server.origin), policy });
  const down = listPolicy(pagesOf(server, 30), {
    checkSite: () => Promise.reject(new StoppedError('site-down', server.origin, 'Down.')),
  });
  await expect(run(down)).rejects.toThrow('Down.');
  expect([down.waiting.length, down.failed.length]).toEqual([30, 0]);

  const up = listPolicy(pagesOf(server, 30), { checkSite: async () => {} });
  await run(up);
  expect(up.failed).toHaveLength(30);
});

test('being offline waits, and fails nothing', async () => {
  const server = await site(() => '<p>page</p>');
  const fetcher = testFetcher({}, server.origin);
  const fetchPage = fetcher.fetchPage.bind(fetcher);
  fetcher.fetchPage = (url) => {
    fetcher.fetchPage = fetchPage;
    return Promise.reject(new FetchError('offline', url, 'There is no network.'));
  };
  const [policy, changes] = [listPolicy(pagesOf(server, 1)), []];
  await runCrawl({
    project: scratchProject(),
    source: fetcher,
    policy,
    onOffline: (isOffline) => changes.push(isOffline),
  });
  expect([changes, policy.committed.length, policy.failed.length]).toEqual([[true, false], 1, 0]);
});

test('any source serves, with no network', async () => {
  const copies = new Map([['http://closed.example/a', '<p>kept</p>']]);
  async function fetchPage(url) {
    if (!copies.has(url)) throw new FetchError('http', url, 'There is no copy.', { status: 404 });
    return { url, html: copies.get(url) };
  }
  const policy = listPolicy(['http://closed.example/a', 'http://closed.example/b']);
  expect(await runCrawl({ project: scratchProject(), source: { fetchPage }, policy })).toBe('done');
  expect([policy.committed, policy.failed]).toEqual([['http://closed.example/a'], ['http://closed.example/b']]);
});
