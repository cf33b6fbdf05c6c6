import { describe, expect, test } from 'vitest';
import { bodyHtml } from '../../../electron/engine/corpus/export/markup.ts';
import { bodyOf } from '../../../electron/engine/corpus/post-body.ts';

const shown = (html, more = {}) =>
  bodyHtml(bodyOf({ html, text: 'Own words', quotes: [], url: 'https://forum.example/t/1', ...more })).replaceAll(
    ' rel="noreferrer nofollow"',
    '',
  );

describe('sanitising', () => {
  test.each([
    ['<p class="x" style="color:red" onclick="go()">a <b>b</b></p>', '<p>a <b>b</b></p>'],
    ['a<script>go()</script><style>p{}</style><link rel="stylesheet" href="/s.css">', 'a'],
    [
      '<a href="javascript:go()">a</a> <a href="../u?a=1&amp;b">b</a>',
      'a <a href="https://forum.example/u?a=1&#38;b">b</a>',
    ],
    ['<img src="/cat.png" alt="My cat" onerror="go()">', '<a href="https://forum.example/cat.png">[Image: My cat]</a>'],
    ['<img src="data:image/png;base64,AAAA"><img src="/smile.gif" alt=":-)">', '[Image]:-)'],
    ['<iframe src="https://video.example/1"></iframe>', '<a href="https://video.example/1">[Embedded page]</a>'],
    ['<svg onload="go()"><text>x</text></svg><form action="/buy"><input name="a">b</form>', 'b'],
    ['<pre>&lt;script&gt;go()&lt;/script&gt;</pre>', '<pre>&#60;script&#62;go()&#60;/script&#62;</pre>'],
    ['<div>'.repeat(600), '<p>Own words</p>'],
  ])('%.60s', (html, wanted) => expect(shown(html)).toBe(wanted));
});

describe('quotes', () => {
  const quotes = [{ author: 'Ann', text: 'Is it sharp?' }];
  const QUOTE = '<blockquote><cite>Ann</cite><p>Is it sharp?</p></blockquote>';

  test.each([
    '<blockquote><div><cite>Ann wrote:</cite>Is it sharp?</div></blockquote>Own words',
    '<div class="box"><div>Originally by <b>Ann</b></div><div><i>Is it</i> sharp?</div></div>Own words',
    '<div class="head"><a href="#p1">Quote from: Ann on 3 May</a></div><blockquote>Is it sharp?</blockquote>Own words',
    'Own words',
  ])('are set apart in %s', (html) => expect(shown(html, { quotes })).toBe(`${QUOTE}Own words`));

  test('keep their places between the replies to them', () => {
    const html = '<div><aside>Is it sharp?</aside><p>Very.</p><aside>And heavy?</aside><p>No.</p></div>';
    expect(shown(html, { text: 'Very.\n\nNo.', quotes: [...quotes, { author: null, text: 'And heavy?' }] })).toBe(
      `<div>${QUOTE}<p>Very.</p><blockquote><p>And heavy?</p></blockquote><p>No.</p></div>`,
    );
  });

  test('never swallow a reply that repeats their words', () => {
    const html = '<div><blockquote>Is it sharp?</blockquote>sharp</div>';
    expect(shown(html, { text: 'sharp', quotes })).toBe(`<div>${QUOTE}sharp</div>`);
  });
});
