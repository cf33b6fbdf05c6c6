import { expect, test } from 'vitest';
import { readCookieFile } from '../../../electron/engine/net/cookie-file.ts';
import { MemoryCookies } from '../../../electron/engine/net/cookies.ts';
import { MAX_REMEMBERED_HOSTS } from '../../../electron/engine/net/limits.ts';
import { scratchFile } from '../../support/scratch.ts';

const LINES = [
  '# Netscape HTTP Cookie File',
  '',
  '#HttpOnly_.example.org\tTRUE\t/\tTRUE\t4102444800\tsession\ta=b c',
  'forum.example.org\tFALSE\t/board\tFALSE\t0\tview\t',
  'forum.example.org\tFALSE\t/\tFALSE\t1000\texpired\t1',
  '127.0.0.1\tFALSE\t/\tFALSE\t\tlocal\t1',
];
const read = (text) => readCookieFile(scratchFile('cookies.txt', text));

test.each([
  ['as written', LINES.join('\n')],
  ['from Windows', Buffer.from(`\ufeff${LINES.join('\r\n')}\r\n`, 'utf16le')],
  [
    'with spaces and lower case',
    LINES.join('\n')
      .replaceAll('\t', '    ')
      .replace(/TRUE|FALSE/g, (word) => word.toLowerCase()),
  ],
])('a cookie file %s gives each cookie to its own site, path and scheme only', async (_, text) => {
  const cookies = await read(text);
  expect(cookies.headerFor('https://forum.example.org/board/1')).toBe('view=; session=a=b c');
  expect(cookies.headerFor('https://sub.forum.example.org/board/1')).toBe('session=a=b c');
  expect(cookies.headerFor('http://127.0.0.1:8080/')).toBe('local=1');
  for (const url of ['http://forum.example.org/', 'https://notexample.org/']) expect(cookies.headerFor(url)).toBe('');
});

test('a file of another kind is refused by its line, which is not quoted', async () => {
  const error = await read('# cookies\n[{"name":"session","value":"secret"}]').catch((thrown) => thrown);
  expect(error.message).toMatch(/^Line 2 of .* Netscape format/);
  expect(error.message).not.toContain('secret');
  await expect(read('# nothing\n')).rejects.toThrow(/holds no cookies/);
});

test('a site cannot set a cookie for another, or for a public suffix', async () => {
  const cookies = new MemoryCookies();
  await cookies.store('https://a.co.uk/', ['x=1; Domain=b.co.uk', 'y=1; Domain=co.uk', 'own=1']);
  expect([cookies.headerFor('https://a.co.uk/'), cookies.headerFor('https://b.co.uk/')]).toEqual(['own=1', '']);
});

test('a cookie for each thread read does not crowd out the sign-in', async () => {
  const cookies = await read(LINES.join('\n'));
  const url = 'https://example.org/';
  await cookies.store(
    url,
    Array.from({ length: 300 }, (_, thread) => `read${thread}=1`),
  );
  const names = cookies.headerFor(url).split('; ');
  expect(names).toHaveLength(101);
  expect(names).toEqual(expect.arrayContaining(['session=a=b c', 'read299=1']));
});

test('a host keeps its cookies until many others have set theirs', async () => {
  const cookies = new MemoryCookies();
  for (const cookie of ['a=1', 'b=2']) await cookies.store('http://first.test/', [cookie]);
  expect(cookies.headerFor('http://first.test/')).toBe('a=1; b=2');
  for (let more = 0; more < MAX_REMEMBERED_HOSTS; more++) await cookies.store(`http://h${more}.test/`, ['c=3']);
  expect(['first', 'h0'].map((name) => cookies.headerFor(`http://${name}.test/`))).toEqual(['', 'c=3']);
});

test('odd lines cost no other cookie', async () => {
  const lines = ['a.test\tFALSE\t\tFALSE\t0\tmy name\t1', 'the rest of a value', 'a.test\tFALSE\t/\tFALSE\t0\tsid\t2'];
  const notices = [];
  const cookies = await readCookieFile(scratchFile('cookies.txt', lines.join('\n')), (text) => notices.push(text));
  expect(cookies.headerFor('http://a.test/board')).toBe('my name=1; sid=2');
  expect(notices).toEqual([expect.stringMatching(/^Line 2 .* It was passed over\.$/)]);
});
