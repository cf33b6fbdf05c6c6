import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { bodyOf } from '../../../../electron/engine/corpus/post-body.ts';
import { parsePage } from '../../../../electron/engine/page/parse.ts';
import { readBody } from '../../../../electron/engine/page/posts/read/body.ts';
import { context } from './sample-pages.ts';

function read(html) {
  const page = parsePage(html, 'https://pots.example/list/1.html');
  const body = page.elements.find(({ attribs }) => attribs.id === 'm');
  return readBody(body, { page, context, isQuote: () => false, isFurniture: () => false });
}
const escaped = (lines) => lines.map((line) => line.replaceAll('<', '&lt;'));
const mail = (...lines) => read(`<pre id="m">${escaped(lines).join('\n')}</pre>`);

test.each([
  [['On Sun, May 3, 2020 at 10:00 AM, Bo Li <bo at pots.example> wrote:']],
  [['On Sun, May 3, 2020 at 10:00 AM, "Bo Li" <', 'bo at pots.example>', 'wrote:', '']],
  [['Am 03.05.2020 um 10:00 schrieb Bo Li:']],
  [['Le 3 mai 2020 à 10:00, Bo Li <bo@pots.example> a écrit :']],
  [['2020-05-03 10:00 GMT+02:00 Bo Li <bo@pots.example>:']],
  [['Bo Li wrote:', '-'.repeat(40)]],
])('a quote has its author from %j', (leadIn) => {
  expect(mail('Hello,', ...leadIn, '> Too hot.', 'I agree.')).toMatchObject({
    text: 'Hello,\n\nI agree.',
    quotes: [{ author: 'Bo Li', text: 'Too hot.' }],
  });
});

test('answers between quotes stay, and older messages go', () => {
  const lines = [
    'Bo wrote:',
    '> Ann wrote:',
    '> > Why?',
    '> Too hot.',
    '>',
    '> Far too.',
    'Yes:',
    '  cone 6',
    '> Or not.',
    '>From here, no.',
  ];
  expect(mail(...lines)).toMatchObject({
    text: 'Yes:\n  cone 6\n\nFrom here, no.',
    quotes: [
      { author: 'Bo', text: 'Too hot.\n\nFar too.' },
      { author: 'Bo', text: 'Or not.' },
    ],
  });
});

test.each(['-----Original Message-----', '_'.repeat(32)])('the message below %s is a quote', (rule) => {
  const header = ['From: Bo Li [mailto:bo@pots.example]', 'Sent: 3 May 2020', 'To: list', 'Subject: Kilns'];
  expect(mail('I agree.', '', rule, ...header, '', 'Too hot.')).toMatchObject({
    text: 'I agree.',
    quotes: [{ author: 'Bo Li', text: 'Too hot.' }],
  });
});

test("the signature, the list's footer and notes on attachments go", () => {
  const footer = ['_'.repeat(47), 'Pots mailing list', 'pots at pots.example'];
  const note = ['------- next part -------', 'A non-text attachment was scrubbed...', 'Name: a.png', 'URL: <a.png>'];
  expect(mail('It works.', '-- ', 'Bo Li', ...footer, ...note).text).toBe('It works.');
});

test("a quoted link is not the post's", () => {
  const html = '<pre id="m">&gt; <a href="/old">old</a>\nSee <a href="/new">new</a></pre>';
  expect(read(html).links).toEqual(['https://pots.example/new']);
});

test('prompts in mail are no quotes', () => {
  const lines = ['Try', '>>> print(1)', '1', '> x <- c(1)', '[1] 1'];
  expect(mail(...lines)).toMatchObject({ text: lines.join('\n'), quotes: [] });
});

test('on a forum, ">" quotes only after a lead-in and outside code', () => {
  expect(read('<div id="m">> dir<br>shows it<pre>Bo wrote:\n> ls</pre></div>').quotes).toEqual([]);
  expect(read('<div id="m">Bo wrote:<br>> Too hot.<br>Yes.</div>').text).toBe('Yes.');
  expect(read('<a href="2.html">Thread Next</a><div id="m"><pre>> Too hot.\nYes.</pre></div>').text).toBe('Yes.');
});

test('a mail is shown in its own lines', () => {
  const post = mail('Hello,', '', '  cone 6', 'Ann');
  expect(bodyOf({ ...post, url: 'https://pots.example/' })).toEqual([
    { kind: 'element', tag: 'pre', children: ['Hello,\n\n  cone 6\nAnn'] },
  ]);
});

test('a typed quote is shown once', () => {
  const post = mail('> It is too hot', '> in the kiln by far.', 'Yes.');
  expect(JSON.stringify(bodyOf({ ...post, url: 'https://pots.example/' })).match(/too hot/g)).toHaveLength(1);
});

test('every unmarked line of plain words stays, in order', () => {
  const line = fc.tuple(fc.constantFrom('', '', '> ', '>> ', '> > '), fc.constantFrom('clay', 'hot kiln', ''));
  const property = fc.property(fc.array(line), (lines) => {
    const own = lines.flatMap(([marks, words]) => (marks === '' && words) || []);
    expect(mail('Hello', ...lines.map((parts) => parts.join(''))).text.split(/\n+/)).toEqual(['Hello', ...own]);
  });
  fc.assert(property, { seed: 5, numRuns: 100 });
});
