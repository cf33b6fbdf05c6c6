import { afterAll, describe, expect, test } from 'vitest';
import { RenderProcess } from '../../../electron/engine/net/render/render-process.ts';
import { textOf } from '../../../electron/engine/page/dom.ts';
import { parsePage } from '../../../electron/engine/page/parse.ts';
import { htmlPage, redirectTo, siteWithFetcher } from '../../support/fetcher.ts';
import { serve } from '../../support/serve.ts';

const browser = new RenderProcess();
afterAll(() => browser.close());

const INTRO = `<p>${'Welcome to the garden, where we talk about tomatoes all day. '.repeat(3)}</p>`;
const app = (script, body = '') =>
  htmlPage(`${INTRO}<div><ul></ul><div id="foot">${body}</div></div><script>${script}</script>`);
const json = (value) => ({ headers: { 'content-type': 'application/json' }, body: JSON.stringify(value) });

/** Three lots of two posts. `show(n)` in a page fetches one, and `keep` leaves the earlier ones in place. */
const SHOW = `let shown = 0;
  async function show(lot, keep) {
    const posts = await (await fetch('/lot/' + lot)).json();
    const list = document.querySelector('ul');
    if (!keep) list.innerHTML = '';
    for (const post of posts) list.append(Object.assign(document.createElement('li'), { textContent: post }));
    shown = lot;
  }`;
const ALL_POSTS = ['1a', '1b', '2a', '2b', '3a', '3b'];
const lotAt = (path) =>
  json(['a', 'b'].map((letter) => path.at(-1) + letter).filter((post) => ALL_POSTS.includes(post)));

const scriptedSite = (pages, options = {}) =>
  siteWithFetcher(
    (path, request) =>
      path.startsWith('/lot/') ? lotAt(path) : (pages[path]?.call?.(0, request) ?? pages[path] ?? null),
    {
      render: true,
      startRenderer: () => browser.renderer,
      ...options,
    },
  );
const elementsIn = (page, name) => parsePage(page.html, page.url).elements.filter((element) => element.name === name);
const postsIn = (page) => elementsIn(page, 'li').map(textOf);

test('runs a page’s scripts, fetches each script once for all pages, and drops pictures and styles', async () => {
  const shell = htmlPage(`${INTRO}<ul></ul><link rel="stylesheet" href="/a.css"><img src="/a.png">
    <noscript><li>Old copy</li></noscript><script src="/app.js"></script>`);
  const script = { headers: { 'content-type': 'text/javascript' }, body: `${SHOW}; setTimeout(() => show(1), 400)` };
  const site = await scriptedSite({ '/a': shell, '/b': shell, '/app.js': script });
  for (const path of ['/a', '/b']) expect(postsIn(await site.get(path))).toEqual(['1a', '1b']);
  expect(site.pageRequests()).toEqual(['/a', '/app.js', '/lot/1', '/b', '/lot/1']);
});

test('fetches data once for all pages only if it may be kept for long', async () => {
  const kept = (seconds) => ({ headers: { 'cache-control': `public, max-age=${seconds}` }, body: '{}' });
  const shell = app(`fetch('/words.json').then(() => fetch('/news.json'))`);
  const site = await scriptedSite({ '/a': shell, '/b': shell, '/words.json': kept(2592000), '/news.json': kept(600) });
  for (const path of ['/a', '/b']) await site.get(path);
  expect(site.pageRequests()).toEqual(['/a', '/words.json', '/news.json', '/b', '/news.json']);
});

describe('gathers a whole list', () => {
  test.each([
    ['behind "load more"', '', '<button onclick="show(shown + 1, true)">Mehr laden</button>'],
    [
      'that grows on scrolling',
      `onscroll = () => show(shown + 1, true); document.write('<style>li { height: 900px }</style>')`,
      '',
    ],
    ['that "next" replaces in place', '', '<a href="#" onclick="show(Math.min(3, shown + 1))">Next ›</a>'],
    ['with numbered buttons', '', [1, 2, 3].map((lot) => `<button onclick="show(${lot})">${lot}</button>`).join('')],
  ])('%s', async (_, script, buttons) => {
    const site = await scriptedSite({ '/': app(`${SHOW}; show(1); ${script}`, buttons) });
    expect(postsIn(await site.get('/'))).toEqual(ALL_POSTS);
  });
});

test.each([`location.href = '/?page=2'`, `history.pushState(0, '', '/?page=2'); show(2)`])(
  'a "next" button that runs %s becomes a link',
  async (action) => {
    const site = await scriptedSite({ '/': app(`${SHOW}; show(1)`, `<button onclick="${action}">Next</button>`) });
    const page = await site.get('/');
    expect(postsIn(page)).toEqual(['1a', '1b']);
    expect(elementsIn(page, 'a').map(({ attribs }) => attribs)).toEqual([
      { href: `${site.origin}/?page=2`, rel: 'next' },
    ]);
    expect(site.requests).not.toContain('/?page=2');
  },
);

test('a page may start with many comments and no doctype', async () => {
  const body = `${'<!-- a note -->'.repeat(60)}${INTRO}<ul></ul><script>${SHOW}; show(1)</script></body>`;
  const site = await scriptedSite({ '/': body });
  expect(postsIn(await site.get('/'))).toEqual(['1a', '1b']);
});

