import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parsePage } from '../../../../electron/engine/page/parse.ts';
import { readThread } from '../../../../electron/engine/page/posts/read-thread.ts';
import { FocusError } from '../../../../shared/errors.ts';
import { postTemplateSchema } from '../../../../shared/template.ts';
import { context } from './sample-pages.ts';

const templateFor = (body) => postTemplateSchema.parse({ layouts: [{ body }] });
const pageWith = (html) => parsePage(`<main>${html}</main>`, 'https://pots.example/thread/1');
const read = (html) => readThread(pageWith(html), templateFor('main'), context).posts[0];

describe('quotes', () => {
  test.each([
    ['a cite', '<blockquote><cite>Bo Li wrote: <span>3 May 2020 10:00</span></cite>Too hot.</blockquote>'],
    ['a cite above it', '<div><cite>Bo Li schrieb:</cite><blockquote><p>Too hot.</p></blockquote></div>'],
    ['a first paragraph', '<blockquote><p>Bo Li said:</p><p>Too hot.</p></blockquote>'],
    [
      'a paragraph above it',
      '<p><a href="/user/2">@Bo Li</a> said in <a href="/t/1">Kilns</a>:</p><blockquote>Too hot.</blockquote>',
    ],
    ['a line of mail', 'On 3 May 2020 10:00, Bo Li wrote:<br><blockquote>Too hot.</blockquote>'],
    [
      'a header box of its own',
      '<div class="quote-header">Quote from: Bo Li on May 03, 2020</div><blockquote>Too hot.</blockquote>',
    ],
    [
      'a label and a table',
      '<div><div>Quote:</div><table><tr><td><div>Originally Posted by <b>Bo Li</b></div><div>Too hot.</div></table></div>',
    ],
    ['a titled box', '<aside class="quote"><div class="title">Bo Li:</div><blockquote>Too hot.</blockquote></aside>'],
    ['an attribute', '<blockquote data-author="Bo Li">Too hot.</blockquote>'],
    ['a footer', '<blockquote><p>Too hot.</p><footer>Bo Li</footer></blockquote>'],
    ['a Chinese line', '<blockquote><font>Bo Li 发表于 2020-5-3 10:00</font><br>Too hot.</blockquote>'],
    [
      'a quote within it',
      '<blockquote><cite>Bo Li wrote:</cite><blockquote><cite>Ann wrote:</cite>Why?</blockquote>Too hot.</blockquote>',
    ],
  ])('are set apart with their author, given %s', (_, quote) => {
    expect(read(`${quote}I agree.`)).toMatchObject({
      text: 'I agree.',
      quotes: [{ author: 'Bo Li', text: 'Too hot.' }],
      links: [],
    });
  });

  test('point to the post that they quote', () => {
    const { quotes } = read(
      '<blockquote><cite><a href="/go?p=41#p41">Ann wrote:</a></cite>A</blockquote><blockquote data-post-id="42">B</blockquote>',
    );
    expect(quotes).toMatchObject([{ sitePostId: '41', url: 'https://pots.example/go?p=41#p41' }, { sitePostId: '42' }]);
  });

  test("leave the author's own lead-in alone", () => {
    expect(read('<p>The manual said:</p><blockquote>Cool slowly.</blockquote>')).toMatchObject({
      text: 'The manual said:',
      quotes: [{ author: null, text: 'Cool slowly.' }],
    });
  });
});

