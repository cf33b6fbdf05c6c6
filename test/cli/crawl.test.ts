import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { focus } from '../support/command.ts';
import { threadOf } from '../support/crawler.ts';
import { demoForum, PERFECT, scoreRows } from '../support/demo.ts';
import { jsonLines, startFocus } from '../support/focus.ts';
import { scratchFile } from '../support/scratch.ts';
import { serve } from '../support/serve.ts';

const crawlArguments = (project, ...more) => ['crawl', '--project', project, '--delay', 0, ...more];
const crawl = (project, ...more) => focus(...crawlArguments(project, ...more));
const rowsOf = async (project) => jsonLines((await focus('export', '--project', project)).stdout);

test('crawl, status, why, update, reextract and remove, one after another', async () => {
  const [demo, project, recipe] = [await demoForum('slugs'), scratchFile('a.focus'), scratchFile('recipe.json')];
  expect(await crawl(project, demo.sampleThreadUrl, '--save-recipe', recipe)).toMatchObject({ status: 0 });
  expect(scoreRows(demo, await rowsOf(project))).toEqual(PERFECT);
  expect(jsonLines((await focus('status', '--project', project, '--json')).stdout)).toMatchObject([
    { state: 'done', url: demo.entryUrl, posts: demo.truth.postCount },
  ]);
  expect((await focus('why', demo.sampleThreadUrl, '--project', project)).stdout).toContain('It was fetched');

  demo.change.addReply(threadOf(demo, 1).id);
  expect((await focus('update', '--project', project, '--delay', 0)).stdout).toContain('1 new post,');
  expect(await focus('reextract', '--project', project, '--recipe', recipe)).toMatchObject({ status: 0 });
  expect(scoreRows(demo, await rowsOf(project))).toEqual(PERFECT);
  expect(await focus('remove', demo.entryUrl, '--project', project)).toMatchObject({ status: 0 });
  expect(await rowsOf(project)).toEqual([]);
});

test.each([
  ['SIGKILL', null],
  ['SIGINT', 130],
])(
  'after %s, a rerun completes the crawl; meanwhile a second writer is told, and an export works',
  async (signal, status) => {
    const [demo, project] = [await demoForum(), scratchFile('a.focus')];
    const { promise: isHalfway, resolve } = Promise.withResolvers();
    demo.intercept = () =>
      demo.pageRequests.length > demo.truth.pageCount * 0.8 ? (resolve() ?? 'handled') : undefined;
    const { child, ended } = startFocus(crawlArguments(project, demo.sampleThreadUrl));
    await isHalfway;
    expect(await crawl(project)).toMatchObject({ status: 1, stderr: expect.stringContaining('is in use') });
    // Pages are stored a moment after they arrive.
    await vi.waitUntil(async () => (await rowsOf(project)).length > demo.truth.postCount * 0.6, 60_000);
    child.kill(signal);
    // Windows has no signals: there, any of them kills.
    expect((await ended).status).toBe(process.platform === 'win32' ? null : status);

    demo.intercept = null;
    demo.requests.length = 0;
    expect(await crawl(project, demo.sampleThreadUrl)).toMatchObject({ status: 0 });
    expect(demo.pageRequests.length).toBeLessThan(demo.truth.pageCount / 2);
    expect(scoreRows(demo, await rowsOf(project))).toEqual(PERFECT);
  },
);

test('--only and --since narrow the crawl', async () => {
  const [demo, project] = [await demoForum(), scratchFile('a.focus')];
  const thread = threadOf(demo, 2);
  const posts = [...demo.truth.posts(thread.id)];
  const day = posts.at(-3).postedAt.slice(0, 10);
  await crawl(project, thread.url, '--only', '--since', day);
  expect((await rowsOf(project)).map(({ text }) => text)).toEqual(
    posts.filter(({ postedAt }) => postedAt >= day).map(({ text }) => text),
  );
});

test('a list, as Windows saves it, crawls each forum, and one failure stops no other', async () => {
  const demos = [await demoForum('tables', { posts: 150 }), await demoForum('questions', { posts: 150 })];
  const shop = await serve(() => '<h1>Shoes</h1><p>We sell shoes.</p>');
  const lines = [
    'URL',
    demos[0].sampleThreadUrl,
    '',
    '# not sure',
    `"${shop.origin}/"`,
    `${demos[1].entryUrl} `,
    demos[0].entryUrl,
  ];
  const project = scratchFile('a.focus');
  const { status, stdout, stderr } = await crawl(
    project,
    '--list',
    scratchFile('list.txt', `\ufeff${lines.join('\r\n')}\r\n`),
  );
  expect([status, stdout.trim().split('\n').length]).toEqual([1, 2]);
  expect(stderr).toContain('1 of 4 forums did not finish');
  expect(await rowsOf(project)).toHaveLength(demos[0].truth.postCount + demos[1].truth.postCount);
});

test('with --cookies, a forum for members is crawled, nothing is acted on, and no cookie is stored', async () => {
  const [demo, project] = [await demoForum(), scratchFile('a.focus')];
  demo.members.isRequired = true;
  expect(await crawl(project, demo.sampleThreadUrl)).toMatchObject({
    status: 3,
    stderr: expect.stringContaining('sign in'),
  });
  const { name, value } = demo.members.signIn();
  const cookies = scratchFile('cookies.txt', `127.0.0.1\tFALSE\t/\tFALSE\t0\t${name}\t${value}\n`);
  expect(await crawl(project, demo.sampleThreadUrl, '--cookies', cookies)).toMatchObject({ status: 0 });
  expect(scoreRows(demo, await rowsOf(project))).toEqual(PERFECT);
  expect(demo.members.actions).toEqual([]);
  expect(fs.readFileSync(project).includes(value)).toBe(false);
});

test('robots.txt stops a crawl, unless its owner overrides it, which the project records', async () => {
  const [demo, project] = [await demoForum('tables', { posts: 150 }), scratchFile('a.focus')];
  demo.intercept = (path) =>
    path === '/robots.txt'
      ? { headers: { 'content-type': 'text/plain' }, body: 'User-agent: *\nDisallow: /' }
      : undefined;
  expect(await crawl(project, demo.entryUrl)).toMatchObject({
    status: 3,
    stderr: expect.stringContaining('robots.txt'),
  });
  expect(await crawl(project, demo.entryUrl, '--ignore-robots')).toMatchObject({ status: 0 });
  expect((await focus('status', '--project', project)).stdout).toContain('overridden since');
});

test('each kind of bad input gets one sentence and its exit status', async () => {
  const [shop, down] = [await serve(() => '<h1>Shoes</h1><p>We sell shoes.</p>'), await serve(() => '')];
  await down.close();
  const cases = [
    [scratchFile('a.focus'), 'not a url', 2, /address/],
    [scratchFile('b.focus'), down.origin, 3, /down|reach/],
    [scratchFile('c.focus'), shop.origin, 1, /forum/],
    [scratchFile('d.focus', 'Not a project, but a shopping list.'), shop.origin, 1, /not a Focus Studio project/],
  ];
  for (const [project, url, status, sentence] of cases) {
    const result = await crawl(project, url);
    expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(sentence) });
    expect(result.stderr.trim().split('\n')).toHaveLength(1);
  }
  expect(await crawl(scratchFile('e.focus'), shop.origin, '--since', '2024-02-30')).toMatchObject({ status: 2 });
});
