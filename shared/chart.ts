// The figures of a chart over time, which the screen, the picture and the table all show.
import * as z from 'zod';
import { formatScore, meanOf, postsIn, type Summary, type Tally } from './corpus.ts';
import { formatCount } from './format.ts';
import { comparedSchema, type Search, searchSchema } from './search.ts';
import { type Days, type Period, TIME_UNITS, type TimeUnit, timelineOf } from './timeline.ts';

export const MEASURES = ['posts', 'share', 'sentiment'] as const;
export type Measure = (typeof MEASURES)[number];

export const CHART_FORMATS = ['svg', 'png', 'csv'] as const;
export type ChartFormat = (typeof CHART_FORMATS)[number];

export const chartSchema = z.object({
  search: searchSchema,
  compared: comparedSchema.default([]),
  measure: z.enum(MEASURES).default('posts'),
  /** By default one that suits the span. */
  unit: z.enum(TIME_UNITS).optional(),
});

export type DayCounts = [day: string, posts: number][];

export interface Point {
  tally: Tally;
  /** Null where there is nothing to measure. */
  value: number | null;
  /** The 95% confidence interval of a mean. */
  band: [low: number, high: number] | null;
}

export interface Chart {
  title: string;
  measure: Measure;
  unit: TimeUnit;
  /** For a share, each has the number of all its posts. */
  periods: (Period & { allPosts: number | null })[];
  lines: { label: string; points: Point[] }[];
}

const TITLES: Record<Measure, string> = { posts: 'Posts', share: 'Share of all posts', sentiment: 'Mean sentiment' };

export const chartTitle = (measure: Measure, unit: TimeUnit): string => `${TITLES[measure]} per ${unit}`;

/** What a reader must know to read each kind of chart. */
export const MEASURE_NOTES: Record<Measure, string> = {
  posts: 'Days are in UTC.',
  share: 'Of all posts of the same forum, board and days. Days are in UTC.',
  sentiment: 'Bands are 95% confidence intervals of the mean. Days are in UTC.',
};

export const MEASURE_FORMATS: Record<Measure, (value: number) => string> = {
  posts: formatCount,
  share: (share) => `${Number((100 * share).toPrecision(3))}%`,
  sentiment: formatScore,
};

/** The posts that a search's share is of. */
export const wholeOf = ({ forumId, boardId, threadId, from, to, withoutGone }: Search): Search => ({
  ...{ forumId, boardId, threadId },
  ...{ from, to, withoutGone },
});

/** True if the search asks for more than a place and days. */
export function isPartOfWhole(search: Search): boolean {
  const whole = wholeOf(search);
  return Object.entries(search).some(([name, value]) => !(name in whole) && name !== 'wholeThreads' && value);
}

export const labelOf = (search: Search): string =>
  search.query?.trim() || (isPartOfWhole(search) ? 'Matching posts' : 'All posts');

/** Student's t for 95% on both sides: exact for one and two degrees of freedom, and from three on Fisher's series, to 0.1%. */
const studentT = (freedom: number): number =>
  [12.706, 4.303][freedom - 1] ??
  [1.96, 2.372, 2.822, 2.556, 1.59].reduce((sum, term, power) => sum + term / freedom ** power, 0);

function bandOf(tally: Tally): Point['band'] {
  const [mean, scored] = [meanOf(tally), postsIn(tally) - tally.unscored];
  if (mean === null) return null;
  // One post says nothing of the spread.
  if (scored === 1) return [-1, 1];
  const variance = Math.max(0, tally.squares - scored * mean ** 2) / (scored - 1);
  const margin = studentT(scored - 1) * Math.sqrt(variance / scored);
  return [Math.max(-1, mean - margin), Math.min(1, mean + margin)];
}

function pointOf(measure: Measure, tally: Tally, allPosts: number | null): Point {
  if (measure === 'sentiment') return { tally, value: meanOf(tally), band: bandOf(tally) };
  return {
    tally,
    value: measure === 'posts' ? postsIn(tally) : allPosts ? postsIn(tally) / allPosts : null,
    band: null,
  };
}

function sumsIn(periods: Period[], days: DayCounts): number[] {
  let next = 0;
  return periods.map(({ from, to }) => {
    let sum = 0;
    for (let day = days[next]; day && day[0] <= to; day = days[++next]) if (day[0] >= from) sum += day[1];
    return sum;
  });
}

/** `whole` counts all posts, which a share needs. */
export function chartOf(
  series: { label: string; days: Summary['days'] }[],
  { measure, unit: wanted, searched, whole }: { measure: Measure; unit?: TimeUnit; searched: Days; whole?: DayCounts },
): Chart {
  const timeline = timelineOf(
    series.map(({ days }) => days),
    wanted,
    searched,
  );
  const sums = whole && sumsIn(timeline.periods, whole);
  const periods = timeline.periods.map((period, index) => ({ ...period, allPosts: sums?.[index] ?? null }));
  const lines = series.map(({ label }, line) => ({
    label,
    points: periods.map(({ tallies, allPosts }) => pointOf(measure, tallies[line] as Tally, allPosts)),
  }));
  return { title: chartTitle(measure, timeline.unit), measure, unit: timeline.unit, periods, lines };
}
