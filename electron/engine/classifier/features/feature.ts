import type { PageFacts } from './facts.ts';

export interface Feature {
  key: string;
  /** What it measures, for the user. */
  label: string;
  /** From 0 to 1, so that no feature outweighs another by its unit, and no odd page by its size. */
  of(facts: PageFacts): number;
}

/** Makes a table of features from rows of key, label and measure. */
export const featureTable = (rows: [string, string, Feature['of']][]): Feature[] =>
  rows.map(([key, label, of]) => ({ key, label, of }));

/** A count on a logarithmic scale that reaches 1 at `full`. */
export const scaled = (count: number, full: number): number => Math.min(1, Math.log1p(count) / Math.log1p(full));

/** 1 for numbers that only rise, 0 for those that only fall, a half for no order. Few numbers say little. */
export function riseOf(numbers: number[]): number {
  const steps = numbers.slice(1).map((number, at) => Math.sign(number - (numbers[at] ?? 0)));
  return 0.5 + steps.reduce((total, step) => total + step, 0) / (2 * (steps.length + 1));
}
