import { describe, expect, test } from 'vitest';
import { findPager } from '../../../electron/engine/page/pager/pager.ts';
import { ORIGIN, pageOf, repeat } from '../../support/layouts.ts';

const a = (href, label, attributes = '') => `<a href="${href}" ${attributes}>${label}</a> `;

function pagerAt(path, html) {
  const { links, nextUrl, currentNumber } = findPager(pageOf(html, path));
  const pages = Object.fromEntries(links.map(({ url, number }) => [url.slice(ORIGIN.length), number]));
  return { pages, next: nextUrl?.slice(ORIGIN.length) ?? null, current: currentNumber };
}

const NONE = { pages: {}, next: null, current: null };

describe('numbered pagers', () => {
  test.each([
    ['/threads/title.12/', (n) => `/threads/title.12/page-${n}`],
    ['/index.php?threads/title.12/', (n) => `/index.php?threads/title.12/page-${n}`],
    ['/showthread.php?12-Title', (n) => `/showthread.php?12-Title/page${n}`],
    ['/topic/12-title/', (n) => `/topic/12-title/page/${n}/`],
    ['/view.php?f=2&t=3', (n) => `/view.php?f=2&t=3&start=${(n - 1) * 15}`],
    ['/index.php?topic=2019.0', (n) => `/index.php?topic=2019.${(n - 1) * 20}`],
    ['/thread-1-1-1.html', (n) => `/thread-1-${n}-1.html`],
    ['/node/7', (n) => `/node/7?page=${n - 1}`],
    ['/%D1%82%D0%B5%D0%BC%D0%B0', (n) => `/%D1%82%D0%B5%D0%BC%D0%B0/${n}`],
  ])('page 2 of %s', (first, url) => {
    const html = `${a(first, '1')}<b>2</b>${a(url(3), '3')}…${a(url(3), '›')}${a(url(9), 'Last')}`;
    expect(pagerAt(url(2), html)).toEqual({
      pages: { [first]: 1, [url(3)]: 3, [url(9)]: 9 },
      next: url(3),
      current: 2,
    });
  });

  test.each([
    ['۱', '۲', '۳'],
    ['१', '२', '३'],
    ['１', '２', '３'],
    ['[1]', '[2]', '[3]'],
    ['第1页', '第2页', '第3页'],
    ['Seite 1', 'Seite 2', 'Seite 3'],
    ['1-20', '21-40', '41-60'],
  ])('labelled %s %s %s', (one, two, three) => {
    const html = `<span>${one}</span>${a('?s=2', two)}${a('?s=3', three)}`;
    expect(pagerAt('/t/5', html)).toEqual({ pages: { '/t/5?s=2': 2, '/t/5?s=3': 3 }, next: '/t/5?s=2', current: 1 });
  });

  test('the last of two pages links only back', () => {
    expect(pagerAt('/t/5?page=2', `${a('/t/5', '1')}<b>2</b>`)).toEqual({
      pages: { '/t/5': 1 },
      next: null,
      current: 2,
    });
  });

  test('a number that stays the same is not the page', () => {
    const html = `${a('/thread-1-1-1.html', '1')}${a('/thread-1-2-1.html', '2')}<b>3</b>`;
    expect(pagerAt('/thread-1-3-1.html', html).pages).toEqual({ '/thread-1-1-1.html': 1, '/thread-1-2-1.html': 2 });
  });

  test('a permalink shows the pager of its thread', () => {
    expect(pagerAt('/post/991', `<b>1</b>${a('/t/5?page=2', '2')}`).next).toBe('/t/5?page=2');
  });

  test('a canonical link to page 1 does not hide which page this is', () => {
    const html = `<link rel="canonical" href="/news/">${a('/news/', '1')}…${a('/news/page/8/', '8')}<b>9</b>`;
    expect(pagerAt('/news/page/9/', html).current).toBe(9);
  });

  test('with tokens for page numbers', () => {
    const html = `${a('/b/4?at=kq', '1')}<b>2</b>${a('/b/4?at=zw', '3')}`;
    expect(pagerAt('/b/4?at=mm', html)).toEqual({
      pages: { '/b/4?at=kq': 1, '/b/4?at=zw': 3 },
      next: '/b/4?at=zw',
      current: 2,
    });
  });

  test('with a last link that starts no page', () => {
    const html = `<b>1</b>${a('?start=20', '2')}${a('?start=47', 'Last')}`;
    expect(pagerAt('/b/4', html).pages).toEqual({ '/b/4?start=20': 2, '/b/4?start=47': null });
  });

  test('a select box', () => {
    const options = repeat(3, (n) => `<option value="/b/4?p=${n}" ${n === 1 ? 'selected' : ''}>${n}</option>`);
    expect(pagerAt('/b/4', `<select>${options}</select>`).pages).toEqual({ '/b/4?p=2': 2, '/b/4?p=3': 3 });
  });

  describe('on a board whose rows have pagers', () => {
    const thread = (id) =>
      `<li>${a(`/view?f=4&t=${id}`, 'A long thread')}${repeat(3, (n) => a(`/view?f=4&t=${id}&page=${n}`, n))} <span>4</span></li>`;
    const rows = `<ul>${repeat(3, (n) => thread(70 + n))}</ul>`;

    test("only the board's own counts", () => {
      expect(pagerAt('/list?f=4', `${rows}<h2>Pages</h2><b>1</b>${a('/list?f=4&page=2', '2')}`).pages).toEqual({
        '/list?f=4&page=2': 2,
      });
    });

    test('a board of one page has none', () => {
      expect(pagerAt('/list?f=4', rows)).toEqual(NONE);
    });
  });
});

