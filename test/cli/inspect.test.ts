import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { focus } from '../support/command.ts';
import { jsonLines } from '../support/focus.ts';
import { boardHtml, ORIGIN, sentence, threadHtml } from '../support/layouts.ts';
import { scratchFile } from '../support/scratch.ts';
import { serve } from '../support/serve.ts';

const PAGER = '<p><b>1</b> <a href="/read/5?page=2">2</a></p>';
const SEARCH = '<form action="/search"><input type="search" name="q"><button>Search</button></form>';

test('shows the type, pager, posts and forms of an address', async () => {
  const site = await serve((url) => (url === '/read/5' ? threadHtml(3) + PAGER + SEARCH : null));
  const { status, stdout } = await focus('inspect', `${site.origin}/read/5`, '--delay', 0);
  const answer = JSON.parse(stdout);
  const next = `${site.origin}/read/5?page=2`;
  expect(status).toBe(0);
  expect(answer).toMatchObject({ type: 'thread', flipUrls: [next], nextUrl: next });
  expect(answer.forms).toMatchObject([{ action: `${site.origin}/search`, searchable: true }]);
  expect(answer.posts).toHaveLength(3);
  expect(answer.posts[0]).toMatchObject({ author: 'bo', text: sentence(1).trim(), quotes: [] });
  expect(Date.parse(answer.posts[0].time)).toBe(Date.UTC(2021, 4, 11, 10, 15));
});

test('shows a saved file as text, under the address that it declares, with no escape sequence', async () => {
  const html = `<link rel="canonical" href="${ORIGIN}/list/2">${boardHtml(12).replace('week 1?', 'week \u001b[2J1?')}`;
  const { stdout } = await focus('inspect', scratchFile('board.html', html), '--format', 'text');
  expect(stdout).toMatch(/^Type +index page/m);
  expect(stdout).toContain(`Rows (12)\n  Why do my tomatoes split in week [2J1?\n    ${ORIGIN}/read/899`);
});

test('a batch answers every line in order, whatever is wrong with some', async () => {
  const lines = [
    JSON.stringify({ File: 'thread.html', url: `${ORIGIN}/read/5`, encoding: 'latin1' }),
    '',
    '# a comment',
    'not json',
    JSON.stringify({ file: 'missing.html' }),
    JSON.stringify({ file: 'deep.html' }),
    JSON.stringify({ file: 'board.html', encoding: 'klingon' }),
    `${JSON.stringify({ file: 'board.html' })},`,
  ];
  const list = scratchFile('list.jsonl', `\ufeff${lines.join('\r\n')}`);
  const save = (name, html) => fs.writeFileSync(path.join(path.dirname(list), name), html, 'latin1');
  save('thread.html', threadHtml(3).replace('>bo<', '>bö<'));
  save('deep.html', '<div>'.repeat(600));
  save('board.html', boardHtml(9));

  const { status, stdout, stderr } = await focus('inspect', '--batch', list);
  const answers = jsonLines(stdout);
  expect(status).toBe(0);
  expect(answers.map((answer) => answer.type)).toEqual(['thread', null, null, null, null, 'index']);
  expect(answers[0].posts[0].author).toBe('bö');
  expect(answers[2]).toMatchObject({ posts: [], error: expect.stringContaining('no such file') });
  expect(stderr).toContain('Line 4: Expected one JSON object');
  expect(stderr).toContain('4 of 6 pages could not be read');
});

test('a batch with no readable page fails', async () => {
  const { status, stderr } = await focus('inspect', '--batch', scratchFile('list.jsonl', 'file,url'));
  expect([status, stderr]).toEqual([1, expect.stringContaining('No page in')]);
});

test.each([
  [[], 2, 'Give one page'],
  [['a.html', '--batch', 'b'], 2, 'Give one page'],
  [['no-such-page.html'], 1, 'there is no such file'],
  [['ftp://localhost/'], 2, 'not a web address'],
])('inspect %j is refused', async (args, expected, message) => {
  const { status, stderr } = await focus('inspect', ...args);
  expect([status, stderr]).toEqual([expected, expect.stringContaining(message)]);
});
