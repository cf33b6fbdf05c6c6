import { expect, test } from 'vitest';
import { setScope } from '../../../../electron/engine/forum/ingest/replan.ts';
import { recipeCrawler } from '../../../support/crawler.ts';
import { recipeOf } from '../../../support/recipes.ts';
import { serve } from '../../../support/serve.ts';

const POSTS_A_PAGE = 3;
const template = {
  layouts: [
    { body: '.words', author: [{ selector: '.who', side: 'before' }], time: [{ selector: '.when', side: 'before' }] },
  ],
  title: ['h1'],
};
const post = (author, day, text) => ({ author, time: `2024-03-${day} 10:00`, text });

/** A one-board forum with no ids at all: threads are known by their slugs, posts by nothing. */
async function idlessForum(thread, { repeatsOpening = false, isEndless = false, scope = {} } = {}) {
  const show = ({ author, time, text, likes = 0 }) =>
    `<div class="post"><b class="who">${author}</b> <i class="when">${time}</i><div class="words">${text}</div><i class="likes">${likes}</i></div>`;
  const { origin } = await serve((path) => {
    const { slug, posts } = thread;
    if (path === '/')
      return `<table><tr><td><a href="/talk/${slug}">${slug}</a></td><td>${posts.length}</td><td>${posts.at(-1).time}</td></tr></table>`;
    const [, asked, page = 1] = /^\/talk\/([\w-]+)(?:\/(\d+))?$/.exec(path) ?? [];
    const at = isEndless ? Math.min(page, Math.ceil(posts.length / POSTS_A_PAGE)) : page;
    const shown = posts.slice((at - 1) * POSTS_A_PAGE, at * POSTS_A_PAGE);
    if (asked !== slug || shown.length === 0) return null;
    const next =
      isEndless || posts.length > page * POSTS_A_PAGE ? `<a href="/talk/${slug}/${Number(page) + 1}">Next</a>` : '';
    return `<h1>${slug}</h1>${[...(repeatsOpening && page > 1 ? [posts[0]] : []), ...shown].map(show).join('')}${next}`;
  });
  const rules = { thread: '^/talk/(?<id>[\\w-]+)$', threadFlip: '^/talk/(?<id>[\\w-]+)/(?<page>\\d+)$' };
  const crawler = recipeCrawler(recipeOf(rules, { entryUrl: `${origin}/`, template }));
  setScope(crawler.project, crawler.id, scope);
  expect(await crawler.crawl({ maxPages: 20 })).toMatchObject({ state: 'done' });
  return crawler;
}

const pearThread = () => ({
  slug: 'pears',
  posts: [
    post('ann', '01', 'Which pear keeps best?'),
    post('bob', '02', 'Bump'),
    post('bob', '02', 'Bump'),
    post('bob', '02', 'Bump'),
    post('cy', '03', 'Try a late one, and store it cool.'),
  ],
});
const textsOf = (posts) => posts.map(({ text }) => text);

test('equal posts stay apart, and an opening post on every page is stored once', async () => {
  const thread = pearThread();
  const crawler = await idlessForum(thread, { repeatsOpening: true });
  expect(textsOf(crawler.rows())).toEqual(textsOf(thread.posts));
});

test('without ids, a pager that shows the last page for ever is left, and adds no post', async () => {
  const thread = pearThread();
  const crawler = await idlessForum(thread, { isEndless: true });
  expect(textsOf(crawler.rows())).toEqual(textsOf(thread.posts));
});

test('within dates, pages on which other people say the same are no repeats', async () => {
  const posts = Array.from({ length: 3 * POSTS_A_PAGE }, (_, i) => post(`fan${i}`, `0${i + 1}`, 'Signed'));
  const crawler = await idlessForum({ slug: 'petition', posts }, { scope: { since: '2024-01-01T00:00:00.000Z' } });
  expect(crawler.rows().map(({ author }) => author)).toEqual(posts.map(({ author }) => author));
});

test('without ids, a deletion on page 1 and an edit change no id', async () => {
  const thread = pearThread();
  thread.posts.splice(
    1,
    3,
    post('bob', '02', 'No idea.'),
    post('di', '02', 'Not mine.'),
    post('ed', '02', 'Nor mine.'),
  );
  const crawler = await idlessForum(thread);
  const ids = crawler.rows().map(({ id }) => id);
  thread.posts.splice(1, 1);
  thread.posts[1].text = 'Mine, after all.';
  await crawler.update('full-update');
  expect(crawler.rows().map(({ id, goneAt, editedAt }) => [id, !!goneAt, !!editedAt])).toEqual(
    ids.map((id, i) => [id, i === 1, i === 2]),
  );
});

test('a thread whose slug is its only name stays one thread when renamed', async () => {
  const thread = pearThread();
  const crawler = await idlessForum(thread);
  const before = crawler.rows();
  thread.slug = 'solved-pears';
  thread.posts.push(post('ann', '04', 'Thank you all.'));
  expect(await crawler.update()).toMatchObject({ threads: 1, newPosts: 1 });
  const rows = crawler.rows();
  expect(rows.slice(0, -1).map(({ id, threadId }) => [id, threadId])).toEqual(
    before.map(({ id, threadId }) => [id, threadId]),
  );
  expect(new Set(rows.map(({ threadTitle }) => threadTitle))).toEqual(new Set(['solved-pears']));
});

test('a change in likes is stored, and is no edit', async () => {
  const thread = pearThread();
  const crawler = await idlessForum(thread);
  thread.posts[0].likes = 3;
  await crawler.update('full-update');
  expect(crawler.rows().slice(0, 2)).toMatchObject([{ likes: 3, editedAt: null }, { likes: 0 }]);
});