test('an empty page that sends the browser on is a redirect', async () => {
  const site = await scriptedSite({ '/old': htmlPage(`<script>location.replace('/new')</script>`), '/new': app('') });
  expect((await site.get('/old')).url).toBe(`${site.origin}/new`);
});

test('a script reaches only what the crawler may, submits no form, and takes no cookie to another site', async () => {
  const cookiesSeen = [];
  const other = await serve((_, request) => (cookiesSeen.push(request.headers.cookie) && null) || null);
  const script = `${SHOW}; show(1);
    for (const url of ['/shut', '/logout', '/hop', '${other.origin}/data']) fetch(url);
    fetch('/post', { method: 'POST', body: new URLSearchParams('a=1') });
    fetch('/write', { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{}' });
    new WebSocket('ws://' + location.host + '/socket'); open('/popup'); document.forms[0].submit();`;
  const form = '<form action="/form"><button>Load more</button></form><iframe src="/frame"></iframe>';
  const site = await scriptedSite(
    { '/': { headers: { 'set-cookie': 'session=1' }, body: app(script, form) }, '/hop': redirectTo('/shut') },
    { robots: 'User-agent: *\nDisallow: /shut', signedIn: true },
  );
  expect(postsIn(await site.get('/'))).toEqual(['1a', '1b']);
  expect(site.pageRequests().sort()).toEqual(['/', '/hop', '/lot/1']);
  expect(cookiesSeen[other.requests.indexOf('/data')]).toBeUndefined();
  expect(other.requests).toContain('/data');
});

test('a page whose own data fails is not taken as whole', async () => {
  const site = await scriptedSite({ '/': app(`fetch('/data')`), '/data': { status: 500 } });
  await expect(site.get('/')).rejects.toMatchObject({ kind: 'http', status: 500 });
});

test('the script of a challenge page is not run', async () => {
  const site = await scriptedSite({ '/': htmlPage(`<h1>Checking your browser</h1><script>fetch('/answer')</script>`) });
  expect((await site.get('/')).html).toContain('Checking your browser');
  expect(site.pageRequests()).toEqual(['/']);
});

test('a script that never returns fails its page, and the next page works', async () => {
  const stuck = await scriptedSite({ '/': app('for (;;);') }, { timeoutSeconds: 3 });
  await expect(stuck.get('/')).rejects.toMatchObject({ kind: 'render' });
  const site = await scriptedSite({ '/': app(`${SHOW}; show(1)`) });
  expect(postsIn(await site.get('/'))).toEqual(['1a', '1b']);
});

describe('keeps the posts that a page drops', () => {
  const numbers = (count) => Array.from({ length: count }, (_, at) => `This is the post with the number ${at}`);
  const ROW = `const list = document.querySelector('ul');
    const row = (at) => '<li style="height: 100px">This is the post with the number ' + at + '</li>';
    const rows = (from, to) => Array.from({ length: to - from }, (_, at) => row(from + at)).join('');`;

  test('as it loads later ones, and waits for its placeholders to be filled', async () => {
    const script = `${ROW} let end = 3; list.innerHTML = rows(0, 3);
      function more(button) {
        list.innerHTML = rows(end - 1, end) + '<li><div class="skeleton"></div></li>'.repeat(3);
        if (end > 6) button.remove();
        const timer = setInterval(() => {
          clearInterval(timer);
          list.innerHTML = rows(end - 1, (end += 3)) + (end > 9 ? '<li class="loading">Loading…</li>' : '');
        }, 400);
      }`;
    const site = await scriptedSite({ '/': app(script, '<button onclick="more(this)">Load more</button>') });
    expect(postsIn(await site.get('/'))).toEqual(numbers(12));
  });

  test('as they scroll out of view', async () => {
    const script = `${ROW} list.style = 'height: 4000px; box-sizing: border-box';
      (onscroll = () => {
        const from = Math.max(0, Math.floor(scrollY / 100) - 1);
        list.style.paddingTop = from * 100 + 'px';
        list.innerHTML = rows(from, Math.min(40, from + 12));
      })();`;
    const site = await scriptedSite({ '/': app(script) });
    expect(postsIn(await site.get('/'))).toEqual(numbers(40));
  });
});

test('a page that polls for ever ends, and its polls cost the site little', async () => {
  const script = `${SHOW}; show(1); fetch('/socket.io/?EIO=4&transport=polling'); new EventSource('/events');
    (async () => { for (;;) await fetch('/news?_=' + Math.random().toString(36)).catch(() => {}); })();`;
  const site = await scriptedSite({ '/': app(script) });
  expect(postsIn(await site.get('/'))).toEqual(['1a', '1b']);
  expect(site.pageRequests().filter((path) => /socket|events/.test(path))).toEqual([]);
  expect(site.pageRequests().length).toBeLessThan(20);
});

test('a page that never comes to rest is taken as it is at its deadline', async () => {
  const script = `${SHOW}; show(1); let word = 'a'; setInterval(() => fetch('/' + (word += 'a')), 100);`;
  const site = await scriptedSite({ '/': app(script) }, { timeoutSeconds: 2 });
  expect(postsIn(await site.get('/'))).toEqual(['1a', '1b']);
  expect(site.pageRequests().length).toBeLessThan(100);
});
