import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { forumOutlines, listThreads } from '../../../electron/engine/api/reading.ts';
import { iteratePosts, searchPosts } from '../../../electron/engine/api/search.ts';
import { summarise } from '../../../electron/engine/corpus/summary.ts';
import { countMatches } from '../../../electron/engine/store/search.ts';
import { purgeIndex, unindexPosts } from '../../../electron/engine/store/search-index.ts';
import { placedTermsOf, termsOf } from '../../../electron/engine/text/index-terms.ts';
import { postsIn, splitMarked } from '../../../shared/corpus.ts';
import { timelineOf } from '../../../shared/timeline.ts';
import { projectWith, storeForum, storeThreads } from '../../support/corpus.ts';

const textsOf = (project, search, order = 'oldest') =>
  [...iteratePosts(project, { search, order })].map((row) => row.text);
const bracketed = (marked) =>
  splitMarked(marked)
    .map((part, index) => (index % 2 ? `[${part}]` : part))
    .join('');

describe('queries', () => {
  const TEXTS = [
    'The rear brake squeaks',
    'Brake the rear first',
    'Braking at the Café in Zürich',
    "I don't write C++ or F#",
    'Plain C is enough',
    '这个刹车很好用',
    '我要刹，车不停',
    '東京でガイドを探す',
    'Große Straße in Łódź',
    'ΕΛΛΆΔΑ и ёлка',
    'concatenate NOT this 👍',
  ];

  test.each([
    ['rear brake', [0, 1]],
    ['"rear brake"', [0]],
    ['“rear brake”', [0]],
    ['"rear bra"*', [0]],
    ['brak*', [0, 1, 2]],
    ['brake AND squeaks', [0]],
    ['squeaks OR first', [0, 1]],
    ['brake NOT squeaks', [1]],
    ['brake AND NOT squeaks', [1]],
    ['brake -squeaks', [1]],
    ['(squeaks OR cafe) the', [0, 2]],
    ['squeaks OR cafe zurich', [0, 2]],
    ['NOT the', [3, 4, 5, 6, 7, 8, 9, 10]],
    ['squeaks OR NOT the', [0, 3, 4, 5, 6, 7, 8, 9, 10]],
    ['NOT NOT squeaks', [0]],
    ['CAFE zürich', [2]],
    ['cafe\u0301', [2]],
    ['ｂｒａｋｅ', [0, 1]],
    ['grosse strasse lodz', [8]],
    ['ελλαδα елка', [9]],
    ['C++', [3]],
    ['f#', [3]],
    ['c', [3, 4]],
    ['don’t', [3]],
    ['刹车', [5]],
    ['刹', [5, 6]],
    ['好用。', [5]],
    ['東京', [7]],
    ['ｶﾞｲﾄﾞ', [7]],
    ['カイト', []],
    ['cat', []],
    ['👍🏽', [10]],
    ['NOT', [10]],
    ['"rear brake', [0]],
    ['(brake OR', [0, 1]],
    ['"', []],
    ['***', []],
    ['wheels', [0]],
    ['title:wheels', [0]],
    ['title:brake', []],
    ['text:wheels', []],
    ['writer', []],
    ['author:writer squeaks', [0]],
  ])('%s', (query, wanted) => {
    const project = projectWith([{ title: 'Wheels', posts: TEXTS }]);
    expect(textsOf(project, { query })).toEqual(wanted.map((index) => TEXTS[index]));
  });

  test('no typed text is an error', async () => {
    const project = projectWith([{ posts: TEXTS }]);
    const piece = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 4 }),
      fc.constantFrom(...'" ( ) * - : ^ { } \0 \ud800 NEAR( title: brake 车'.split(' '), ' AND ', ' OR ', ' NOT ', ' '),
    );
    const run = (query) =>
      expect(searchPosts(project, { query }, 'newest', null).rows.length).toBeLessThanOrEqual(TEXTS.length);
    await fc.assert(
      fc.property(fc.array(piece, { maxLength: 14 }), (pieces) => void run(pieces.join(''))),
      { seed: 2, numRuns: 500 },
    );
    for (const part of ['(a OR b ', 'a NOT ', 'NOT (a ', 'a OR ']) run(part.repeat(1000));
  });

  test('highlighting splits a text into the same terms as the index', async () => {
    const text = fc.array(fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('C++', ' ', 'é', '车，')));
    await fc.assert(
      fc.property(text, (parts) => {
        expect(placedTermsOf(parts.join('')).map(({ term }) => term)).toEqual(termsOf(parts.join('')));
      }),
      { seed: 3, numRuns: 300 },
    );
  });

  test.each([
    ['cafe zur*', 'Braking at the [Café] in [Zürich]'],
    ['"rear brake" NOT first', 'The [rear brake] squeaks'],
    ['刹车', '这个[刹车]很好用'],
    ['c++', "I don't write [C++] or F#"],
  ])('%s is highlighted as it was written', (query, wanted) => {
    const [hit] = searchPosts(projectWith([{ posts: TEXTS }]), { query }, 'newest', null).rows;
    expect(bracketed(hit.excerpt)).toBe(wanted);
  });

  test('a long post is cut around its first match', () => {
    const project = projectWith([{ posts: [`${'before '.repeat(100)}needle${' after'.repeat(100)}`] }]);
    const [hit] = searchPosts(project, { query: 'needle' }, 'newest', null).rows;
    expect(bracketed(hit.excerpt)).toMatch(/^… ?(before ){4,5}\[needle\]( after){25,40}…$/);
  });

  test('the words of a removed post leave the file with a purge', () => {
    const project = projectWith([{ posts: ['xylophonist', 'stays'] }]);
    const indexHolds = (word) =>
      project
        .sql('SELECT block FROM post_index_data')
        .pluck()
        .all()
        .some((block) => block.includes(word));
    expect(indexHolds('xylophonist')).toBe(true);
    unindexPosts(project, [1]);
    purgeIndex(project);
    expect([indexHolds('xylophonist'), indexHolds('stays')]).toEqual([false, true]);
  });
});

