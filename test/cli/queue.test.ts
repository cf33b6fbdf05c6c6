// What needs no Redis. The rest is in test/queue.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { queueCrawls } from '../../electron/engine/api/queue.ts';
import { packageRoot } from '../../electron/engine/paths.ts';
import { focus, startFocus } from '../support/focus.ts';
import { scratchFile } from '../support/scratch.ts';
import { serve } from '../support/serve.ts';

async function deadQueue() {
  const { origin, close } = await serve(() => null);
  await close();
  return origin.replace('http://', 'redis://:sesame@');
}

test('secrets and wrong addresses are refused before Redis is asked, and are not repeated', async () => {
  const queue = await deadQueue();
  const refusalOf = async (...args) => (await (async () => queueCrawls(...args))().catch((error) => error)).message;
  const addresses = ['https://roses.invalid/'];
  expect(await refusalOf(queue, { addresses: ['https://ann:sesame@roses.invalid/'] })).toMatch(
    /^https:..roses.invalid. is listed with a name/,
  );
  expect(await refusalOf(queue, { addresses, fetching: { cookies: 'cookies.txt' } })).toContain('cookies');
  expect(await refusalOf(queue.replace('redis', 'http'), { addresses })).toMatch(
    /^The queue must be an address such as redis:..HOST/,
  );
  const list = scratchFile('forums.txt', addresses[0]);
  expect(await focus('crawl', '--list', list, '--queue', queue, '--project', 'a.focus')).toMatchObject({ status: 2 });
});

test('without the optional packages, only the queue fails, and says why', async () => {
  const hook = `import { registerHooks } from 'node:module';
    registerHooks({ resolve: (name, context, next) => next(/^(bullmq|ioredis)$/.test(name) ? name + '-absent' : name, context) });`;
  const env = { ...process.env, NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(hook)}` };
  expect(await startFocus(['--help'], { env }).ended).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('worker'),
  });
  expect(await startFocus(['status', '--queue', await deadQueue()], { env }).ended).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('needs the optional packages bullmq and ioredis'),
  });
});

test('the desktop app leaves out every package that only the queue needs', () => {
  const read = (file) => fs.readFileSync(path.join(packageRoot, file), 'utf8');
  const patterns = [...read('electron-builder.yml').matchAll(/'!\*\*\/(node_modules\/.*)'/g)].map(
    ([, pattern]) => pattern,
  );
  const packages = Object.entries(JSON.parse(read('package-lock.json')).packages).filter(
    ([name, { dev }]) => name && !dev,
  );
  const isLeftOut = (name) => patterns.some((pattern) => path.posix.matchesGlob(name, pattern));
  expect(
    packages.filter(([name, { optional, devOptional }]) => isLeftOut(name) !== !!(optional || devOptional)),
  ).toEqual([]);
});
