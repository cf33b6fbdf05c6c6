import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { eraseMember } from '../../../electron/engine/api/erase.ts';
import { saveSearch } from '../../../electron/engine/api/watching.ts';
import { setScope } from '../../../electron/engine/forum/ingest/replan.ts';
import { ledgerOf, undoRun } from '../../../electron/engine/forum/manage/ledger.ts';
import { getForum, listForums } from '../../../electron/engine/store/forums.ts';
import { loadPage } from '../../../electron/engine/store/pages.ts';
import { allSavedSearches } from '../../../electron/engine/store/saved-searches.ts';
import { countMatches } from '../../../electron/engine/store/search.ts';
import { recipeCrawler } from '../../support/crawler.ts';
import { LivingForum } from '../../support/living-forum.ts';
import { merged, tickingForum } from '../../support/merging.ts';

/** Each thread's texts in order, as the site has them or as rows do. */
const onSite = (forum) =>
  Object.fromEntries(forum.threads.map(({ id, posts }) => [`About bed ${id}`, posts.map(({ text }) => text)]));
const stored = (rows) =>
  Object.fromEntries(
    [...Map.groupBy(rows, (row) => row.threadTitle)].map(([title, posts]) => [title, posts.map(({ text }) => text)]),
  );

async function crawledPart(forum, { scope = undefined, ...options }) {
  const crawler = recipeCrawler(forum.recipe());
  if (scope) setScope(crawler.project, crawler.id, scope);
  await crawler.crawl(options);
  return crawler;
}

test('different forums come whole, with their ids, replies and history, and go on as they would have', async () => {
  const [one, other] = [await tickingForum(), await tickingForum({ showsIds: false })];
  const [quoted] = other.threads[0].posts;
  other.reply(other.threads[0]).text = `<blockquote>${quoted.text}</blockquote>I would not have thought so.`;
  const [a, b] = [await crawledPart(one, { maxPages: 7 }), await other.crawled()];
  const before = b.rows();
  other.threads[1].posts[0].text = 'Now it says something about zinnias.';
  await b.update('full-update');
  const expected = [...a.rows(), ...b.rows()];
  expect(expected.filter(({ replyTo }) => replyTo)).toHaveLength(1);

  const { project, rows, crawl, notes, reports } = await merged([a.project, b.project]);
  expect(rows()).toEqual(expected);
  expect(notes).toBe('');
  expect(reports).toMatchObject([
    { addedForums: 1, keepsPseudonyms: true },
    { newPosts: before.length, keepsPseudonyms: false },
  ]);
  expect(countMatches(project, { query: 'zinnias' })).toBe(1);
  undoRun(project, 2);
  expect(
    rows()
      .slice(-before.length)
      .map(({ text }) => text),
  ).toEqual(before.map(({ text }) => text));
  expect(await crawl(one)).toMatchObject({ state: 'done', posts: one.posts.length });
  expect(one.asked).not.toContain('/');
});

describe.each([true, false])('the same forum, with post ids: %s', (showsIds) => {
  test.each(['older', 'newer'])(
    'read twice, into the %s: the later stands, and nothing of the earlier is lost',
    async (into) => {
      const forum = await tickingForum({ showsIds });
      const older = await forum.crawled();
      const ids = new Map(older.rows().map(({ text, id }) => [text, id]));
      const [long, short, gone, joined] = forum.threads;
      const [edited, oldText] = [short.posts[1], short.posts[1].text];
      edited.text = 'On second thoughts I would plant zinnias there instead.';
      forum.reply(long);
      forum.addThread(2, 3);
      forum.merge(joined, forum.threads[5]);
      const all = onSite(forum);
      long.posts.splice(2, 1);
      forum.remove(gone);
      const newer = await forum.crawled();

      const [target, source] = into === 'older' ? [older, newer] : [newer, older];
      const own = new Map(target.rows().map(({ text, id }) => [text, id]));
      const { project, rows, crawl, notes } = await merged([source.project], target.project);
      expect(stored(rows())).toEqual(all);
      for (const { text, id } of rows()) expect(id).toBe(own.get(text) ?? ids.get(text) ?? id);
      expect(project.sql('SELECT text FROM revisions').pluck().all()).toEqual([oldText]);
      expect(rows().filter(({ editedAt }) => editedAt)).toMatchObject([{ text: edited.text, id: ids.get(oldText) }]);
      expect(notes).toMatch(/reading of 1 post stands, and the other is kept as a revision/);
      expect(countMatches(project, { query: 'zinnias' })).toBe(1);
      expect(countMatches(project, { query: 'title:bed' })).toBe(Object.keys(all).length);
      expect(ledgerOf(project, 1).undoable).toBeNull();

      forum.reply(short);
      expect(await crawl(forum, 'update')).toMatchObject({ newPosts: 1, editedPosts: 0 });
      expect(await crawl(forum, 'full-update')).toMatchObject({
        newPosts: 0,
        editedPosts: 0,
        gonePosts: 1 + gone.posts.length,
      });
    },
  );

  test.each([5, 9, 12])('both cut short, one after %i requests: a crawl gets the rest', async (maxPages) => {
    const forum = await tickingForum({ showsIds });
    const [a, b] = [await crawledPart(forum, { maxPages }), await crawledPart(forum, { maxPages: 8 })];
    const union = new Set([...a.rows(), ...b.rows()].map(({ id }) => id));
    const { rows, crawl, project } = await merged([b.project], a.project);
    expect(
      rows()
        .map(({ id }) => id)
        .sort(),
    ).toEqual([...union].sort());
    expect(getForum(project, 1).state).toBe('unfinished');
    expect(await crawl(forum)).toMatchObject({ state: 'done', notes: [] });
    expect(stored(rows())).toEqual(onSite(forum));
  });
});

