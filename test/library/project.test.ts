import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { openProject, readPage } from '../../electron/library/library.ts';
import { focus } from '../support/command.ts';
import { threadOf } from '../support/crawler.ts';
import { demoForum, PERFECT, scoreRows } from '../support/demo.ts';
import { jsonLines } from '../support/focus.ts';
import { scratchFile } from '../support/scratch.ts';

function open(file = scratchFile('a.focus')) {
  const project = openProject(file, { delay: 0 });
  onTestFinished(() => project.close());
  return project;
}

test('two forums are crawled at once, read meanwhile, updated, and exported as the command does', async () => {
  const demos = [await demoForum('slugs', { posts: 120 }), await demoForum('tables', { posts: 120 })];
  const project = open();
  const seen = [];
  const onProgress = ({ phase }) => phase === 'crawling' && seen.push([...project.posts()].length);
  const [first, second] = await Promise.all(demos.map((demo) => project.crawl(demo.sampleThreadUrl, { onProgress })));
  expect([first.state, second.state]).toEqual(['done', 'done']);
  expect(seen.at(-1)).toBeGreaterThan(seen[0]);

  demos[1].change.addReply(threadOf(demos[1], 1).id);
  expect((await project.update()).map(({ newPosts }) => newPosts)).toEqual([0, 1]);
  expect(scoreRows(demos[1], [...project.posts({ forum: second.id })])).toEqual(PERFECT);
  const times = [...project.search('the')].map(({ postedAt }) => postedAt);
  expect(times.length).toBeGreaterThan(10);
  expect(times).toEqual(times.toSorted().reverse());

  const out = scratchFile('posts.jsonl');
  await project.export(out);
  const rows = jsonLines((await focus('export', '--project', project.file)).stdout);
  expect(jsonLines(fs.readFileSync(out, 'utf8'))).toEqual(rows);
  expect([...project.posts()]).toEqual(rows);
  // The open project holds no lock while it is idle.
  expect(await focus('remove', first.id, '--project', project.file)).toMatchObject({ status: 0 });
  expect(project.forums()).toMatchObject([{ id: second.id }]);
});

test('one forum is not crawled twice at once, and closing cancels its crawl with nothing lost', async () => {
  const [demo, project] = [await demoForum('slugs', { posts: 300 }), open()];
  const begun = Promise.withResolvers();
  const crawling = project.crawl(demo.entryUrl, { onProgress: ({ phase }) => phase === 'crawling' && begun.resolve() });
  await begun.promise;
  await expect(project.crawl(demo.entryUrl)).rejects.toThrow('already being');
  await Promise.all([expect(crawling).rejects.toMatchObject({ name: 'AbortError' }), project.close()]);
  expect(() => project.posts()).toThrow('closed');
  const again = open(project.file);
  await again.crawl(demo.entryUrl);
  expect(scoreRows(demo, [...again.posts()])).toEqual(PERFECT);
});

test('an error in the listener ends the crawl, and fails no page', async () => {
  const [demo, project] = [await demoForum('slugs', { posts: 120 }), open()];
  for (const failIn of ['learning', 'crawling']) {
    const onProgress = ({ phase }) => {
      if (phase === failIn) throw new Error('Mine');
    };
    await expect(project.crawl(demo.entryUrl, { onProgress })).rejects.toThrow(/^Mine$/);
  }
  expect(project.forums()).toMatchObject([{ state: 'unfinished', failed: 0 }]);
});

test('a site’s stop has its code, and names no flag', async () => {
  const demo = await demoForum('slugs', { posts: 20 });
  demo.intercept = (path) => (path === '/robots.txt' ? undefined : { status: 403 });
  const error = await open()
    .crawl(demo.entryUrl)
    .catch((error) => error);
  expect(error).toMatchObject({ code: 'sign-in', message: expect.not.stringContaining('--') });
});

test('bad arguments are refused by name, before a file is made', async () => {
  const [project, url] = [open(), 'http://127.0.0.1:1/'];
  const calls = [
    [() => openProject(project.file, { dealy: 1 }), 'dealy'],
    [() => openProject(project.file, { concurrency: 65 }), 'concurrency'],
    [() => project.crawl(url, { maxPages: 0 }), 'maxPages'],
    [() => project.crawl(url, { since: '2024' }), 'since'],
    [() => project.crawl(url, { scope: { since: '2024-02-30' } }), 'since'],
    [() => project.crawl(url, { scope: { since: '2024', until: '2023' } }), 'later than'],
    [() => project.crawl(url, { scope: { boards: ['roses'] } }), 'not a web address'],
    [() => readPage(Buffer.from('<p>'), url), 'html'],
  ];
  for (const [call, named] of calls)
    await expect(async () => call()).rejects.toMatchObject({ code: 'usage', message: expect.stringContaining(named) });
  expect(() => project.posts()).toThrow('There is no project');
  expect(fs.existsSync(project.file)).toBe(false);
  expect(() => openProject(scratchFile('notes.txt', 'Not a database, but long enough.'))).toThrow(
    'not a Focus Studio project',
  );
});
