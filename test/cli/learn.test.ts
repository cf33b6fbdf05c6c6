import { expect, test } from 'vitest';
import { readRecipe } from '../../electron/engine/forum/recipe/file.ts';
import { focus } from '../support/command.ts';
import { SCHEMES } from '../support/made-forum/schemes.ts';
import { madeForum } from '../support/made-forum/site.ts';
import { scratchFile } from '../support/scratch.ts';
import { serve } from '../support/serve.ts';

const SCHEME = SCHEMES['/topic/12-title/page/2/'];

test('entry prints the entry URL alone', async () => {
  const forum = await madeForum(SCHEME);
  expect(await focus('entry', forum.threadUrl, '--delay', 0)).toEqual({
    status: 0,
    stdout: `${forum.entryUrl}\n`,
    stderr: '',
  });
});

test('learn prints the rules with their evidence, and saves the recipe', async () => {
  const forum = await madeForum(SCHEME);
  const file = scratchFile('recipe.json');
  const { status, stdout } = await focus('learn', forum.threadUrl, '--delay', 0, '--save-recipe', file);
  expect(status).toBe(0);
  expect(stdout).toContain(readRecipe(file).rules.threadFlip.patterns[0]);
  expect(stdout).toMatch(/Addresses like \/topic\/\{id\}-\{text\}\/, .*\n +Confidence 9\d%/);
});

test.each([
  ['a page that is no forum', '<h1>My cat</h1><p>She is grey.', 1, /No forum was found/],
  ['a page that is empty without scripts', '<div id="app"></div><script src="/a.js"></script>', 1, /--render/],
  ['a sign-in wall', '<title>Log in</title><form><input type="password"></form>', 3, /sign in/],
])('%s gets one sentence and its status', async (_, html, expected, message) => {
  const site = await serve((address) => (address === '/' ? html : null));
  const { status, stdout, stderr } = await focus('learn', site.origin, '--delay', 0);
  expect({ status, stdout, lines: stderr.trim().split('\n') }).toEqual({
    status: expected,
    stdout: '',
    lines: [expect.stringMatching(message)],
  });
});

test('a bad address is wrong usage, and a file that is no project an error', async () => {
  expect(await focus('entry', 'not a url')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/not a web address/),
  });
  const site = await serve(() => null);
  expect((await focus('entry', site.origin, '--project', scratchFile('a.focus', 'text'))).status).toBe(1);
  expect(site.requests).toEqual([]);
});
