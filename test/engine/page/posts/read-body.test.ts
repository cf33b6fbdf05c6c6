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

  test.each([
    '<blockquote><p><a class="post-mention" data-id="41" href="/t/kilns/2">Bo Li</a> Too hot.</p></blockquote>',
    '<blockquote><b><a href="#comment-41">@Bo Li</a></b> Too hot.</blockquote>',
    '<blockquote><a href="/post/41">Bo Li</a>: Too hot.</blockquote>',
    '<div class="quote"><blockquote data-author="Bo Li" data-cid="41">Too hot.</blockquote></div>',
  ])('have their author and post in %s', (quote) => {
    expect(read(`${quote}Yes.`).quotes).toMatchObject([{ author: 'Bo Li', sitePostId: '41', text: 'Too hot.' }]);
  });

  test('keep a mention that was quoted', () => {
    const { quotes } = read('<blockquote><a class="mention" href="/user/2">@Ann</a> Too hot.</blockquote>Yes.');
    expect(quotes).toMatchObject([{ author: null, text: '@Ann Too hot.' }]);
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
    ['a spoiler', '<button>Open</button><div style="display:none">The end.</div>', 'The end.'],
    [
      'a spoiler without its label and link',
      '<div><b>Spoiler:</b> <a href="#" onclick="go()">Näytä</a></div><div><div style="display:none">The end.</div></div>',
      'The end.',
    ],
    ['a fold without its stock title', '<details><summary>Spoiler</summary>The end.</details>', 'The end.'],
    ["a fold with the author's title", '<details><summary>My log</summary>Cone 6</details>', 'My log\nCone 6'],
    [
      'spoilers that are their own buttons',
      '<p onclick="go()"><i hidden>One</i></p><p onclick="go()"><i hidden>Two</i></p>',
      'One\n\nTwo',
    ],
    ['a link to a thread that answers', '<p><a href="/thread/2">Reply to the critics</a></p>', 'Reply to the critics'],
    ['a spoiler within a line', 'It was <span class="spoiler" onclick="go()">the cat</span>.', 'It was the cat.'],
    ['a paragraph below typed dashes', 'Done.<br>--<br><br>One more thing.', 'Done.\n--\n\nOne more thing.'],
    ['a line below typed underscores', 'Done.<br>____________<br>Bo', 'Done.\n____________\nBo'],
    ['words on both sides of a quote', 'Before<blockquote>Hot.</blockquote>after', 'Before\n\nafter'],
    [
      'a sentence that answers',
      '<p>In reply to your question, the <a href="/faq">FAQ</a> has it.</p>',
      'In reply to your question, the FAQ has it.',
    ],
    ['a table of numbered steps', '<table><tr><td>1<td><code>ls</code><tr><td>2<td>rest</table>', '1 ls\n2 rest'],
    ['code that is only numbers', '<pre class="line-numbers">1\n2</pre><pre>3</pre>', '1\n2\n\n3'],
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
    ['an edit note in Polish', '<div><small>Ostatnio zmieniony 3 maja 2020 przez Ann</small></div>'],
    ['a line that links to the post answered', '<div>Als Antwort auf <a href="#m3">Ann</a></div>'],
    ['a list of threads that link here', '<ul class="backlinks"><li><a href="/thread/2">Kilns</a></ul>'],
    ['words in no size', '<font style="font-size:0">x7 qq</font>'],
    ['a block that a rule hides', '<style>.k {display:none}</style><div class="k">x7</div>'],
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

test('an edit note with no markup is left out of the text', () => {
  expect(read('It works.<br>[This message has been edited by Ann (edited 3 May 2020).]').text).toBe('It works.');
});

test.each([
  ['a gutter', '<table><tr><td class="gutter"><div>1</div><div>2</div><td><pre>a = 1\n2</pre></table>'],
  ['a nameless column', '<table><tr><td><pre>9\n10</pre><td><pre>a = 1\n2</pre></table>'],
  ['a cell in each row', '<table class="code"><tr><td>1<td>a = 1<tr><td>2<td>2</table>'],
  [
    'a span in each line',
    '<pre><span class="lineno">1 </span>a = <span class="number">1</span>\n<span class="lineno">2 </span>2</pre>',
  ],
  ['a list', '<pre><ol class="linenums"><li>a = 1</li><li>2</li></ol></pre>'],
])('code comes without the line numbers in %s', (_, html) => {
  expect(read(html).text).toBe('a = 1\n2');
});

test.each([
  '<img src="data:image/gif;base64,R0" srcset="/small.jpg 1x, /big.jpg 2x">',
  '<img src="/i/blank.gif" data-full="/big.jpg">',
  '<img src="/i/blank.gif"><noscript><img src="/big.jpg"></noscript>',
  '<picture><source data-srcset="/big.jpg 900w, /small.jpg 90w"><img></picture>',
  '<img src="/proxy.php?image=https%3A%2F%2Fpots.example%2Fbig.jpg&hash=1f">',
])('the picture is found in %s', (html) => {
  expect(read(`Look ${html}`).images).toEqual(['https://pots.example/big.jpg']);
});

describe('links', () => {
  const SHOP = 'https://shop.example/a?b=1&c=2';
  test.each([
    `/redirect.php?to=${encodeURIComponent(SHOP)}&key=9`,
    `/index.php?action=leave&target=${encodeURIComponent(btoa(SHOP))}`,
    `/away/${encodeURIComponent(SHOP)}`,
    `https://hide.example/?${SHOP}`,
    `/out?u=${encodeURIComponent(`https://go.ads.example/?id=3&url=${encodeURIComponent(SHOP)}`)}`,
  ])('lead past the redirector in %s', (href) => {
    const { links, html } = read(`<a href="${href}">mugs</a>`);
    expect(links).toEqual([SHOP]);
    expect(html).toContain('href="https://shop.example/a?');
  });

  test.each([
    `https://archive.example/2020/${SHOP}`,
    `https://chat.example/share/url?url=${encodeURIComponent(SHOP)}`,
    `https://pots.example/login?next=${encodeURIComponent(SHOP)}`,
  ])('stay at %s, which only mentions an address', (href) => {
    expect(read(`<a href="${href}">mugs</a>`).links).toEqual([href]);
  });

  test('keep no key to a masked address', () => {
    const post = read('Ask <a href="/x/email-protection#5a3b35" data-key="5a3b35">[email hidden]</a>');
    expect(post.text).toBe('Ask [email hidden]');
    expect(JSON.stringify(post)).not.toContain('5a3b35');
  });

  test("keep a preview's address and not its words", () => {
    expect(
      read(
        'See<aside class="link-preview"><img src="/i.png"><a href="https://shop.example/">Shop</a> Fine mugs</aside>',
      ),
    ).toMatchObject({ text: 'See', links: ['https://shop.example/'], images: [] });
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
