import { expect, test } from 'vitest';
import { reextract } from '../../../../electron/engine/forum/crawl/reextract.ts';
import { dropQueue, setScope } from '../../../../electron/engine/forum/ingest/replan.ts';
import { crawled, freshCrawler, learnedCrawler, pathOf, threadOf } from '../../../support/crawler.ts';
import { demoForum, PERFECT, scoreRows } from '../../../support/demo.ts';

test('a thread that was half read when the queue was dropped is finished by the next crawl', async () => {
  const demo = await demoForum();
  const crawler = await freshCrawler(demo);
  const secondPage = pathOf(threadOf(demo, 3).pageUrls[1]);
  const pause = new AbortController();
  demo.intercept = (path) => void (path === secondPage && pause.abort());
  await expect(crawler.crawl({ signal: pause.signal })).rejects.toMatchObject({ name: 'AbortError' });

  dropQueue(crawler.project, crawler.id);
  expect(await crawler.crawl()).toMatchObject({ state: 'done', notes: [] });
  expect(scoreRows(demo, crawler.rows())).toEqual(PERFECT);
});

test('a thread that learning read, and that the dates then left out, comes with wider dates', async () => {
  const demo = await demoForum();
  const crawler = await learnedCrawler(demo);
  setScope(crawler.project, crawler.id, { since: '2999-01-01T00:00:00.000Z' });
  await crawler.crawl();
  setScope(crawler.project, crawler.id, {});
  await crawler.crawl();
  expect(scoreRows(demo, crawler.rows())).toEqual(PERFECT);
});

test('a thread that grew between learning and a later crawl is not taken from the old copy', async () => {
  const demo = await demoForum();
  const crawler = await learnedCrawler(demo);
  const { project } = crawler;
  project.sql("UPDATE pages SET fetched_at = strftime('%FT%TZ', fetched_at, '-1 day')").run();
  const learned = project.sql("SELECT url FROM pages WHERE kind = 'thread'").pluck().all();
  demo.change.addReply(
    demo.truth.threads().find(({ url, pageUrls }) => pageUrls.length === 1 && learned.includes(url)).id,
  );
  project.sql("DELETE FROM pages WHERE kind != 'thread'").run();
  await crawler.crawl();
  expect(scoreRows(demo, crawler.rows())).toEqual(PERFECT);
});

test('re-extraction leaves a deleted thread marked as gone', async () => {
  const demo = await demoForum();
  const crawler = await crawled(demo);
  demo.change.deleteThread(threadOf(demo, 2).id);
  await crawler.update('full-update');
  const marks = () => [
    crawler.rows().map(({ goneAt }) => goneAt),
    crawler.project.sql('SELECT gone_at FROM threads ORDER BY id').pluck().all(),
  ];
  const before = marks();
  expect(before.map((times) => times.some(Boolean))).toEqual([true, true]);
  await reextract(crawler.project, crawler.id);
  expect(marks()).toEqual(before);
});