describe('filters and summaries', () => {
  const at = (time) => `2024-${time}:00.000Z`;
  function garden() {
    const project = projectWith([
      { board: 'Fruit', posts: [{ text: 'I love these apples', author: 'Ann', postedAt: at('01-31T23:59') }] },
      {
        board: 'Fruit/Pears',
        posts: [
          { text: 'These pears are awful', author: 'Bo', postedAt: at('02-01T00:00') },
          { text: 'They are in the shed', author: 'Ann', postedAt: at('03-05T10:00') },
        ],
      },
      { board: 'Tools', posts: [{ text: 'Der Spaten ist schon wieder kaputt', author: 'Cy' }] },
    ]);
    storeForum(project, 'Other', [{ posts: [{ text: 'A good spade', author: 'Di', postedAt: at('04-01T08:00') }] }]);
    return project;
  }

  test.each([
    [{ forumId: 2 }, ['Di']],
    [{ boardId: 1 }, ['Ann', 'Bo', 'Ann']],
    [{ boardId: 2 }, ['Bo', 'Ann']],
    [{ author: 'ann' }, ['Ann', 'Ann']],
    [{ to: '2024-01-31' }, ['Ann']],
    [{ from: '2024-02-01', to: '2024-03-05' }, ['Bo', 'Ann']],
    [{ mood: 'positive' }, ['Ann', 'Di']],
    [{ mood: 'negative' }, ['Bo']],
    [{ mood: 'neutral' }, ['Ann']],
    [{ mood: 'unscored' }, ['Cy']],
    [{ language: 'de' }, ['Cy']],
    [{ query: 'these', author: 'Bo' }, ['Bo']],
    [{ isNew: true }, []],
  ])('%j', (search, authors) => {
    const project = garden();
    expect([...iteratePosts(project, { search, order: 'oldest' })].map((row) => row.author)).toEqual(authors);
    expect(countMatches(project, search)).toBe(authors.length);
  });

  test('new posts are those of the last update', () => {
    const project = garden();
    storeThreads(project, 1, [{ posts: ['first update'] }], 'update');
    storeThreads(project, 1, [{ posts: ['second update'] }], 'update');
    expect(textsOf(project, { isNew: true })).toEqual(['second update']);
  });

  test('a summary counts by day, board and author, and leaves unscored posts out of the sum', () => {
    const summary = summarise(garden(), { forumId: 1 });
    expect(summary.total).toMatchObject({ positive: 1, neutral: 1, negative: 1, unscored: 1 });
    expect(summary.total.sum).toBeCloseTo(summary.mostPositive[0].sentiment + summary.mostNegative[0].sentiment);
    expect(summary.days.map(([day]) => day)).toEqual(['2024-01-31', '2024-02-01', '2024-03-05']);
    expect(summary.boards[0]).toMatchObject({ title: 'Pears', tally: { negative: 1, neutral: 1 } });
    expect(summary.authors[0]).toMatchObject({ name: 'Ann', tally: { positive: 1, neutral: 1 } });
    expect(summary.mostNegative.map((hit) => hit.excerpt.text)).toEqual(['These pears are awful']);
  });

  test('compared searches share periods without gaps', () => {
    const project = garden();
    const { unit, periods } = timelineOf(['apples', 'good'].map((query) => summarise(project, { query }).days));
    expect([unit, periods[0].from, periods.at(-1).to]).toEqual(['week', '2024-01-29', '2024-04-07']);
    expect(periods.map(({ tallies }) => tallies.map(postsIn).join(''))).toEqual(['10', ...Array(8).fill('00'), '01']);
    expect(timelineOf([[]]).periods).toEqual([]);
  });

  test('a board lists and counts the threads of those under it too', () => {
    const project = garden();
    const [{ boards }] = forumOutlines(project, 1);
    expect(boards.map(({ title, depth, threads }) => [title, depth, threads])).toEqual([
      ['Fruit', 0, 2],
      ['Pears', 1, 1],
      ['Tools', 0, 1],
    ]);
    expect(listThreads(project, { forumId: 1, boardId: 1 }, null).rows.map(({ board }) => board)).toEqual([
      'Pears',
      'Fruit',
    ]);
  });

  test('paging by key gives each post once and in order, through equal and missing times', () => {
    const postedAt = (index) => (index % 5 === 0 ? null : at(`01-1${index % 7}T10:00`));
    const posts = Array.from({ length: 4000 }, (_, index) => ({
      text: `common ${index % 3 ? '' : 'third'} ${index}`,
      postedAt: postedAt(index),
    }));
    const project = projectWith([{ posts }]);
    // "common" has too many matches to look up one by one, and "third" has few enough.
    for (const query of ['', 'common', 'third']) {
      const matching = posts.filter(({ text }) => text.includes(query));
      const timed = matching.filter((post) => post.postedAt).sort((a, b) => a.postedAt.localeCompare(b.postedAt));
      const untimed = matching.filter((post) => !post.postedAt);
      expect(textsOf(project, { query }, 'oldest')).toEqual([...timed, ...untimed].map(({ text }) => text));
      expect(textsOf(project, { query }, 'newest')).toEqual([...untimed, ...timed].reverse().map(({ text }) => text));
    }
  });
});
