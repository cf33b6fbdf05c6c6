import { expect, test } from 'vitest';
import { focus } from '../support/command.ts';
import { demoForum } from '../support/demo.ts';
import { scratchFile } from '../support/scratch.ts';

test.each([
  ['--delay', '-1'],
  ['--delay', '1s'],
  ['--timeout', '0'],
  ['--concurrency', '500'],
  ['--contact', 'call me'],
])('%s %s is wrong usage, and nothing is fetched', async (flag, value) => {
  const forum = await demoForum('tables', { posts: 20 });
  const { status, stderr } = await focus('crawl', forum.entryUrl, '--project', scratchFile('a.focus'), flag, value);
  expect([status, forum.requests.length]).toEqual([2, 0]);
  expect(stderr).toContain(flag.slice(2));
});
