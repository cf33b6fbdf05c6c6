import * as z from 'zod';
import { formatKappa } from './codes.ts';
import type { Marked, Mood } from './corpus.ts';
import { countOf, formatPercent } from './format.ts';

export const RATINGS = ['negative', 'neutral', 'positive'] as const satisfies Mood[];
export type Rating = (typeof RATINGS)[number];

/** Far more than a forum's jargon, and few enough for one query. */
const MAX_JARGON = 500;

export const jargonSchema = z.array(z.string().trim().min(1)).max(MAX_JARGON);

/** Words and phrases as they are typed: between commas, or one to a line. */
export const splitJargon = (typed: string): string[] =>
  typed.split(/[,，、\n]/).flatMap((phrase) => phrase.trim() || []);

export interface ModelSettings {
  isOn: boolean;
  /** Words and phrases that the model is not shown. */
  jargon: string[];
  /** The model and the heads that gave the stored scores. */
  scoredBy: string | null;
}

export interface ScoringProgress {
  /** Bytes of the model, or posts. */
  stage: 'downloading' | 'scoring';
  done: number;
  total: number;
}

export interface ScoringStatus extends ModelSettings {
  isModelPresent: boolean;
  modelBytes: number;
  progress: ScoringProgress | null;
  problem: string | null;
  /** Rises whenever scores may have changed. */
  revision: number;
}

export interface Agreement {
  posts: number;
  agreed: number;
  /** Wilson's 95% interval for the share that agrees. */
  interval: [low: number, high: number];
  kappa: number | null;
  /** Counts by the person's rating, then by the score's, in the order of `RATINGS`. */
  table: number[][];
}

/** A sample to rate. It holds no score, and no agreement until every post is rated. */
export interface ScoreCheck {
  scoredBy: string;
  /** Whether the opinion of the marked words is to be rated, or the whole post's tone. */
  isOpinion: boolean;
  posts: { id: number; title: string; text: Marked; rating: Rating | null }[];
  agreement: Agreement | null;
}

export const agreementText = ({ posts, agreed, interval: [low, high], kappa }: Agreement): string =>
  `The scores agree with you on ${agreed} of ${countOf(posts, 'post')}: ${formatPercent(agreed / posts)}, with a 95% interval of ${formatPercent(low)} to ${formatPercent(high)}. Cohen’s κ is ${formatKappa(kappa)}.`;
