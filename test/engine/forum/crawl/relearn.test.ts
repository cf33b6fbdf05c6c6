import { expect, test } from 'vitest';
import { markTemplateSupplied } from '../../../../electron/engine/forum/ingest/replan.ts';
import { amendEvidence } from '../../../../electron/engine/store/forums.ts';
import { recipeCrawler } from '../../../support/crawler.ts';
import { PLAIN_RULES, plainForum, plainTemplate } from '../../../support/plain-forum.ts';
import { recipeOf } from '../../../support/recipes.ts';

const RANK_AS_AUTHOR = { author: [{ selector: '.rank', side: 'before' }], id: [] };
const RELEARNED = { level: 'repaired', text: expect.stringMatching(/learned again from the stored pages/) };

/** A project whose own learning made this template, from two pages. */
function learnedBadly(forum, layout = RANK_AS_AUTHOR, rest = {}) {
  const template = plainTemplate(layout, { title: ['.site'], sampleCount: 2, ...rest });
  const crawler = recipeCrawler(recipeOf(PLAIN_RULES, { entryUrl: `${forum.origin}/`, template }));
  crawler.project.sql("UPDATE forums SET evidence = '{}'").run();
  amendEvidence(crawler.project, crawler.id, { templatePages: 2 });
  return crawler;
}

const readOf = (crawler) =>
  crawler
    .rows()
    .map(({ threadTitle, author, text }) => [threadTitle, author, text])
    .sort();
const truthOf = ({ threads }) =>
  threads.flatMap(({ title, posts }) => posts.map(({ author, text }) => [title, author, text])).sort();
const threadRequests = (forum) => forum.requests.filter((path) => path.startsWith('/thread'));

test('a poor template is learned again at no request, and the stored posts keep their ids', async () => {
  const forum = await plainForum({ threads: 50 });
  const crawler = learnedBadly(forum);
  await crawler.crawl({ maxPages: 20 });
  const ids = crawler.rows().map(({ id, text }) => `${id} ${text}`);
  expect(crawler.rows()[0].author).toBe('Gardener');

  expect(await crawler.crawl()).toMatchObject({ state: 'done', notes: [RELEARNED] });
  expect(readOf(crawler)).toEqual(truthOf(forum));
  expect(crawler.rows().map(({ id, text }) => `${id} ${text}`)).toEqual(expect.arrayContaining(ids));
  expect(threadRequests(forum)).toHaveLength(50);
  expect(await crawler.update()).toMatchObject({ notes: [], newPosts: 0 });
});

test('a crawl that is stopped while it reads the pages again goes on with that', async () => {
  const forum = await plainForum({ threads: 40 });
  const crawler = learnedBadly(forum);
  const stopper = new AbortController();
  const watch = () => (crawler.forum().evidence.isRereadDue ? stopper.abort() : setImmediate(watch));
  watch();
  await expect(crawler.crawl({ signal: stopper.signal })).rejects.toThrow(/abort/);
  expect(readOf(crawler)).not.toEqual(truthOf(forum));
  expect(await crawler.crawl()).toMatchObject({ notes: [RELEARNED] });
  expect(readOf(crawler)).toEqual(truthOf(forum));
});

test('what the user taught stays, and a template that the user supplied is not learned again', async () => {
  const forum = await plainForum();
  const taught = learnedBadly(forum, RANK_AS_AUTHOR, { taught: ['title'] });
  await taught.crawl();
  expect(taught.rows()[0]).toMatchObject({ threadTitle: 'Allotment Talk', author: 'Annabel' });

  const supplied = learnedBadly(forum);
  markTemplateSupplied(supplied.project, supplied.id);
  await supplied.crawl();
  expect(supplied.rows()[0].author).toBe('Gardener');
});

test('a long crawl learns again early, before its end', async () => {
  const forum = await plainForum({ threads: 60 });
  const crawler = learnedBadly(forum);
  await crawler.crawl({ maxPages: 5 });
  crawler.project.sql('UPDATE runs SET requests = 960').run();
  expect(await crawler.crawl({ maxPages: 45 })).toMatchObject({ state: 'unfinished', requests: 1005 });
  expect(new Set(crawler.rows().map(({ author }) => author)).has('Gardener')).toBe(false);
});
