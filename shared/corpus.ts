import type { PostCode } from './codes.ts';
import type { KeyedPage } from './ipc/channel.ts';
import type { PostRow } from './post-fields.ts';

/** A stretch of a text, in UTF-16 offsets. */
export interface Span {
  start: number;
  end: number;
}

/** Words that moved a sentiment score, and by how much (about -4 to 4). */
export interface Driver {
  words: string;
  weight: number;
}

export const MOODS = ['positive', 'neutral', 'negative', 'unscored'] as const;
export type Mood = (typeof MOODS)[number];

/** Scores nearer to zero than this are neutral, as VADER's authors advise. */
export const NEUTRAL_BAND = 0.05;

/** The model's score is the chance of positive less that of negative, so this cuts its range in three. */
export const MODEL_NEUTRAL_BAND = 1 / 3;

export function moodOf(sentiment: number | null, neutralBand = NEUTRAL_BAND): Mood {
  if (sentiment === null) return 'unscored';
  if (Math.abs(sentiment) < neutralBand) return 'neutral';
  return sentiment > 0 ? 'positive' : 'negative';
}

/** A score as it is shown: signed, to two places. */
export const formatScore = (score: number | null): string =>
  score === null ? 'not scored' : `${score > 0 ? '+' : ''}${score.toFixed(2)}`.replace('-', '−');

/** Posts counted by mood, and the sums of the scores and of their squares. */
export type Tally = Record<Mood, number> & { sum: number; squares: number };

export const emptyTally = (): Tally => ({ positive: 0, neutral: 0, negative: 0, unscored: 0, sum: 0, squares: 0 });
export const postsIn = (tally: Tally): number => tally.positive + tally.neutral + tally.negative + tally.unscored;

export function meanOf(tally: Tally): number | null {
  const scored = postsIn(tally) - tally.unscored;
  return scored === 0 ? null : tally.sum / scored;
}

export function addTally(total: Tally, part: Tally): void {
  for (const mood of MOODS) total[mood] += part[mood];
  total.sum += part.sum;
  total.squares += part.squares;
}

/** Where a list goes on: the time (in a ranked list, the rank) and id of the last row that was given. */
export interface Cursor {
  time: string | null;
  id: number;
}

export type ListPage<Row> = KeyedPage<Row, Cursor>;

/** A text with the stretches that a search matched. */
export interface Marked {
  text: string;
  marks: Span[];
}

/** A marked text in order: plain, marked, plain and so on. */
export function splitMarked({ text, marks }: Marked): string[] {
  const cuts = [0, ...marks.flatMap(({ start, end }) => [start, end]), text.length];
  return cuts.slice(1).map((cut, index) => text.slice(cuts[index], cut));
}

export interface ShownScore {
  sentiment: number | null;
  mood: Mood;
  /** Where the score is an opinion of the words searched for, the sentence behind it. */
  sentence: string | null;
}

/** A post in a list of results. */
export interface Hit
  extends ShownScore,
    Pick<PostRow, 'position' | 'forum' | 'board' | 'author' | 'postedAt' | 'language' | 'url'> {
  id: number;
  threadId: number;
  title: Marked;
  excerpt: Marked;
  codes?: PostCode[];
}

export interface Summary {
  total: Tally;
  /** By day in UTC (`YYYY-MM-DD`), in order. Posts without a time are only in the total. */
  days: [day: string, tally: Tally][];
  /** The busiest first. */
  boards: { id: number; forumId: number; title: string; forum: string; tally: Tally }[];
  authors: { name: string; tally: Tally }[];
  mostPositive: Hit[];
  mostNegative: Hit[];
}

export const EXPORT_FORMATS = [
  'jsonl',
  'csv',
  'parquet',
  'warc',
  'wacz',
  'convokit',
  'html',
  'markdown',
  'mbox',
] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** How each format's file name ends; null for those that are folders. */
export const EXPORT_EXTENSIONS: Record<ExportFormat, string | null> = {
  jsonl: 'jsonl',
  csv: 'csv',
  parquet: 'parquet',
  warc: 'warc.gz',
  wacz: 'wacz',
  convokit: null,
  html: null,
  markdown: 'md',
  mbox: 'mbox',
};

export interface ExportResult {
  /** Rows, or pages in a WARC file. */
  count: number;
  /** What the user should know of the output, as sentences. */
  notes: string[];
}

export const TIME_ORDERS = ['newest', 'oldest'] as const;
export type TimeOrder = (typeof TIME_ORDERS)[number];
export const ORDERS = [...TIME_ORDERS, 'relevance', 'random'] as const;
export type Order = (typeof ORDERS)[number];

/** The seeds of the random order have 32 bits. */
export const SEEDS = { first: 0, usual: 1, last: 2 ** 32 - 1 };

/** The formats that hold any rows, not only posts. */
export const TABULAR_FORMATS: ExportFormat[] = ['jsonl', 'csv', 'parquet'];

/** The formats that hold the pages as they were fetched. */
export const PAGE_FORMATS: ExportFormat[] = ['warc', 'wacz'];
