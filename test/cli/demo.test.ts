import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { focus, startFocus } from '../support/focus.ts';

test('demo serves five forums until it is stopped', async () => {
  const { child, ended } = startFocus(['demo', '--port', 0, '--posts', 20]);
  onTestFinished(() => void child.kill());
  const [line] = await once(createInterface(child.stdout), 'line');
  expect(await (await fetch(line.split(' ')[0])).text()).toContain('The Potting Shed');
  child.kill('SIGINT');
  expect((await ended).stdout.match(/^http:\/\/127\.0\.0\.1:\d+\//gm)).toHaveLength(5);
});

test('demo --crawl learns and crawls a forum, and shows posts', async () => {
  const { status, stdout } = await focus('demo', '--crawl', '--port', 0, '--posts', 200);
  expect(status).toBe(0);
  expect(stdout).toContain(': 200 posts in');
  expect(stdout.match(/^ {2}\w+, \d{4}-\d\d-\d\d$/gm)).toHaveLength(3);
});

test.each([
  ['--posts', '10000001'],
  ['--port', '65535'],
])('demo refuses %s %s', async (...option) => {
  expect(await focus('demo', ...option)).toMatchObject({ status: 2, stderr: expect.stringContaining('It must be') });
});
