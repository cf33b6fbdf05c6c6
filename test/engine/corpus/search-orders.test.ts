import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { countMatches, iteratePosts, searchPosts, suggestAuthors } from '../../../electron/engine/api/search.ts';
import { projectWith, storeForum, storeThreads } from '../../support/corpus.ts';

const rowsOf = (project, search, order = 'oldest', seed = undefined) => [
  ...iteratePosts(project, { search, order, seed }),
];
const textsOf = (...args) => rowsOf(...args).map(({ text }) => text);

const TEXTS = [
  'pump leaks',
  'leaks from the old pump',
  'pump a b c d e f g h i j k leaks',
  'a pump shop near me',
  'the hose leaks',
];

test.each([
  ['pump NEAR leaks', [0, 1]],
  ['pump NEAR/2 leaks', [0]],
  ['pump NEAR/3 leak*', [0, 1]],
  ['pump NEAR/11 leaks', [0, 1, 2]],
  ['"old pump" NEAR/2 leaks', [1]],
  ['(pump OR hose) NEAR/0 leaks', [0, 4]],
  ['leaks NEAR/0 from NEAR/2 pump', [1]],
  ['leaks NOT pump NEAR leaks', [2, 4]],
  ['pump NEAR/0 leaks OR hose', [0, 4]],
  ['pump near me', [3]],
  ['pump "NEAR" me', [3]],
  ['NEAR me', [3]],
  ['pump NEAR -leaks', [3]],
])('%s', (query, found) => {
  expect(textsOf(projectWith([{ posts: TEXTS }]), { query })).toEqual(found.map((index) => TEXTS[index]));
});

test('no mix of operators is an error', () => {
  const project = projectWith([{ title: 'pump', posts: TEXTS }]);
  const piece = fc.constantFrom('NEAR', 'NEAR/2', 'NOT', 'OR', '(', ')', 'pump', 'author:a', 'title:b*', '""', '-c');
  const ask = (pieces) => void searchPosts(project, { query: pieces.join(' '), wholeThreads: true }, 'relevance', null);
  fc.assert(fc.property(fc.array(piece, { maxLength: 14, size: 'max' }), ask), { seed: 1, numRuns: 400 });
});

test('a matching title brings its whole thread, and a matching opening post does not', () => {
  const project = projectWith([
    { title: 'Pump trouble', posts: ['It drips', 'Tighten the pump', 'Thanks'] },
    { title: 'Hoses', posts: ['Which fits my pump?', 'Any'] },
  ]);
  expect(textsOf(project, { query: 'pump', wholeThreads: true })).toEqual([
    'It drips',
    'Tighten the pump',
    'Thanks',
    'Which fits my pump?',
  ]);
  expect(textsOf(project, { query: 'NOT pump', wholeThreads: true })).toEqual(['Any']);
  expect(textsOf(project, { query: 'text:pump', wholeThreads: true })).toHaveLength(2);
});

test('relevance puts first the post that is most about the word', () => {
  const posts = ['a long post that names a pump once among many other words', 'pump pump pump', 'a small pump'];
  const project = projectWith([{ posts: [...posts, ...Array(9).fill('nothing')] }]);
  expect(textsOf(project, { query: 'pump' }, 'relevance')).toEqual([posts[1], posts[2], posts[0]]);
});

test('a seed gives one order, over all pages, and an update keeps it', () => {
  const posts = Array.from({ length: 600 }, (_, index) => String(index));
  const project = projectWith([{ posts }]);
  const order = textsOf(project, {}, 'random', 7);
  expect(order.toSorted((a, b) => a - b)).toEqual(posts);
  expect(textsOf(project, {}, 'random', 8).slice(0, 5)).not.toEqual(order.slice(0, 5));
  // Half of a fair sample of 100 is early, give or take three standard deviations.
  expect(Math.abs(order.slice(0, 100).filter((text) => text < 300).length - 50)).toBeLessThan(15);
  storeThreads(project, 1, [{ posts: ['late'] }], 'update');
  expect(textsOf(project, {}, 'random', 7).filter((text) => text !== 'late')).toEqual(order);
});

test('an author is found whatever the case, accents and spaces, and two people stay apart', () => {
  const by = (...authors) => [{ posts: authors.map((author) => ({ author, text: 'Hello' })) }];
  const project = projectWith(by('Zoë  Müller', 'José', 'Jose', 'Ольга', 'ann_1', 'Marjose'));
  storeForum(project, 'Other', by('Josefa'));
  const found = (author) => rowsOf(project, { author }).map((row) => row.author);
  expect([' zoemuller', 'ОЛЬГА', 'JOSÉ', 'jo se', 'ann1'].map(found)).toEqual([
    ['Zoë  Müller'],
    ['Ольга'],
    ['José'],
    ['José', 'Jose'],
    [],
  ]);
  expect(suggestAuthors(project, 'jos', 1)).toEqual(['Jose', 'José', 'Marjose']);
  storeThreads(project, 1, by('Newcomer'), 'update');
  expect(countMatches(project, { author: 'new comer' })).toBe(1);
});
