import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { DEMO_KINDS } from '../../../../electron/demo/kinds.ts';
import { eraseForum } from '../../../../electron/engine/api/forums.ts';
import { reextract } from '../../../../electron/engine/forum/crawl/reextract.ts';
import { setRecipe, setStrategy } from '../../../../electron/engine/forum/ingest/replan.ts';
import { skippedLinks } from '../../../../electron/engine/forum/read/skipped-links.ts';
import { estimateCrawl } from '../../../../electron/engine/forum/report/estimate.ts';
import { explainUrl } from '../../../../electron/engine/forum/report/explain.ts';
import { boardProgress } from '../../../../electron/engine/forum/report/progress.ts';
import { crawled, freshCrawler, learnedCrawler, threadOf } from '../../../support/crawler.ts';
import { demoForum, PERFECT, scoreRows } from '../../../support/demo.ts';
import { demoRecipe } from '../../../support/demo-recipe.ts';

describe.each(DEMO_KINDS)('the %s forum', (kind) => {
  test('is crawled by its recipe with one request for each page, and every post is right', async () => {
    const demo = await demoForum(kind);
    const crawler = await freshCrawler(demo);
    const summary = await crawler.crawl();
    expect(summary).toMatchObject({ state: 'done', notes: [], failed: 0, posts: demo.truth.postCount });
    expect(scoreRows(demo, crawler.rows())).toEqual(PERFECT);
    expect(demo.pageRequests).toHaveLength(demo.truth.pageCount);
  });
});

test('the pages read while learning are not fetched again', async () => {
  const demo = await demoForum();
  const crawler = await learnedCrawler(demo);
  const learned = new Set(demo.pageRequests.map((path) => demo.truth.pageKey(path)));
  demo.requests.length = 0;
  await crawler.crawl();
  expect(demo.pageRequests.filter((path) => learned.has(demo.truth.pageKey(path)))).toEqual([]);
  expect(scoreRows(demo, crawler.rows())).toEqual(PERFECT);
});

test('a crawl cut at a page limit resumes where it was', async () => {
  const demo = await demoForum('offsets');
  const crawler = await freshCrawler(demo);
  expect(await crawler.crawl({ maxPages: 25 })).toMatchObject({ state: 'unfinished', requests: 25 });
  expect(await crawler.crawl()).toMatchObject({ state: 'done', requests: demo.truth.pageCount });
  expect(scoreRows(demo, crawler.rows())).toEqual(PERFECT);
});

test('a quote is resolved to the post that it answers', async () => {
  const demo = await demoForum();
  const rows = (await crawled(demo)).rows();
  const truePosts = [...demo.truth.posts()];
  const idOf = (post) => rows.find((row) => row.threadUrl === post.threadUrl && row.position === post.position).id;
  const replies = truePosts.filter(({ quotes }) => quotes.length > 0);
  expect(replies.length).toBeGreaterThan(10);
  expect(replies.map((post) => rows.find(({ id }) => id === idOf(post)).replyTo)).toEqual(
    replies.map(({ quotes }) => idOf(truePosts.find(({ id }) => id === quotes[0].postId))),
  );
});

test('breadth-first gets the same posts for many more requests', async () => {
  const demo = await demoForum('tables', { posts: 150 });
  const crawler = await freshCrawler(demo);
  setStrategy(crawler.project, crawler.id, 'breadth-first');
  const { requests, usefulRequests } = await crawler.crawl();
  expect(scoreRows(demo, crawler.rows())).toEqual(PERFECT);
  expect(usefulRequests).toBe(demo.truth.pageCount);
  expect(requests).toBeGreaterThan(2 * usefulRequests);
});

test('the crawl says why a URL was or was not fetched', async () => {
  const demo = await demoForum();
  const { project, forum, id } = await crawled(demo);
  const thread = threadOf(demo, 2);
  expect(explainUrl(project, forum(), thread.pageUrls[1])).toMatchObject({ outcome: 'fetched', foundOn: thread.url });
  expect(explainUrl(project, forum(), demo.truth.urlOf('profile', 1))).toMatchObject({
    outcome: 'skipped',
    reasons: [expect.stringContaining('No rule')],
  });
  expect(explainUrl(project, forum(), demo.truth.urlOf('thread', 987654)).outcome).toBe('not-found');
  expect(skippedLinks(project, id)[0]).toMatchObject({
    reason: 'Not on the way to new posts',
    examples: expect.arrayContaining([demo.truth.urlOf('login')]),
  });
});

test('after learning, the boards are known and the estimate is of the right size', async () => {
  const demo = await demoForum('tables', { posts: 5000 });
  const { project, forum, id } = await learnedCrawler(demo);
  expect(
    boardProgress(project, id)
      .map(({ title }) => title)
      .sort(),
  ).toEqual(
    demo.truth
      .boards()
      .map(({ title }) => title)
      .sort(),
  );
  const { pages, seconds } = estimateCrawl(project, forum(), {}, { delaySeconds: 2 });
  expect(pages / demo.truth.pageCount).toBeGreaterThan(0.6);
  expect(pages / demo.truth.pageCount).toBeLessThan(1.5);
  expect(seconds).toBe(2 * pages);
});

test('re-extraction mends the posts with no request, and keeps their ids', async () => {
  const demo = await demoForum();
  const good = await demoRecipe(demo);
  const spoil = (recipe) => {
    return {
      ...recipe,
      template: {
        ...recipe.template,
        layouts: recipe.template.layouts.map((layout) => ({ ...layout, author: layout.time })),
      },
    };
  };
  const crawler = await freshCrawler(demo, spoil);
  await crawler.crawl();
  const before = crawler.rows();
  expect(scoreRows(demo, before).author).toBeLessThan(1);
  demo.requests.length = 0;
  setRecipe(crawler.project, crawler.id, good);
  await reextract(crawler.project, crawler.id);
  expect(scoreRows(demo, crawler.rows())).toEqual(PERFECT);
  expect(crawler.rows().map(({ id, editedAt }) => [id, editedAt])).toEqual(before.map(({ id }) => [id, null]));
  expect(demo.requests).toEqual([]);
});

test('rules that give other keys keep every id, and cost no request', async () => {
  const demo = await demoForum();
  const crawler = await crawled(demo);
  const [ids, { recipe }] = [crawler.rows().map(({ id }) => id), crawler.forum()];
  const withLongerId = (rule) => ({
    ...rule,
    patterns: rule.patterns.map((pattern) => pattern.replace('t=(?<id>', '(?<id>t=')),
  });
  const rules = {
    ...recipe.rules,
    thread: withLongerId(recipe.rules.thread),
    threadFlip: withLongerId(recipe.rules.threadFlip),
  };
  expect(rules).not.toEqual(recipe.rules);
  setRecipe(crawler.project, crawler.id, { ...recipe, rules });
  await crawler.crawl();
  expect(crawler.rows().map(({ id }) => id)).toEqual(ids);
  expect(demo.pageRequests).toEqual([]);
});

test('removing a forum leaves none of its words in the file', async () => {
  const demo = await demoForum();
  demo.change.addReply(threadOf(demo, 1).id, 'My secret is xylographically safe.');
  const { project, id } = await crawled(demo);
  const holdsWord = () => {
    project.db.pragma('wal_checkpoint(TRUNCATE)');
    return fs.readFileSync(project.file).includes('ylographically');
  };
  expect(holdsWord()).toBe(true);
  eraseForum(project, id);
  expect(holdsWord()).toBe(false);
  expect(project.db.prepare('SELECT count(*) FROM pages').pluck().get()).toBe(0);
});
