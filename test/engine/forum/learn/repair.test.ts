import { expect, test } from 'vitest';
import { withRule } from '../../../../electron/engine/forum/recipe/extend.ts';
import { SCHEMES } from '../../../support/made-forum/schemes.ts';
import { madeForum } from '../../../support/made-forum/site.ts';
import { learn, walk } from '../../../support/made-forum/walk.ts';

const WHOLE = { missed: [], wasted: [] };
const ID_THEN_SLUG = SCHEMES['/topic/12-title/page/2/'];
const notesOf = ({ repairs }) => [...repairs.values()].flatMap((repair) => repair?.note ?? repair?.problem ?? []);

/** Learns a forum while its threads are short, and serves it as it is later. */
async function grownForum(scheme, later, front?) {
  const young = await madeForum({ ...scheme, postsIn: () => 3 });
  const forum = await madeForum({ ...scheme, ...later }, front);
  const { recipe } = await learn(young.threadUrl);
  expect(recipe.rules.threadFlip.patterns).toEqual([]);
  return { forum, recipe: { ...recipe, entryUrl: forum.entryUrl } };
}

test.each(['/topic/12-title/page/2/', 'a pager in another form than the list', 'threads numbered within their board'])(
  'learns the pager of the first long thread that a crawl meets: %s',
  async (name) => {
    const { forum, recipe } = await grownForum(SCHEMES[name], {});
    const result = await walk(forum, recipe, { repair: true });
    expect(result).toMatchObject(WHOLE);
    expect(notesOf(result)).toEqual([expect.stringMatching(/^Added .*<page>.* "Further pages of a thread"/)]);
  },
);

test.each([6, 14])("learns that a thread's plain URL shows the last page of its %i posts", async (count) => {
  const last = (thread) => Math.ceil(thread.posts.length / 4);
  const thread = (t, p) => `/topic/${t.id}-${t.slug}/${p === last(t) ? '' : `replies-${p}/`}`;
  const scheme = { ...ID_THEN_SLUG, thread, rowLink: (t) => thread(t, last(t)), pager: 'next' };
  const { forum, recipe } = await grownForum(scheme, { postsIn: (n) => (n % 4 ? 2 : count) });
  const result = await walk(forum, recipe, { repair: true });
  expect(result).toMatchObject({ ...WHOLE, recipe: { barePage: 'last' } });
});

test('learns the threads of a board that has URLs of its own kind', async () => {
  const thread = (t, p) => ID_THEN_SLUG.thread(t, p).replace('topic', t.board.id === 3 ? 'question' : 'topic');
  const { forum, recipe } = await grownForum(ID_THEN_SLUG, { thread });
  expect(await walk(forum, recipe, { repair: true })).toMatchObject(WHOLE);
});

test('reports a pager whose pages cannot be read, and leaves the recipe alone', async () => {
  const { forum, recipe } = await grownForum(ID_THEN_SLUG, {}, (address) =>
    /topic.*page/.test(address) ? { status: 403 } : undefined,
  );
  const result = await walk(forum, recipe, { repair: true });
  expect(notesOf(result)).toEqual([expect.stringMatching(/^No rule matches the pager on/)]);
  expect(result.recipe).toEqual(recipe);
});

test('does not bring back a pattern that the user took out', async () => {
  const forum = await madeForum(ID_THEN_SLUG);
  const { recipe } = await learn(forum.threadUrl);
  const cut = withRule(recipe, 'threadFlip', { patterns: [], removed: recipe.rules.threadFlip.patterns });
  expect((await walk(forum, cut, { repair: true })).recipe).toEqual(cut);
});
