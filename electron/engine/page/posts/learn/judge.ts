import fitted from '../../../../../resources/post-weights.json' with { type: 'json' };
import { type Features, score, type Weights } from '../../../ml/linear.ts';

/** What learning a template has to decide. Each has a linear model of its own. */
export const QUESTIONS = [
  'body',
  'furtherBody',
  'author',
  'time',
  'id',
  'furniture',
  'title',
  'board',
  'condition',
] as const;
export type Question = (typeof QUESTIONS)[number];

export interface Candidate {
  features: Features;
}

export type Scored<T> = T & { score: number };

/**
 * Scores the candidates for one decision, the best first. A score is in log-odds, so that above 0 means "more likely
 * right than wrong". The script that fits the weights puts a judge here that knows the answers.
 */
export type Judge = <T extends Candidate>(question: Question, candidates: T[]) => Scored<T>[];

export const judgeBy =
  (weights: Record<Question, Weights>): Judge =>
  (question, candidates) =>
    candidates
      .map((candidate) => ({ ...candidate, score: score(weights[question], candidate.features) }))
      .sort((a, b) => b.score - a.score);

/** By the weights that `npm run build:post-weights` fits. */
export const fittedJudge: Judge = judgeBy(fitted);

export const chanceOf = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));
