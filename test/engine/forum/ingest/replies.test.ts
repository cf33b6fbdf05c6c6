import { expect, test } from 'vitest';
import { identifyPosts } from '../../../../electron/engine/forum/ingest/post-identity.ts';
import { writePosts } from '../../../../electron/engine/forum/ingest/post-writer.ts';
import { settleReplies } from '../../../../electron/engine/forum/ingest/replies.ts';
import { postsInOrder } from '../../../../electron/engine/store/corpus-rows.ts';
import { insertForum } from '../../../../electron/engine/store/forums.ts';
import { deletePost } from '../../../../electron/engine/store/posts.ts';
import { findThread, insertThread, saveThread } from '../../../../electron/engine/store/threads.ts';
import { BLANK_POST, SITE } from '../../../support/corpus.ts';
import { scratchProject } from '../../../support/crawler.ts';

const post = (id, author, text, ...quotes) => ({
  ...{ ...BLANK_POST, sitePostId: String(id), author, text },
  quotes: quotes.map(([author, text, id]) => ({ author, text, sitePostId: id ? String(id) : null })),
});

/** Stores pages `[thread, page, posts]` in the order given. `links` gives the ids that each post leads to, by its own. */
function stored(pages) {
  const project = scratchProject();
  const forumId = insertForum(project, SITE).id;
  project.transaction(() => {
    for (const [at, [key, pageOrder, posts]] of pages.entries()) {
      const thread = findThread(project, forumId, key) ?? insertThread(project, { uid: key, forumId, key, url: SITE });
      const visit = { pageId: at + 1, pageOrder, pageUrl: SITE, fetchedAt: '2025', runId: 1, isRereading: false };
      writePosts(project, thread, identifyPosts(project, { ...visit, forumId, threadId: thread.id }, posts), visit);
      saveThread(project, thread);
    }
    settleReplies(project, forumId, 1);
  });
  const links = () => {
    const siteIds = new Map(project.sql('SELECT uid, site_post_id + 0 FROM thread_posts').raw().all());
    const rows = Array.from(postsInOrder(project, {}), ({ row }) => row);
    expect(rows.map(({ replyTo }) => replyTo)).toEqual(rows.map(({ repliesTo }) => repliesTo[0] ?? null));
    const replies = rows.filter(({ replyTo }) => replyTo);
    return Object.fromEntries(replies.map((row) => [siteIds.get(row.id), row.repliesTo.map((id) => siteIds.get(id))]));
  };
  return { project, links };
}
const linksIn = (...posts) => stored([['a', 0, posts]]).links();

const PEARS = 'Late pears keep until March in a cellar that is cool and a little damp.';
const PLUMS = 'Plums are best bottled on the day that they are picked from the tree.';

test('every quote leads to its post, after the one that the reply sits under', () => {
  const reply = post(
    4,
    'Di',
    'Both.',
    ['bo', PLUMS],
    ['Ann', 'Late pears keep until March in a […] damp'],
    [null, '', 2],
  );
  expect(
    linksIn(post(1, 'Ann', PEARS), post(2, 'Bo', PLUMS), post(3, 'Cy', 'Hm'), { ...reply, parentSitePostId: '3' }),
  ).toEqual({ 4: [3, 2, 1] });
});

test.each([
  ['the named author did not write it', [['Bo', PEARS]], {}],
  ['the named post is missing', [[null, PEARS, 77]], {}],
  ['the id is of a post by someone else, with other words', [['Ann', 'Something else altogether', 2]], {}],
  ['the id is a number of another kind', [['Ann', PEARS, 2]], { 4: [1] }],
  ['two people wrote the words of a quote without a name', [[null, PLUMS]], {}],
  ['a word or two has no name', [[null, 'cellar']], {}],
  ['a word or two has its name', [['Ann', 'cellar']], { 4: [1] }],
  ['the author has been renamed', [['Annie', PEARS]], { 4: [1] }],
  ['the post has been edited', [['Ann', 'Late pears never keep', 1]], { 4: [1] }],
])('no quote leads to a stranger: %s', (_, quotes, links) => {
  const thread = [post(1, 'Ann', PEARS), post(2, 'Bo', PLUMS), post(3, 'Cy', PLUMS)];
  expect(linksIn(...thread, post(4, 'Di', 'Really?', ...quotes))).toEqual(links);
});

test('a quote of another thread is linked when that comes later, and unlinked when its post is deleted', () => {
  const { project, links } = stored([
    ['a', 0, [post(5, 'Bo', PLUMS), post(6, 'Cy', 'Yes', ['Ann', PEARS, 1], ['Bo', PLUMS])]],
    ['b', 0, [post(1, 'Ann', PEARS)]],
  ]);
  expect(links()).toEqual({ 6: [1, 5] });
  deletePost(project, 3);
  expect(links()).toEqual({ 6: [5] });
});

test.each([1, 2, 3, 4, 5, 6])('links are the true ones in any order of pages (seed %i)', (seed) => {
  let state = seed;
  const below = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  // All posts start alike, and those of one author differ only in their last words.
  const textOf = (id) => `As I have said more than once in this thread, it is number ${id} and no other.`;
  const authorOf = (id) => `member${id % 7}`;
  const truth = {};
  const posts = Array.from({ length: 400 }, (_, at) => {
    const targets = [...new Set(Array.from({ length: at && below(3) }, () => 1 + below(at)))];
    if (targets.length > 0) truth[at + 1] = targets;
    const quotes = targets.map((id) => [authorOf(id), textOf(id), below(2) && id]);
    return post(at + 1, authorOf(at + 1), textOf(at + 1), ...quotes);
  });
  const pages = Array.from({ length: 40 }, (_, page) => ['a', page, posts.slice(10 * page, 10 * page + 10)]);
  const shuffled = pages.map((page) => [below(1000), page]).sort(([a], [b]) => a - b);
  expect(stored(shuffled.map(([, page]) => page)).links()).toEqual(truth);
});
