import fs from 'node:fs';
import { load } from 'cheerio';
import * as fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { exportCorpus } from '../../../electron/engine/api/export.ts';
import { postMarkdown } from '../../../electron/engine/corpus/export/markdown.ts';
import { escapeHtml } from '../../../shared/markup.ts';
import { projectWith } from '../../support/corpus.ts';
import { scratchFile } from '../../support/scratch.ts';

const parser = new MarkdownIt({ html: true });
const ROW = {
  position: 1,
  author: 'Ann',
  text: '',
  quotes: [],
  attachments: [],
  custom: {},
  url: 'https://forum.example/t/1',
};
const quoteOf = (html) => postMarkdown({ ...ROW, html }, []).quote;
const rendered = (html) =>
  parser
    .render(quoteOf(html))
    .replace(/>\n/g, '>')
    .replace(/^<blockquote><p>From Ann:<\/p>|<\/blockquote>$/g, '');
const squeezed = (text) => text.replace(/[\s\p{Cc}]/gu, '');

test.each([
  ['One<br>two<br><br>three', '<p>One<br>two</p><p>three</p>'],
  [
    '<b>Note: </b>it is <s>ten</s> <code>a_b*</code>',
    '<p><strong>Note</strong>: it is <s>ten</s> <code>a_b*</code></p>',
  ],
  ['See!<a href="/a_(b)">this [one]</a>', '<p>See!<a href="https://forum.example/a_(b)">this [one]</a></p>'],
  ['<img src="/cat.png" alt="Cat">', '<p><a href="https://forum.example/cat.png">Image: Cat</a></p>'],
  [
    '<ol><li>a<ul><li>b</li></ul></li><li>c</li></ol>',
    '<ol><li><p>a</p><ul><li>b</li></ul></li><li><p>c</p></li></ol>',
  ],
  ['<pre>a\n```\n  &lt;b&gt;</pre>b', '<pre><code>a\n```\n  &lt;b&gt;\n</code></pre><p>b</p>'],
  ['<table><tr><td>a</td><td>b</td></tr><tr><td>c</td></tr></table>', '<p>a | b</p><p>c</p>'],
  ['<blockquote>a</blockquote>b', '<blockquote><p>a</p></blockquote><p>b</p>'],
])('%j keeps its shape', (html, wanted) => expect(rendered(html)).toBe(wanted));

const SIGNS = [
  ...'\\`*_[]()<>&#!|~-+=:.1a \n\r\t\u2028\u0085',
  '&amp;',
  '<img src=x>',
  '![a](b)',
  '```',
  '---',
  '    ',
];
const anyText = fc.string({ unit: fc.constantFrom(...SIGNS), maxLength: 8 });
const anyPiece = fc.tuple(fc.constantFrom('span', 'span', 'b', 'i', 's', 'code', 'p', 'br'), anyText);

test('any text reads back as the same text, and makes no element of its own', () => {
  const property = fc.property(fc.array(anyPiece, { minLength: 1, maxLength: 6 }), (pieces) => {
    const html = pieces.map(([tag, text]) => `<${tag}>${escapeHtml(text)}</${tag}>`).join('');
    const page = load(rendered(html), null, false);
    expect(squeezed(page.text())).toBe(squeezed(load(html).text()));
    expect(page('*').not('p, br, strong, em, s, code').length).toBe(0);
    expect(
      quoteOf(html)
        .split(/[\n\r\u2028\u0085]/)
        .filter((line) => !line.startsWith('>')),
    ).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('an export names threads, authors, replies and permalinks, all as text', async () => {
  const reply = { text: 'Yes', author: '<b>Bo</b>', replyTo: 1, quotes: [{ author: 'Ann', text: 'Sharp?' }] };
  const posts = [{ text: 'Sharp?', author: 'Ann', postedAt: '2024-05-01T10:00:00.000Z' }, reply];
  const out = scratchFile('posts.md');
  await exportCorpus(projectWith([{ title: '*Knives*\n# x', board: 'Tools', posts }]), { out, format: 'markdown' });
  const page = load(parser.render(fs.readFileSync(out, 'utf8')));
  expect(
    page('h1, h2, p')
      .toArray()
      .map((element) => page(element).text()),
  ).toEqual([
    ...['*Knives* # x', 'In Example › Tools · https://forum.example/t/1'],
    ...['Post 1', '2024-05-01 10:00 UTC · https://forum.example/t/1', 'From Ann:', 'Sharp?'],
    ...['Post 2', 'in reply to post 1 · https://forum.example/t/1', 'From <b>Bo</b>:', 'From Ann:', 'Sharp?', 'Yes'],
  ]);
});
