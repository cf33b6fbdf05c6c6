import { expect, test } from 'vitest';
import { recipeCrawler } from '../../../support/crawler.ts';
import { LivingForum } from '../../../support/living-forum.ts';

test('a permalink that is read between two pages of its thread does not split the thread', async () => {
  const forum = await LivingForum.serve({ threads: 1 });
  const [thread] = forum.threads;
  const [furtherAsked, permalinkRead] = [Promise.withResolvers(), Promise.withResolvers()];
  const page = forum.page.bind(forum);
  forum.onRequest = async (path) => {
    if (path === '/post/77') return furtherAsked.promise.then(() => page(`/thread/${thread.id}`));
    if (path.startsWith(`/thread/${thread.id}`) && path !== `/thread/${thread.id}`) {
      furtherAsked.resolve();
      await permalinkRead.promise;
    }
    return page(path)?.replace(/About bed \d+<\/a>/, '$& <a href="/post/77">First</a>') ?? null;
  };
  const { crawl, rows } = recipeCrawler(forum.recipe({ thread: '^/(?:thread|post)/(?<id>\\d+)$' }));
  await crawl({ onRequest: ({ url }) => url.endsWith('/post/77') && permalinkRead.resolve() });
  expect(rows().map(({ threadUrl, position }) => [new URL(threadUrl).pathname, position])).toEqual(
    thread.posts.map((_, at) => [`/thread/${thread.id}`, at + 1]),
  );
});

/**
 * Thread 1, of three pages, is also listed as thread 77, with a pager of its own. The server answers the paths of
 * `order` one after another, each once the crawl has dealt with the one before.
 */
async function crawlTwoAddresses(order, answer = (_path, html) => html) {
  const forum = await LivingForum.serve({ threads: 1 });
  const ends = new Map(order.map((path) => [path, Promise.withResolvers()]));
  forum.onRequest = async (path) => {
    await ends.get(order[order.indexOf(path) - 1])?.promise;
    if (path.startsWith('/thread/77'))
      return answer(path, forum.page(path.replace('77', '1')).replaceAll('/thread/1', '/thread/77'));
    const row = /<tr><td><a href="\/thread\/1">.*?<\/tr>/s;
    return (
      answer(
        path,
        forum.page(path)?.replace(row, (own) => own + own.replace('/1', '/77')),
      ) ?? null
    );
  };
  const { crawl, rows } = recipeCrawler(forum.recipe(), { concurrency: 4 });
  await crawl({ onRequest: ({ url }) => ends.get(new URL(url).pathname)?.resolve() });
  expect(rows().map(({ position, text }) => [position, text])).toEqual(
    forum.posts.map(({ text }, at) => [at + 1, text]),
  );
  return [...new Set(rows().map(({ threadUrl }) => new URL(threadUrl).pathname))];
}

test('a second address with a pager of its own does not split the thread', async () => {
  expect(await crawlTwoAddresses(['/thread/1', '/thread/77', '/thread/1/2'])).toEqual(['/thread/1']);
});

test('a second address loses no page where each leads only to the next', async () => {
  const nextOnly = (path, html) =>
    html?.replace(/<p><a href="(\/thread\/\d+)">1<\/a>.*?<\/p>/, (_, first) => {
      const page = Number(path.split('/')[3] ?? 1);
      return page < 3 ? `<a href="${first}/${page + 1}">Next</a>` : '';
    });
  const order = ['/thread/1', '/thread/1/2', '/thread/77', '/thread/1/3'];
  expect(await crawlTwoAddresses(order, nextOnly)).toEqual(['/thread/1']);
});

test('a thread whose address changes in mid-crawl is read whole at the new one', async () => {
  const moved = (path, html) => (path.startsWith('/thread/1/') ? null : html);
  const order = ['/thread/1', '/thread/1/2', '/thread/77', '/thread/1/3', '/thread/77/3'];
  expect(await crawlTwoAddresses(order, moved)).toEqual(['/thread/77']);
});
