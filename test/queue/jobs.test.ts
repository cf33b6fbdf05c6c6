import fs from 'node:fs';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { stageRedis } from '../../scripts/staging/redis.ts';
import { focus, jsonLines, startFocus } from '../support/focus.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';
import { serve, serveMailGreeting } from '../support/serve.ts';
import { cluster, until, watchedForum } from './support.ts';

test('a list that is queued twice is crawled once, many hosts at a time, and a wall fails its job for good', async () => {
  const { queue, worker, redis, expectWhole, temporary } = await cluster();
  const [one, other, walled] = [await watchedForum(), await watchedForum({ seed: 2 }), await watchedForum()];
  walled.challenge.raise();
  const urls = [one.sampleThreadUrl, one.entryUrl, other.entryUrl, walled.entryUrl];
  expect(await queue(urls)).toBe('Queued 3 hosts.\n');
  expect(await queue(urls)).toBe('Queued 0 hosts. Waiting or at work already: 3.\n');

  for (const forum of [one, other]) forum.holdAfter(0);
  const { ended } = worker('a', ['--until-empty']);
  await until(() => one.isHeld && other.isHeld);
  for (const forum of [one, other]) forum.release();
  expect(await ended).toMatchObject({ status: 0 });
  await expectWhole(one, other);
  expect(walled.pageRequests).toHaveLength(1);
  expect(fs.readdirSync(temporary).filter((name) => name.startsWith('focus-worker'))).toEqual([]);

  const jobs = jsonLines((await focus('status', '--queue', redis.url, '--json')).stdout);
  const jobOf = ({ origin }) => jobs.find(({ host }) => origin.endsWith(host));
  expect(jobOf(one)).toMatchObject({ state: 'done', posts: 60, urls: urls.slice(0, 2), forums: [{ state: 'done' }] });
  expect(jobOf(walled)).toMatchObject({
    state: 'failed',
    cause: 'challenge',
    message: expect.stringContaining('asks for a human'),
  });
  expect((await focus('status', '--queue', redis.url, '--failures')).stdout).toMatch(
    /^host .*\n127\S+ +failed .* a challenge page.*\n\n2 done, 1 failed\. 120 posts saved\.\n$/,
  );

  walled.challenge.lift();
  one.requests.length = 0;
  expect(await queue(urls)).toBe('Queued 3 hosts, 3 of them again.\n');
  await worker('b', ['--until-empty']).ended;
  await expectWhole(one, other, walled);
  expect(one.pageRequests).toEqual([]);
});

test('a host with and without www is one job, which takes the settings and no secret', async () => {
  const redis = await stageRedis('--requirepass', 'sesame');
  onTestFinished(redis.stop);
  const list = scratchFile('forums.txt', 'https://www.roses.invalid/a\nhttp://roses.invalid/b');
  const crawl = (queue, env = {}) =>
    startFocus(['crawl', '--list', list, '--queue', queue, '--since', 2024, '--delay', 2], {
      env: { ...process.env, ...env },
    }).ended;
  const refused = await crawl(redis.url.replace('//', '//:barley@'));
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining('asks for a password') });
  expect(refused.stderr).not.toContain('barley');
  expect(await crawl(`${redis.url}/99`, { FOCUS_QUEUE_PASSWORD: 'sesame' })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('out of range'),
  });
  expect(await crawl(redis.url, { FOCUS_QUEUE_PASSWORD: 'sesame' })).toMatchObject({ stdout: 'Queued 1 host.\n' });
  const client = new Redis({ port: redis.port, host: '127.0.0.1', password: 'sesame' });
  const data = JSON.parse(await client.hget('focus:crawls:roses.invalid.focus', 'data'));
  client.disconnect();
  expect(data).toEqual({
    host: 'roses.invalid',
    urls: ['https://www.roses.invalid/a', 'http://roses.invalid/b'],
    settings: { fetching: { delay: 2 }, crawling: { scope: { only: [], since: '2024-01-01' } } },
  });
});

test('a job that is redirected to a host which another worker has waits for its turn', async () => {
  const { queue, worker, jobs, expectWhole } = await cluster();
  const forum = await watchedForum();
  const old = await serve((path) =>
    path === '/robots.txt' ? null : { status: 301, headers: { location: forum.entryUrl } },
  );
  await queue([forum.entryUrl, `${old.origin}/`]);
  forum.holdAfter(3);
  const flags = ['--until-empty', '--hosts', 1, '--lease', 5];
  const a = worker('a', flags);
  await until(() => forum.isHeld);
  const b = worker('b', flags);
  await until(async () =>
    (await jobs()).some(({ message }) => message?.includes(`waits for ${new URL(forum.origin).host}`)),
  );
  expect(forum.turns()).toEqual(['a']);
  forum.release();
  await Promise.all([a.ended, b.ended]);
  expect(await jobs()).toMatchObject([
    { state: 'done', posts: 60 },
    { state: 'done', posts: 60 },
  ]);
  await expectWhole(forum);
});

test('a job that is queued with other settings while it runs is run again with them', async () => {
  const { queue, worker, expectWhole } = await cluster();
  const forum = await watchedForum({ posts: 300 });
  await queue([forum.entryUrl], '--max-pages', 1);
  forum.holdAfter(1);
  const { ended } = worker('a', ['--until-empty']);
  await until(() => forum.isHeld);
  await queue([forum.entryUrl]);
  forum.release();
  expect((await ended).stderr).toMatch(/done, with \d\d?\d? posts.*done, with 300 posts/s);
  await expectWhole(forum);
});

test('a queue takes a longer list than one crawl does', async () => {
  const { queue, jobs } = await cluster();
  await queue(Array.from({ length: 1200 }, (_, n) => `https://f${n}.invalid/`));
  expect(await jobs()).toHaveLength(1200);
});

test('a Redis that is down, or a server that is none, is an error that names the place and not the password', async () => {
  const { host, close } = await serveMailGreeting();
  const queue = `redis://:sesame@${host}`;
  expect(await focus('status', '--queue', queue)).toMatchObject({
    status: 1,
    stderr: `focus: What answers at ${host} is not Redis.\n`,
  });
  await close();
  const stderr = `focus: Cannot reach ${host}: the connection was refused. Is Redis running there?\n`;
  expect(await focus('worker', '--queue', queue, '--folder', scratchFolder())).toMatchObject({ status: 1, stderr });
});
