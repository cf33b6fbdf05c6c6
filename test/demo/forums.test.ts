import { load } from 'cheerio';
import { describe, expect, test } from 'vitest';
import { DEMO_KINDS } from '../../electron/demo/kinds.ts';
import { demoForum, PERFECT, scoreRows } from '../support/demo.ts';

const open = async (url, options?) => load(await (await fetch(url, options)).text());

/** Follows every link that the truth calls a page of the path, and returns the pages by their key. */
async function walk(forum) {
  const pages = new Map();
  const queue = [forum.entryUrl];
  for (const url of queue) {
    const key = forum.truth.pageKey(url);
    if (key === null || pages.has(key)) continue;
    const $ = await open(url);
    pages.set(key, $);
    queue.push(...$('a[href]').map((_, link) => new URL(link.attribs.href, url).href));
  }
  return pages;
}

describe.each(DEMO_KINDS)('the %s forum', (kind) => {
  test('shows every true post, on pages that links lead to from the entry', async () => {
    const forum = await demoForum(kind);
    const pages = await walk(forum);
    expect(pages.size).toBe(forum.truth.pageCount);
    expect(forum.effectiveness()).toBe(1);
    const shown = new Map(
      [...pages.values()].flatMap(($) =>
        $('[id]')
          .toArray()
          .map((post) => [post.attribs.id, $(post).add($(post).next('tr')).text()]),
      ),
    );
    const posts = [...forum.truth.posts()];
    expect(posts).toHaveLength(600);
    for (const post of posts) {
      const parts = [post.author, ...post.text.split('\n\n'), ...post.quotes.map((quote) => quote.text)];
      for (const part of parts) expect(shown.get(`p${post.id}`)).toContain(part);
    }
  });

  test('has enough of every kind of page to label and to learn from', async () => {
    const { truth } = await demoForum(kind);
    const threads = [...truth.threads()];
    expect(threads.filter((thread) => thread.pageUrls.length > 1).length).toBeGreaterThan(5);
    expect(threads.filter((thread) => thread.postCount === 1).length).toBeGreaterThan(5);
    expect(truth.boards().filter((board) => board.pageUrls.length > 1).length).toBeGreaterThan(1);
    for (const type of ['index', 'thread', 'other']) {
      const urls = truth.sampleUrls(type, 8);
      expect(new Set(urls).size).toBe(8);
      for (const url of urls) expect([truth.pageType(url), (await fetch(url)).status]).toEqual([type, 200]);
    }
  });

  test('counts permalinks, sort orders, print views and repeats as wasted requests', async () => {
    const forum = await demoForum(kind);
    const { truth, entryUrl } = forum;
    const wasted = [truth.urlOf('permalink', 1002), truth.urlOf('sortedBoard', 1), truth.urlOf('print', 101), entryUrl];
    for (const url of [entryUrl, ...wasted])
      expect((await fetch(url, { redirect: 'manual' })).status).toBeLessThan(400);
    expect(forum.effectiveness()).toBe(1 / 5);
  });
});

test('a seed gives the same posts again, and another seed gives others', async () => {
  const texts = async (seed) =>
    Array.from((await demoForum('slugs', { posts: 30, seed })).truth.posts(), (post) => post.text);
  expect(await texts(7)).toEqual(await texts(7));
  expect(await texts(7)).not.toEqual(await texts(8));
});

test.each([1, 5, 1_000_000])('a forum of %i posts has exactly that many, and serves the last', async (posts) => {
  const { truth } = await demoForum('tables', { posts });
  expect(truth.postCount).toBe(posts);
  expect((await open(truth.urlOf('permalink', 1000 + posts)))(`#p${1000 + posts}`)).toHaveLength(1);
  expect((await fetch(truth.urlOf('permalink', 1001 + posts))).status).toBe(404);
});

test('links carry a session id until the cookie comes back', async () => {
  const forum = await demoForum('offsets');
  const first = await fetch(forum.entryUrl);
  expect(await first.text()).toMatch(/board=1&amp;sid=[0-9a-f]{32}/);
  const cookie = first.headers.get('set-cookie').split(';')[0];
  expect((await open(forum.entryUrl, { headers: { cookie } })).html()).not.toContain('sid=');
});

test('a taken port gives way to a free one', async () => {
  const first = await demoForum();
  const second = await demoForum('slugs', { port: Number(new URL(first.origin).port) });
  expect((await open(second.entryUrl))('title').text()).toContain(second.name);
});

test('scoring finds missing, repeated and wrong rows', async () => {
  const forum = await demoForum('tables', { posts: 10 });
  const rows = [...forum.truth.posts()];
  expect(scoreRows(forum, rows)).toEqual(PERFECT);
  const flawed = [{ ...rows[0], author: 'nobody' }, ...rows.slice(1, 5), ...rows.slice(0, 5)];
  expect(scoreRows(forum, flawed)).toEqual({ ...PERFECT, recall: 0.5, precision: 0.5, author: 0.8 });
});
