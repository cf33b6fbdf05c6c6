import fs from 'node:fs';
import Database from 'better-sqlite3';
import { load } from 'cheerio';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { writeDigest } from '../../../electron/engine/api/digest.ts';
import { searchOf } from '../../../electron/engine/api/filters.ts';
import { withProject } from '../../../electron/engine/api/project.ts';
import { iteratePosts } from '../../../electron/engine/api/search.ts';
import {
  deleteSearch,
  latestPostId,
  markRead,
  newsSince,
  restoreSearch,
  saveSearch,
  watchedSearches,
} from '../../../electron/engine/api/watching.ts';
import { comparisonWith } from '../../../shared/search.ts';
import { projectWith, storeForum, storeThreads } from '../../support/corpus.ts';
import { scratchFile } from '../../support/scratch.ts';

const update = (project, posts, title = 'Later', forumId = 1) =>
  storeThreads(project, forumId, posts ? [{ title, posts }] : [], 'update');
const unread = (project) => watchedSearches(project).map((saved) => saved.unread);

function watching(saving = {}) {
  const project = projectWith([{ posts: ['An old pump'] }]);
  saveSearch(project, { name: 'Pumps', search: { query: 'pump' }, ...saving });
  return project;
}

test('what is new adds up over updates, outlasts an empty one, and ends where it was read', () => {
  const project = watching();
  expect(unread(project)).toEqual([0]);
  update(project, ['One pump', 'A hose']);
  update(project, ['Two pumps, or a pump']);
  update(project, null);
  const counted = watchedSearches(project);
  expect(counted).toMatchObject([{ unread: 2 }]);
  update(project, ['A pump that came meanwhile']);
  markRead(project, counted);
  const search = searchOf(project, { saved: 'pumps', unread: true });
  for (const order of ['thread', 'newest', 'relevance', 'random'])
    expect([...iteratePosts(project, { search, order })].map(({ text }) => text)).toEqual([
      'A pump that came meanwhile',
    ]);
});

test('a search that is saved again, or deleted and restored, keeps its comparisons and what is unread', () => {
  const project = watching({ compared: [comparisonWith('hose')], notifies: true });
  update(project, ['A pump', 'A valve']);
  saveSearch(project, { name: 'Pumps', search: { query: 'pump OR valve', forumId: 1 } });
  const before = watchedSearches(project);
  expect(before).toMatchObject([{ unread: 2, notifies: true, compared: [{ label: 'hose' }], description: 'Example' }]);
  deleteSearch(project, 'Pumps');
  expect(watchedSearches(project)).toEqual([]);
  restoreSearch(project, 'pumps');
  expect(watchedSearches(project)).toEqual(before);
});

test('an update is news only to the searches that notify, and to which it brought something', () => {
  const project = watching({ notifies: true });
  const other = storeForum(project, 'Other', []);
  saveSearch(project, { name: 'Quiet', search: { query: 'pump' } });
  saveSearch(project, { name: 'Elsewhere', search: { query: 'pump', forumId: other }, notifies: true });
  const newsOf = (posts) => {
    const afterId = latestPostId(project);
    update(project, posts);
    return newsSince(project, { afterId, forumId: 1 });
  };
  expect([['A pump'], ['A hose'], ['A pump']].map(newsOf)).toEqual([
    [{ name: 'Pumps', unread: 1 }],
    [],
    [{ name: 'Pumps', unread: 2 }],
  ]);
});

test('a search whose code is gone says so, and the others are still counted', () => {
  const project = watching();
  saveSearch(project, { name: 'Coded', search: { codeId: 9 } });
  update(project, ['A pump']);
  expect(watchedSearches(project)).toMatchObject([{ problem: expect.stringContaining('deleted') }, { unread: 1 }]);
});

test('the saved searches of format 1 open whole, and mean what they meant', async () => {
  const file = scratchFile(
    'old.focus',
    fs.readFileSync(new URL('../../fixtures/format-1/project.focus', import.meta.url)),
  );
  const searches = {
    Full: {
      query: '"a b" -c',
      forumId: 1,
      boardId: 2,
      author: 'Zoë',
      from: '2020-01-01',
      mood: 'negative',
      isNew: true,
    },
    Near: { query: 'shops NEAR me' },
    Plain: { author: 'Ann' },
  };
  const db = new Database(file);
  for (const [name, search] of Object.entries(searches))
    db.prepare('INSERT INTO saved_searches VALUES (?, ?)').run(name, JSON.stringify(search));
  db.close();
  const opened = await withProject(file, 'read', (project) => watchedSearches(project, Object.keys(searches)));
  expect(opened.map(({ search }) => search)).toEqual([searches.Full, { query: 'shops near me' }, searches.Plain]);
  expect(opened).toMatchObject(Array(3).fill({ unread: 0, compared: [], notifies: false }));
});

test('a digest holds each new post as text, and a feed holds it once under a lasting id', async () => {
  const project = watching();
  saveSearch(project, { name: 'All <new>', search: {} });
  const title = 'A <b>& [title](x)\u0001';
  update(
    project,
    [{ text: '# A pump <script>x</script> ]]>', author: 'Zoë & co', postedAt: '2025-03-01T10:00:00.000Z' }, 'A hose'],
    title,
  );
  const digest = async (name) => {
    const out = scratchFile(name);
    await writeDigest(project, { out });
    return fs.readFileSync(out, 'utf8');
  };
  const page = load(new MarkdownIt({ html: true }).render(await digest('new.md')));
  const texts = ($, selector) =>
    $(selector)
      .toArray()
      .map((node) => $(node).text().trim());
  expect(texts(page, 'h2')).toEqual(['All <new>', 'Pumps']);
  expect(texts(page, 'h3')).toEqual(Array(2).fill('A <b>& [title](x)'));
  expect(texts(page, 'blockquote').at(-1)).toContain('# A pump <script>x</script> ]]>');

  const feed = load(await digest('new.atom'), { xml: true });
  expect(texts(feed, 'entry > title')).toEqual(['Re: A <b>& [title](x)', 'A <b>& [title](x)']);
  expect(feed('entry').last().find('category').length).toBe(2);
  expect(load(texts(feed, 'content')[1]).text()).toBe('# A pump <script>x</script> ]]>');
  expect(texts(load(await digest('again.atom'), { xml: true }), 'id')).toEqual(texts(feed, 'id'));
  expect(new Set(texts(feed, 'id')).size).toBe(3);
});

test.each(['new.md', 'new.atom'])('with pseudonyms, %s names nobody, not even by its search', async (name) => {
  const project = watching();
  saveSearch(project, { name: 'By Zorblat', search: { author: 'Zorblat', query: 'author:zorblat' } });
  update(project, [{ text: 'My pump', author: 'Zorblat' }, 'Thanks for the pump, Zorblat'], 'Zorblat’s pump');
  const out = scratchFile(name);
  const { searches } = await writeDigest(project, { out, pseudonymise: true });
  const written = fs.readFileSync(out, 'utf8');
  expect(written).toMatch(/Thanks for the pump, user-\w{12}/);
  expect(written).not.toMatch(/zorblat/i);
  expect(searches[0]).toMatchObject({ name: 'By Zorblat', unread: 1 });
});
