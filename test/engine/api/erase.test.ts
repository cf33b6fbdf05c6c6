import fs from 'node:fs';
import { expect, test } from 'vitest';
import { eraseMember, previewErasure } from '../../../electron/engine/api/erase.ts';
import { deleteSearch, saveSearch } from '../../../electron/engine/api/watching.ts';
import { reextract } from '../../../electron/engine/forum/crawl/reextract.ts';
import { Draft } from '../../../electron/engine/store/file-contents.ts';
import { loadPage } from '../../../electron/engine/store/pages.ts';
import { allSavedSearches } from '../../../electron/engine/store/saved-searches.ts';
import { countMatches } from '../../../electron/engine/store/search.ts';
import { recipeCrawler } from '../../support/crawler.ts';
import { LivingForum } from '../../support/living-forum.ts';
import { PLAIN_RULES, plainForum, plainTemplate, postMarkup } from '../../support/plain-forum.ts';
import { recipeOf } from '../../support/recipes.ts';

/** The file's bytes, and every copy of a page unpacked. */
function everything(project) {
  const pages = ['pages', 'earlier_pages', 'held_pages'].flatMap((table) =>
    project
      .sql(`SELECT id FROM ${table}`)
      .pluck()
      .all()
      .map((id) => loadPage(project, id, table).html),
  );
  const files = ['', '-wal'].map((ending) => fs.readFileSync(project.file + ending, 'utf8'));
  return [...pages, ...files].join('\n');
}
const traces = (project, pattern) => everything(project).match(new RegExp(`.{0,30}(?:${pattern}).{0,30}`, 'gi')) ?? [];

test('a member leaves the rows, revisions, pages, index and bytes, and stays out', async () => {
  const forum = await LivingForum.serve({ threads: 6 });
  const [long, other] = forum.threads;
  const secret = 'My greenhouse stands behind the zinnober mill, beside the old weir.';
  const hers = forum.posts.filter(({ author }) => author === 'Gudrun');
  // The first page that is stored becomes the dictionary, and a page of hers alone must still lead to the next.
  hers.push(
    ...[...forum.threads.map(({ posts }) => posts[0]), ...long.posts.slice(4, 8)].filter(
      (post) => !hers.includes(post),
    ),
  );
  for (const post of hers) Object.assign(post, { author: 'Gudrun', text: `${secret} ${post.id}` });
  Object.assign(forum.addThread(1, 1).posts[0], { author: 'Gudrun', text: secret });
  const say = (text, author = 'Chiyo') => Object.assign(forum.reply(other), { author, text });
  say(`<blockquote><cite>Gudrun wrote:</cite>${secret}</blockquote>I agree.`);
  say(`<blockquote>${secret}</blockquote>So do I.`);
  say(
    `<blockquote><cite>Esther wrote:</cite><blockquote><cite>Gudrun wrote:</cite>zinnober</blockquote>Quite so</blockquote>Yes.`,
  );
  say('Thanks, <a href="/member/Gudrun">@Gudrun</a>! <b>Gud</b>runs idea was good.');
  const crawler = await forum.crawled();
  const { project, rows, update } = crawler;
  hers[0].text = 'Now it is a zinnober barn.';
  await update('full-update');
  saveSearch(project, { name: 'Hers', search: { author: 'Gudrun' } });
  saveSearch(project, { name: 'Old', search: {}, compared: [{ label: 'Gudrun', change: { query: 'Gudrun' } }] });
  deleteSearch(project, 'Old');
  const others = rows().filter(({ author }) => author !== 'Gudrun');

  const preview = previewErasure(project, { name: 'gudrun' });
  expect(preview).toMatchObject({
    names: ['Gudrun'],
    posts: hers.length + 1,
    threads: 1,
    quotingPosts: 2,
    namingPosts: 2,
  });
  expect(rows().length).toBe(others.length + preview.posts);
  expect(eraseMember(project, { name: 'gudrun' })).toEqual(preview);

  const expectErased = () => {
    expect(traces(project, 'gudrun|zinnober')).toEqual([]);
    expect(countMatches(project, { query: 'gudrun OR zinnober' })).toBe(0);
    const kept = ({ id, author, postedAt, text }) => [id, author, postedAt, text.replaceAll('Gudrun', '[erased]')];
    expect(rows().map(kept)).toEqual(others.map(kept));
    expect(rows().filter(({ editedAt, goneAt }) => editedAt || goneAt)).toEqual([]);
    expect(rows().flatMap(({ quotes }) => quotes.map(({ text }) => text))).toEqual([
      '[erased]',
      '[erased]',
      'Quite so',
    ]);
  };
  expectErased();
  expect(allSavedSearches(project)).toEqual([]);
  expect(await reextract(project, crawler.id)).toMatchObject({ unreadable: 0 });
  expectErased();
  say('A new word on zinnober.', 'Gudrun');
  // The site takes her name off a post, and leaves its words.
  hers[1].author = 'Guest';
  await update('full-update');
  expectErased();
});

