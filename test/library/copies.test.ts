import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { openProject } from '../../electron/library/library.ts';
import { focus } from '../support/command.ts';
import { capturesOf, ORIGIN, serveWayback, warcOf } from '../support/copies.ts';
import { jsonLines } from '../support/focus.ts';
import { LivingForum } from '../support/living-forum.ts';
import { scratchFile } from '../support/scratch.ts';

const PARKED = '<html><title>For sale</title><h1>This domain is for sale</h1>';
const warc = (captures) => scratchFile('a.warc.gz', warcOf(captures));
function newProject() {
  const project = openProject(scratchFile('a.focus'), { delay: 0 });
  onTestFinished(() => project.close());
  return project;
}
const textsOf = (posts) => posts.map(({ text }) => text);
const stored = (project) => textsOf([...project.posts()]).sort();
const inThread = (project, { id }) =>
  textsOf([...project.posts()].filter(({ threadUrl }) => threadUrl.endsWith(`/thread/${id}`)));

test('threads are found without their lists and under a permalink, and the copy’s gaps are no error', async () => {
  const forum = await LivingForum.serve({ threads: 16 });
  const [long, linked] = forum.threads;
  const captures = capturesOf(forum).filter(
    ({ path }) => path.startsWith('/thread') && path !== `/thread/${long.id}/2`,
  );
  const moved = captures.find(({ path }) => path === `/thread/${linked.id}`);
  Object.assign(moved, { path: '/post?p=12', body: `<link rel="canonical" href="${moved.path}">${moved.body}` });
  const project = newProject();
  expect(await focus('crawl', warc(captures), '--project', project.file)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('lacks 1 thread page'),
  });
  long.posts.splice(4, 4);
  for (const thread of forum.threads) expect(inThread(project, thread)).toEqual(textsOf(thread.posts));
  const [report] = jsonLines((await focus('report', '--project', project.file, '--json')).stdout);
  expect(report.missing).toMatchObject([{ url: `${ORIGIN}/thread/${long.id}/2`, cause: 'not-in-copy' }]);
  expect(report.methods).toContain('All pages were read from archived copies, captured on 2025-01-01');
  expect(report.methods).not.toContain('robots.txt');
});

/** A forum in two years, with other page lengths, markup and ids. One post is edited in between, and one removed. */
async function twoYears() {
  const forum = await LivingForum.serve({ postsAPage: 3, showsIds: false });
  const [thread] = forum.threads;
  const old = capturesOf(forum, '2025-01-01').map((one) => ({
    ...one,
    body: one.body.replaceAll('"post"', '"entry"').replaceAll('"words"', '"content"'),
  }));
  const everything = [...thread.posts, forum.reply(thread)];
  thread.posts[1].text += ' Edit: it was the slugs.';
  thread.posts.splice(4, 1);
  Object.assign(forum, { postsAPage: 5, showsIds: true });
  return { forum, thread, everything, old, recent: capturesOf(forum, '2026-01-01') };
}

test.each(['together', 'the older last', 'the older first'])(
  'captures of two years and themes, read %s, are joined by post',
  async (order) => {
    const { forum, thread, everything, old, recent } = await twoYears();
    const project = newProject();
    const files = order === 'the older first' ? [warc(old), warc(recent)] : [warc(recent), warc(old)];
    for (const copy of order === 'together' ? [files] : files) await project.readCopy(copy);
    expect(inThread(project, thread)).toEqual(textsOf(everything));
    expect(stored(project)).toEqual(textsOf([...forum.posts, everything[4]]).sort());
    expect(await project.update()).toMatchObject([{ state: 'done', newPosts: 0, requests: 0 }]);
  },
);

