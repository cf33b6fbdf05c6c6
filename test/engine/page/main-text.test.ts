import { expect, test } from 'vitest';
import { mainText } from '../../../electron/engine/page/main-text.ts';
import { parsePage } from '../../../electron/engine/page/parse.ts';

const read = (html) => mainText(parsePage(html, 'https://example.org/'));

test('menus and footers are left out, and links know their place in the text', () => {
  const { title, text, links } = read(`<title>Wax</title><div class="top-menu"><a href="/m">Menu</a></div>
    <h1>Wax</h1><p>Bees  build <a href="/comb">comb</a> from it.</p><footer>Ours</footer>`);
  expect([title, text]).toEqual(['Wax', 'Wax\nBees build comb from it.']);
  expect(links.map(({ anchor, at }) => [anchor, at < 0 ? null : text.slice(at).trim()])).toEqual([
    ['Menu', null],
    ['comb', 'comb from it.'],
  ]);
});

test.each(['form', 'div class="has-sidebar"'])('a page wrapped whole in <%s> keeps its text', (tag) => {
  expect(read(`<${tag}><p>All that the page says.</p><nav>Home</nav>`).text).toBe('All that the page says.');
});

test('nofollow is obeyed, on a link and for the page', () => {
  expect(read('<a href="/a" rel="ugc nofollow">a</a><a href="/b">b</a>').links).toMatchObject([{ anchor: 'b' }]);
  expect(read('<meta name="ROBOTS" content="index, NOFOLLOW"><a href="/b">b</a>').links).toEqual([]);
});