test('a team that shared out the boards gets the forum, and an update of it misses nothing', async () => {
  const forum = await tickingForum({ showsIds: false });
  const boards = (...ids) => ({ scope: { boards: ids.map((id) => `${forum.origin}/board/${id}`) } });
  const crossPost = forum.addThread(1, 1).posts;
  forum.addThread(2, 0).posts = crossPost;
  const a = await crawledPart(forum, boards(1));
  forum.reply(forum.threads[0]);
  const b = await crawledPart(forum, boards(2, 3));
  const { project, rows, crawl } = await merged([a.project, b.project]);
  expect(listForums(project)).toMatchObject([{ state: 'done', ...boards(1, 2, 3) }]);
  expect(await crawl(forum, 'update')).toMatchObject({ newPosts: 1 });
  expect(stored(rows())).toEqual(onSite(forum));
});

test('crawls of other dates leave the forum unfinished, and a crawl fills what lies between', async () => {
  const forum = await tickingForum();
  const timeOf = (at) => new Date(forum.posts[at].at).toISOString();
  const a = await crawledPart(forum, { scope: { until: timeOf(5) } });
  const b = await crawledPart(forum, { scope: { since: timeOf(20) } });
  const { rows, crawl, notes } = await merged([b.project], a.project);
  expect(notes).toMatch(/is unfinished/);
  await crawl(forum);
  expect(stored(rows())).toEqual(onSite(forum));
});

test('a copy that was updated since brings its news, and its marks of what is gone', async () => {
  const forum = await tickingForum();
  const source = await forum.crawled();
  const copy = `${source.project.file}.copy`;
  source.project.db.prepare('VACUUM INTO ?').run(copy);
  const [deleted] = forum.threads[0].posts.splice(1, 1);
  forum.threads[1].posts[0].text += ' And zinnias.';
  forum.reply(forum.threads[2]);
  await source.update('full-update');
  const expected = source.rows();
  const { rows, project } = await merged([source.project], copy);
  expect(rows()).toEqual(expected);
  expect(rows().filter(({ goneAt }) => goneAt)).toMatchObject([{ text: deleted.text }]);
  expect(project.sql('SELECT count(*) FROM revisions').pluck().get()).toBe(1);
});

test('two forums of one host stay two, and the second gives up the ids that both had', async () => {
  const one = await tickingForum({ base: '/roses' });
  const other = Object.assign(new LivingForum(), { base: '/beans', origin: one.origin, asked: [] });
  other.addThread(1, 3);
  const { onRequest } = one;
  one.onRequest = (path) => other.page(path) ?? onRequest(path);
  const [a, b] = [await one.crawled(), await other.crawled()];
  const first = a.rows();
  const { rows, notes, crawl, project } = await merged([a.project, b.project]);
  expect(rows().slice(0, first.length)).toEqual(first);
  expect(rows()).toHaveLength(first.length + 3);
  expect(notes).toMatch(/The id of 3 posts is another/);
  expect(project.sql('SELECT uid FROM members GROUP BY uid HAVING count(*) > 1').all()).toEqual([]);
  expect(await crawl(other, 'full-update')).toMatchObject({ newPosts: 0, posts: 3 });
});

test.each(['source', 'project'])(
  'a member who was erased in the %s is in neither afterwards, and stays out',
  async (side) => {
    const forum = await tickingForum();
    const erasing = await forum.crawled();
    eraseMember(erasing.project, { name: 'Gudrun' });
    Object.assign(forum.reply(forum.threads[1]), {
      author: 'Gudrun',
      text: 'My shed stands behind the zinnober mill.',
    });
    Object.assign(forum.reply(forum.threads[1]), { author: 'Chiyo', text: 'Thanks, Gudrun, I will come and see it.' });
    const other = await forum.crawled();
    saveSearch(other.project, { name: 'Hers', search: { author: 'Gudrun' } });
    const hers = forum.posts.filter(({ author }) => author === 'Gudrun');

    const [source, target] = side === 'source' ? [erasing, other] : [other, erasing];
    const { project, rows, crawl, notes } = await merged([source.project], target.project);
    expect(notes).toContain(`${hers.length} posts`);
    expect(allSavedSearches(project)).toEqual([]);
    const traces = () => {
      const pages = ['pages', 'earlier_pages'].flatMap((table) =>
        project
          .sql(`SELECT id FROM ${table}`)
          .pluck()
          .all()
          .map((id) => loadPage(project, id, table).html),
      );
      return [fs.readFileSync(project.file, 'latin1'), ...pages].join().match(/gudrun|zinnober/gi);
    };
    expect(traces()).toBeNull();
    expect(rows()).toHaveLength(forum.posts.length - hers.length);
    Object.assign(forum.reply(forum.threads[2]), { author: 'Gudrun' });
    await crawl(forum, 'full-update');
    expect(traces()).toBeNull();
    expect(rows()).toHaveLength(forum.posts.length - hers.length - 1);
  },
);

test('an erasure comes with a forum that is new to a project with another key', async () => {
  const [one, other] = [await tickingForum(), await tickingForum()];
  const [a, b] = [await one.crawled(), await other.crawled()];
  saveSearch(a.project, { name: 'Hers', search: { query: 'Gudrun' } });
  eraseMember(b.project, { name: 'Gudrun' });
  const { crawl, project } = await merged([b.project], a.project);
  expect(allSavedSearches(project)).toEqual([]);
  expect(await crawl(other, 'full-update')).toMatchObject({ newPosts: 0 });
});