async function crawledWith(change, show) {
  const forum = await plainForum({ threads: 6, ...(show && { show }) });
  change(forum.threads);
  const crawler = recipeCrawler(recipeOf(PLAIN_RULES, { entryUrl: `${forum.origin}/`, template: plainTemplate() }));
  await crawler.crawl();
  return crawler;
}

test('lists, titles, signatures and the unseen copies in a page lose the member, and a longer name stays', async () => {
  const show = ({ posts }) =>
    `${posts
      .map((post) =>
        postMarkup(post, post.author === 'Jörg' ? '<p>Zinnober Lane 4 <img src="/pic/zinnober.png"></p>' : ''),
      )
      .join('')}<script type="application/json">${JSON.stringify(posts).replaceAll('ö', '\\u00f6')}</script>`;
  const { project, rows } = await crawledWith(([first, second]) => {
    Object.assign(first.posts[0], { author: 'Jörg', text: 'zinnober' });
    Object.assign(second.posts[1], { author: 'Jörg Amsel', text: 'Ask J&ouml;rg, or me, Jörg Amsel.' });
    second.title = 'A question for Jörg';
  }, show);
  eraseMember(project, { name: 'Jörg' });
  expect(traces(project, 'j(ö|\\\\u00f6)rg(?!( |%20)?amsel)|zinnober')).toEqual([]);
  expect(rows().find(({ author }) => author === 'Jörg Amsel')).toMatchObject({
    text: 'Ask [erased], or me, Jörg Amsel.',
    threadTitle: 'A question for [erased]',
  });
});

test.each([
  [false, 'A perfect day, @[erased].'],
  [true, 'A [erased] day, @[erased].'],
])('a name that is a word stays in running text, unless it is to go everywhere: %s', async (everywhere, text) => {
  const { project, rows } = await crawledWith(([first, second]) => {
    first.posts[1].author = 'perfect';
    second.posts[0].text = 'A perfect day, @perfect.';
  });
  expect(eraseMember(project, { name: 'perfect', everywhere }).isAlsoWord).toBe(!everywhere);
  expect(rows().map((row) => row.text)).toContain(text);
  expect(() => eraseMember(project, { name: 'perfect' })).toThrow('No post is signed "perfect"');
});

test('their files go, and one that another post shows too stays', async () => {
  const { project, id } = await crawledWith(() => {});
  const postOf = (author) => project.sql('SELECT id FROM thread_posts WHERE author = ?').pluck().get(author);
  const save = (name, ...authors) => {
    const draft = new Draft(project, id);
    draft.write(Buffer.from(`bytes of ${name}`));
    const { lastInsertRowid } = project
      .sql(
        "INSERT INTO files (forum_id, url, host, kind, is_frame, state, content_id) VALUES (?, ?, '', 'picture', 0, 'saved', ?)",
      )
      .run(id, `https://pictures.example/${name}`, draft.keep());
    for (const author of authors)
      project.sql('INSERT INTO post_files VALUES (?, ?)').run(postOf(author), lastInsertRowid);
  };
  save('garden.png', 'Dmitri');
  save('shared.png', 'Dmitri', 'Chiyo');
  save('dmitri-at-home.png', 'Chiyo');
  eraseMember(project, { name: 'Dmitri' });
  expect(everything(project).match(/bytes of [\w-]+/g)).toEqual(['bytes of shared']);
});