test('a copy fills the gaps of a live crawl, asks the site for nothing, and leaves the forum a live one', async () => {
  const { forum, thread, everything, old } = await twoYears();
  const dead = forum.threads[1];
  let requests = 0;
  forum.onRequest = (path) => (++requests && path === `/thread/${dead.id}` ? { status: 404 } : undefined);
  const project = newProject();
  expect(await project.crawl(forum.origin)).toMatchObject({ failed: 1 });
  const [ids, before] = [[...project.posts()].map(({ id }) => id), requests];
  const result = await project.readCopy(warc(old.map((one) => ({ ...one, url: forum.origin + one.path }))));
  expect(result).toMatchObject({ state: 'done', failed: 0, newPosts: dead.posts.length + 1 });
  expect([inThread(project, thread), inThread(project, dead)]).toEqual([textsOf(everything), textsOf(dead.posts)]);
  expect([...project.posts()].map(({ id }) => id)).toEqual(expect.arrayContaining(ids));
  expect(requests).toBe(before);
  forum.reply(thread);
  expect(await project.update()).toMatchObject([{ newPosts: 1 }]);
});

test('the Wayback Machine is read within its dates, resumed, and not asked for errors or for a parked page twice', async () => {
  const forum = await LivingForum.serve();
  const good = capturesOf(forum);
  const threads = good.filter(({ path }) => path.startsWith('/thread'));
  const [texts, late] = [textsOf(forum.posts).sort(), forum.addThread(1, 2)];
  const archive = await serveWayback([
    ...good,
    ...threads.map((one) => ({ ...one, at: '2025-06-01', body: PARKED })),
    { path: '/thread/999', at: '2025-02-01', status: 404, body: 'Not found' },
    { path: `/thread/${late.id}`, at: '2026-01-01', body: forum.page(`/thread/${late.id}`) },
  ]);
  const project = newProject();
  const flags = ['--project', project.file, '--delay', 0];
  const first = await focus(
    'crawl',
    ORIGIN,
    '--wayback-url',
    archive.origin,
    '--captured-until',
    2025,
    '--max-pages',
    1,
    ...flags,
  );
  expect(first).toMatchObject({ status: 0, stderr: expect.stringContaining('Stopped at the page limit') });
  const asked = archive.replayed.length;
  expect(await focus('crawl', ...flags)).toMatchObject({ status: 0 });
  expect(stored(project)).toEqual(texts);
  expect(archive.replayed.filter((path) => [`/thread/${late.id}`, '/thread/999'].includes(path))).toEqual([]);
  expect(archive.replayed.length - asked).toBeLessThanOrEqual(good.length);
  expect(archive.replayed.length).toBeLessThan(good.length + threads.length);
});

test('a path that is no copy is refused, and no project is made', async () => {
  const file = scratchFile('a.focus');
  expect(await focus('crawl', 'gone.warc.gz', '--project', file)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('There is no file or folder at gone.warc.gz'),
  });
  expect(fs.existsSync(file)).toBe(false);
});

test.each(['a WARC file', 'the Wayback Machine'])('--files saves the pictures that %s holds', async (kind) => {
  const forum = await LivingForum.serve({ threads: 6 });
  const picture = Buffer.from('GIF89a\x01\0\x01\0\0\0\0;');
  forum.posts[0].text += '<img src="/up/bed.gif"><img src="/up/lost.gif">';
  const captures = [
    ...capturesOf(forum),
    { path: '/up/bed.gif', at: '2025-03-01', body: picture, headers: { 'content-type': 'image/gif' } },
  ];
  const source =
    kind === 'a WARC file' ? [warc(captures)] : [ORIGIN, '--wayback-url', (await serveWayback(captures)).origin];
  const flags = ['--project', scratchFile('a.focus')];
  expect(await focus('crawl', ...source, '--files', '--delay', 0, ...flags)).toMatchObject({ status: 0 });
  expect(jsonLines((await focus('export', '--what', 'files', '--format', 'jsonl', ...flags)).stdout)).toMatchObject([
    { url: `${ORIGIN}/up/bed.gif`, type: 'image/gif', size: picture.length, problem: null },
    { url: `${ORIGIN}/up/lost.gif`, sha256: null, problem: expect.any(String) },
  ]);
});