describe('a lone next link', () => {
  test.each([
    'Next »',
    'Weiter',
    'Page suivante',
    'Следующая',
    '下一页',
    '次のページ',
    '다음',
    'التالي',
    '→',
    'Järgmine ›',
  ])('labelled %s', (label) => expect(pagerAt('/t/5', a('/t/5?page=2', label)).next).toBe('/t/5?page=2'));

  test.each([
    ['in the head', '<link rel="next" href="/t/5?page=2">'],
    ['in noscript', `<body><noscript>${a('/t/5?page=2', 'next page →')}</noscript>`],
    ['with unknown words and rel', a('/t/5?page=2', 'Hurrengoa', 'rel="next"')],
    ['as a picture', a('/t/5?page=2', '<img src="a.gif" alt="Next">')],
    ['as an icon', a('/t/5?page=2', '<i class="icon-chevron-right"></i>')],
  ])('%s', (_, html) => expect(pagerAt('/t/5', html).next).toBe('/t/5?page=2'));

  test.each([
    ['/thema/5-titel.html', '/thema/5-titel-2.html'],
    ['/t/title/5/20', '/t/title/5/40'],
    ['/b/plants', '/b/plants?after=x7k'],
  ])('from %s to %s', (from, to) => expect(pagerAt(from, a(to, 'Next')).next).toBe(to));

  test('"older comments" may lead back', () => {
    const html = `${a('/hello/comment-page-2/', 'Older comments')}<span>3</span>`;
    expect(pagerAt('/hello/', html)).toEqual({ pages: { '/hello/comment-page-2/': 2 }, next: null, current: 3 });
  });
});

test.each([
  ['the next thread by a parameter', '/view?t=5', a('/view?t=5&view=next', 'Next') + a('/view?t=5&view=prev', '«')],
  ['the next thread by its id', '/view?f=2&t=5', a('/view?f=2&t=6', 'Next »')],
  ['the next thread by its path', '/read/5', a('/read/6', 'Next')],
  ['the next article', '/2020/03/01/beans/', a('/2020/03/02/peas/', 'Peas', 'rel="next"')],
  ['the next month', '/2020/03/', a('/2020/04/', '»')],
  ['a way back to the board', '/d/15/3', `<link rel="canonical" href="/d/15">${a('/', 'Back')}`],
  ['days in a path', '/', `<b>1</b>${repeat(6, (n) => a(`/2020/03/0${n + 1}/`, n + 1))}`],
  ['days in a query', '/cal?c=1', repeat(2, (n) => a(`/cal?c=1&month=5&day=${n}`, n))],
  ['days in one number', '/', `<b>1</b>${a('/?m=20200302', '2')}${a('/?m=20200303', '3')}`],
  ['stars', '/view?t=1', repeat(5, (n) => a(`/rate?t=1&rating=${n}`, n))],
  ['page sizes', '/list', `<b>10</b>${a('?per_page=20', '20')}${a('?per_page=50', '50')}`],
  ['post numbers', '/view?t=1', repeat(3, (n) => a(`/view?t=1#p${n}`, n))],
  ['versions', '/docs/9/intro', `<b>9</b>${a('/docs/8/intro', '8')}${a('/docs/7/intro', '7')}`],
])('no pager: %s', (_, path, html) => expect(pagerAt(path, html)).toEqual(NONE));

test('a link to page=1 is the next page where pages count from 0', () => {
  const pager = pagerAt('/board/7/', `<p><b>1</b> ${a('?page=1', 2)}${a('?page=2', 3)}${a('?page=1', 'Next')}</p>`);
  expect(pager).toMatchObject({ current: 1, next: '/board/7/?page=1' });
});

test('reads the arrows of an icon font, whose text is the name of the icon', () => {
  const html = a('/t/title/12/2/', '<i>chevron_right</i>') + a('/t/title/12/5/', '<i>last_page</i>');
  expect(pagerAt('/t/title/12/', html).next).toBe('/t/title/12/2/');
});
