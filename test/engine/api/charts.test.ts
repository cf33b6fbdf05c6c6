import { load } from 'cheerio';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { chartFor, chartText } from '../../../electron/engine/api/charts.ts';
import { countMatches } from '../../../electron/engine/api/search.ts';
import { chartOf } from '../../../shared/chart.ts';
import { emptyTally } from '../../../shared/corpus.ts';
import { comparisonWith } from '../../../shared/search.ts';
import { projectWith, storeForum } from '../../support/corpus.ts';

const posts = (byDay) => [
  {
    posts: Object.entries(byDay).flatMap(([day, texts]) =>
      texts.map((text) => ({ text, postedAt: `2024-${day}T23:30:00.000Z` })),
    ),
  },
];
const POSTS = posts({
  '01-05': ['pump'],
  '01-20': ['pump', 'hose', 'hose', 'valve'],
  '03-10': ['pump', 'hose'],
  '03-31': ['pump'],
});

test('a period at the edge of the dates holds just the posts that it counts', () => {
  const project = projectWith(POSTS);
  const search = { query: 'pump', from: '2024-01-10', to: '2024-03-15' };
  const { periods, lines } = chartFor(project, { search, unit: 'month' });
  expect(lines[0].points.map(({ value }) => value)).toEqual([1, 0, 1]);
  expect(periods.map(({ from, to }) => countMatches(project, { ...search, from, to }))).toEqual([1, 0, 1]);
});

test('a share is of the posts of the same forum and days, and is blank where there are none', () => {
  const project = projectWith(POSTS);
  storeForum(project, 'Other', posts({ '01-20': ['hose'] }));
  const args = {
    search: { query: 'pump', forumId: 1, from: '2024-01-10' },
    compared: [comparisonWith('=hose')],
    measure: 'share',
    unit: 'month',
  };
  expect(parse(chartText(project, args, 'csv'), { bom: true }).map(String)).toEqual([
    'series,fromUtc,toUtc,posts,allPosts,share',
    'pump,2024-01-10,2024-01-31,1,4,0.25',
    'pump,2024-02-01,2024-02-29,0,0,',
    `pump,2024-03-01,2024-03-31,2,3,${2 / 3}`,
    "'=hose,2024-01-10,2024-01-31,2,4,0.5",
    "'=hose,2024-02-01,2024-02-29,0,0,",
    `'=hose,2024-03-01,2024-03-31,1,3,${1 / 3}`,
  ]);
});

// The mean, plus or minus the tables' t (4.303 and 2.776) times the standard error.
test.each([
  [[0.1, 0.2, 0.3], -0.0484, 0.4484],
  [[-0.2, 0, 0.2, 0.4, 0.6], -0.1926, 0.5926],
  [[0.9], -1, 1],
])('the band of %j', (scores, low, high) => {
  const sumOf = (power) => scores.reduce((sum, score) => sum + score ** power, 0);
  const tally = { ...emptyTally(), positive: scores.length, unscored: 7, sum: sumOf(1), squares: sumOf(2) };
  const { lines } = chartOf([{ label: '', days: [['2024-01-01', tally]] }], { measure: 'sentiment', searched: {} });
  expect(lines[0].points[0].band).toEqual([expect.closeTo(low, 3), expect.closeTo(high, 3)]);
});

test('a drawing has bars to scale, and names its query, its filters and its zone as text', () => {
  const args = { search: { query: 'pump OR "<b>"', forumId: 1, to: '2024-03-15' }, unit: 'month' };
  const $ = load(chartText(projectWith(POSTS), args, 'svg'), { xml: true });
  expect(
    $('rect[x]')
      .toArray()
      .map(({ attribs }) => attribs.height),
  ).toEqual(['300', '150']);
  expect(
    $('text')
      .toArray()
      .map((node) => $(node).text()),
  ).toEqual(
    expect.arrayContaining([
      'Posts per month',
      'pump OR "<b>"',
      '2024-02',
      'Example · until 2024-03-15. Days are in UTC.',
    ]),
  );
  expect(() => chartFor(projectWith(POSTS), { search: { query: 'absent' } })).toThrow('nothing to chart');
});