describe('text', () => {
  test.each([
    ['line breaks', 'one<br>two<br>\n<br>three<p>four  <b>fi</b>ve</p>', 'one\ntwo\n\nthree\n\nfour five'],
    [
      'code',
      'Try<div><p>Code: <a href="#">Select all</a></p><pre>if x:\n  <span class="meta">go</span>()</pre></div>',
      'Try\n\nif x:\n  go()',
    ],
    ['emoji', 'Yes 🙂 <img alt="👍" src="/e/1.png"> <img class="smiley" alt=":-)" src="/s.gif">', 'Yes 🙂 👍 :-)'],
    ['table cells', '<table><tr><td>a<td>b<tr><td>c</table>', 'a b\nc'],
    ['a spoiler', '<div style="display:none">The end.</div>', 'The end.'],
    [
      'words about editing',
      '<p>Last edited in 2019, the manual is wrong.</p>',
      'Last edited in 2019, the manual is wrong.',
    ],
  ])('keeps %s', (_, html, text) => {
    expect(read(html).text).toBe(text);
  });

  test.each([
    ['a signature by its name', '<div class="user-signature">Bye</div>'],
    ['a signature by its rule', '<br>__________________<br>Bye, and <a href="/shop">buy my mugs</a>'],
    ['an edit note by its words', '<div><i>Last edited by Ann on 3 May 2020; edited 1 time.</i></div>'],
    ['an edit note in German', '<p><em>Zuletzt bearbeitet von Ann (03.05.2020)</em></p>'],
    ['buttons and scripts', '<button>Like</button><script>count()</script>'],
    ['hidden words', '<span style="display: none">x7 qq</span>'],
  ])('leaves out %s', (_, html) => {
    const { text, html: kept, links } = read(`It works.${html}`);
    expect({ text, kept: kept.replace('<br>', ''), links }).toEqual({
      text: 'It works.',
      kept: 'It works.',
      links: [],
    });
  });
});

test('links and images are absolute, and emoji are no images', () => {
  const html =
    '<a href="../faq">FAQ</a><img src="wait.gif" data-src="/big.jpg"><img alt=":wink:" src="/w.png"><iframe src="//tv.example/1"></iframe>';
  expect(read(html)).toMatchObject({
    links: ['https://pots.example/faq', 'https://tv.example/1'],
    images: ['https://pots.example/big.jpg'],
  });
});

test('HTML keeps its formatting and nothing that runs', () => {
  const html =
    '<p onclick="x()" style="top:0">1 &lt; 2 <a href="javascript:x()">a</a><a href="/b" title=\'"\'>b</a></p><form action="/x">c<input></form>';
  expect(read(html).html).toBe('<p>1 &lt; 2 <a>a</a><a href="https://pots.example/b" title="&quot;">b</a></p>c');
});

test('any tag soup is read without a script getting through, and the page is left as it was', async () => {
  const pieces = fc.constantFrom(
    ...[
      '<blockquote>',
      '</blockquote>',
      '<cite>',
      '<div class="quote">',
      '</div>',
      '<pre>',
      '<br>',
      '<table><td>',
      '<svg>',
      '<math>',
    ],
    ...[
      '<script>',
      '</script>',
      '<img src=x onerror=y>',
      '<a href="/user/1">',
      '</a>',
      '<noscript>',
      '<xmp>',
      '<',
      '"',
      '--',
    ],
    ...['Ann wrote:', '3 May 2020', 'some words of a post '],
  );
  const shape = (page) =>
    JSON.stringify(page.elements.map(({ name, attribs, children }) => [name, attribs, children.length]));
  const property = fc.property(fc.array(pieces, { maxLength: 40 }), (soup) => {
    const page = pageWith(soup.join(''));
    const before = shape(page);
    const posts = [templateFor('main'), null].flatMap((template) => readThread(page, template, context).posts);
    const written = posts.flatMap(({ html }) => pageWith(html).elements);
    expect(written.filter(({ name, attribs }) => name === 'script' || 'onerror' in attribs)).toEqual([]);
    expect(shape(page)).toBe(before);
  });
  await fc.assert(property, { seed: 11, numRuns: 300 });
});

test('a template with a broken selector is refused by name', () => {
  const reading = () => readThread(pageWith('x'), templateFor('div[['), context);
  expect(reading).toThrow(FocusError);
  expect(reading).toThrow('"div[["');
});
