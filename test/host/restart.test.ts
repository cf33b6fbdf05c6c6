import { expect, onTestFinished, test } from 'vitest';
import { storedRequests } from '../../electron/engine/api/forums.ts';
import { saveDiscoverySettings } from '../../electron/engine/api/topics.ts';
import { addForumByRecipe } from '../../electron/engine/forum/manage/add-forum.ts';
import { listTopicPages, topicCounts } from '../../electron/engine/store/topic-lists.ts';
import { topicPageRows } from '../../electron/engine/store/topic-rows.ts';
import { forumCommands } from '../../electron/host/forums/forum-commands.ts';
import { ForumJobs } from '../../electron/host/forums/forum-jobs.ts';
import { Jobs } from '../../electron/host/jobs.ts';
import { topicCommands } from '../../electron/host/topics/topic-commands.ts';
import { TopicJobs } from '../../electron/host/topics/topic-jobs.ts';
import { DEFAULT_CRITERIA } from '../../shared/discover.ts';
import { countedForum } from '../support/counted-forum.ts';
import { scratchProject } from '../support/crawler.ts';
import { demoForum } from '../support/demo.ts';
import { testFetcher } from '../support/fetcher.ts';
import { serve } from '../support/serve.ts';
import { anchor, article, BEE_TEXT } from '../support/web.ts';

/** A host on a project. A second one on the same project knows only what the first has stored. */
function hostOn(project) {
  const notices = [];
  let running = [];
  const base = {
    project,
    fetcher: testFetcher(),
    jobs: new Jobs((keys) => (running = keys)),
    demos: { serveIfDemo() {} },
    emit: (name, { text }) => name === 'app.notice' && notices.push(text),
  };
  const host = { ...base, forums: new ForumJobs(base), topics: new TopicJobs(base), notices };
  onTestFinished(async () => {
    await host.jobs.close();
    for (const { id } of host.forums.statuses.all()) host.forums.statuses.announce(id);
  });
  return {
    ...host,
    call: (channel, args) => ({ ...forumCommands, ...topicCommands })[channel](args, host),
    idle: () => expect.poll(() => running, { timeout: 30_000 }).toEqual([]),
  };
}

test('each address of a pasted list is added, refused with its reason, or named in a note', async () => {
  const { origin } = await serve(() => null);
  const host = hostOn(scratchProject());
  const text = [`${origin}/f or else ${origin}/g`, 'ftp://ada:secret@example.org', `${origin}/f#top`, 'nonsense'];
  expect(host.call('forums.add', { text: text.join('\n') })).toEqual({
    forumIds: [1],
    refused: [
      { text: 'ftp://example.org', problem: expect.stringMatching(/^"ftp:..…@example.org" is not a web address/) },
      { text: 'nonsense', problem: expect.stringMatching(/^"nonsense" is not a web address/) },
    ],
    notes: [
      expect.stringMatching(/^An address on line 1 of the list was taken for a remark\./),
      `${origin}/f is another address of ${new URL(origin).host}, which is listed once.`,
    ],
  });
});

test('forums that were to be crawled once learned still are after a restart, and a twin is named', async () => {
  const [demo, project] = [await demoForum('tables', { posts: 100 }), scratchProject()];
  const first = hostOn(project);
  first.call('forums.add', { text: `${demo.entryUrl}\n${demo.sampleThreadUrl}`, thenCrawl: true });
  await first.jobs.close();

  const second = hostOn(project);
  for (const id of [1, 2]) {
    second.forums.learn(id);
    await second.idle();
    expect(second.forums.statuses.all()[0]).toMatchObject({ state: 'done', counts: { posts: demo.truth.postCount } });
  }
  expect(second.notices).toEqual([`${demo.sampleThreadUrl} is another address of ${demo.name}, which is listed once.`]);
});

test('the chart and the latest requests of a crawl outlast a restart', async () => {
  const [{ recipe, origin }, project] = [await countedForum(), scratchProject()];
  const { id } = addForumByRecipe(project, recipe);
  const first = hostOn(project);
  first.forums.crawl(id, 'crawl');
  await first.idle();
  const { samples } = hostOn(project).forums.statuses.live(id).meter;
  expect([samples[0].posts, samples.at(-1).posts]).toEqual([0, 53]);
  const requests = storedRequests(project, id, 200);
  expect(requests).toHaveLength(23);
  expect(requests.at(-1)).toMatchObject({ url: `${origin}/`, kind: 'entry', status: 200 });
});

test('a topic lists a page once whatever its URL, and keeps its ending and its page limit', async () => {
  const links = [1, 2, 3].map((view) => anchor(`/wax?view=${view}`, 'bee wax')).join(' ');
  const { origin } = await serve((path) =>
    path === '/' ? article('Bees', BEE_TEXT, links) : path.startsWith('/wax') ? article('Wax', BEE_TEXT) : null,
  );
  const project = scratchProject();
  const host = hostOn(project);
  const draft = { name: 'Bees', words: 'bee, hive, honey', seeds: origin };
  const topicId = await host.call('topics.save', draft);
  const afterRestart = () => hostOn(project).topics.list()[0].crawl;
  for (const [maxPages, state] of [
    [2, 'limit'],
    [100, 'done'],
  ]) {
    host.call('topics.start', { work: 'crawl', topicId, maxPages });
    await host.idle();
    expect(afterRestart()).toEqual({ state, problem: null, maxPages });
  }
  expect(topicCounts(project, topicId)).toMatchObject({ fetched: 4, kept: 2 });
  for (const rows of [listTopicPages(project, { topicId, isKept: true }, null).rows, [...topicPageRows(project)]])
    expect(rows.map(({ title }) => title).sort()).toEqual(['Bees', 'Wax']);

  await host.call('topics.save', { ...draft, topicId, words: 'wax' });
  expect(afterRestart()).toEqual({ state: 'idle', problem: null, maxPages: 100 });
});

test.each(['search engine', 'seed'])('a discovery whose only %s fails has failed, each time', async (source) => {
  const [{ origin }, project] = [await serve(() => null), scratchProject()];
  const host = hostOn(project);
  const [seeds, searchUrl] = source === 'seed' ? [origin, null] : ['', origin];
  saveDiscoverySettings(project, { criteria: DEFAULT_CRITERIA, searchUrl, isOwnSearch: false });
  const topicId = await host.call('topics.save', { name: 'Bees', words: 'bee', seeds });
  for (const problem of [/404|no SearXNG search/, /./]) {
    host.call('topics.start', { work: 'discovery', topicId, maxPages: 100 });
    await host.idle();
    expect(host.topics.list()[0].discovery).toMatchObject({ state: 'failed', problem: expect.stringMatching(problem) });
  }
});
