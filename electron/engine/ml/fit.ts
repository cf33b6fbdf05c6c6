import { sum } from '../numbers.ts';
import { type Features, named, softmax, type Weights } from './linear.ts';

/** Candidates of which one is to be chosen. Several may be right; a choice with none teaches nothing. */
export interface Choice {
  candidates: { features: Features; isRight: boolean }[];
  /** How much it counts. Default 1. */
  weight?: number;
}

/** Newton's method needs about ten steps, and more where several candidates are right. */
const MAX_STEPS = 100;
const SETTLED = 1e-6;

/** A yes or a no is a choice between the features and nothing, so that fitting it is logistic regression. */
export const yesOrNo = (features: Features, isRight: boolean, weight = 1): Choice => ({
  candidates: [
    { features: { bias: 1, ...features }, isRight },
    { features: {}, isRight: !isRight },
  ],
  weight,
});

/** The weights under which the right candidates are likeliest, less `penalty` (above 0) times half their squares. */
export function fit(choices: Choice[], penalty = 1): Weights {
  const names = new Set(['bias']);
  for (const { candidates } of choices) for (const one of candidates) for (const name in one.features) names.add(name);
  const columns = [...names];
  const groups = choices
    .filter(({ candidates }) => candidates.some(({ isRight }) => isRight))
    .map((choice) => ({
      ...choice,
      rows: choice.candidates.map(({ features }) => columns.map((name) => features[name] ?? 0)),
    }));
  const weights = columns.map(() => 0);
  for (let step = 0, size = Infinity; step < MAX_STEPS && size > SETTLED; step++) {
    const slope = weights.map((weight) => -penalty * weight);
    const curvature = columns.map((_, i) => columns.map((_, j) => (i === j ? penalty : 0)));
    for (const { candidates, rows, weight = 1 } of groups) {
      const scores = rows.map((row) => dot(row, weights));
      const given = softmax(scores);
      const wanted = softmax(scores.map((score, at) => (candidates[at]?.isRight ? score : -Infinity)));
      const centre = columns.map(() => 0);
      for (const [at, row] of rows.entries()) add(centre, row, given[at]);
      for (const [at, row] of rows.entries()) {
        const offset = add([...row], centre, -1);
        add(slope, offset, weight * (wanted[at] ?? 0));
        for (const [i, line] of curvature.entries()) add(line, offset, weight * (given[at] ?? 0) * (offset[i] ?? 0));
      }
    }
    const move = solve(curvature, slope);
    size = Math.hypot(...move);
    // A long step can overshoot to where the curvature says nothing.
    add(weights, move, Math.min(1, 2 / size));
  }
  return named(columns, weights);
}

/** Splits into at most `count` folds, so that no site is both trained and tested on. */
export function holdOut<T>(items: T[], siteOf: (item: T) => string, count: number): { training: T[]; test: T[] }[] {
  const sites = [...new Set(items.map(siteOf))].sort();
  return [...Map.groupBy(sites, (_, at) => at % count).values()].map((leftOut) => ({
    training: items.filter((item) => !leftOut.includes(siteOf(item))),
    test: items.filter((item) => leftOut.includes(siteOf(item))),
  }));
}

const dot = (a: number[], b: number[]): number => sum(a.map((value, at) => value * (b[at] ?? 0)));

function add(to: number[], values: number[], times = 0): number[] {
  for (let at = 0; at < to.length; at++) to[at] = (to[at] ?? 0) + times * (values[at] ?? 0);
  return to;
}

/** Gauss-Jordan elimination, which needs no pivoting on a positive definite matrix. */
function solve(matrix: number[][], values: number[]): number[] {
  const rows = matrix.map((row, at) => [...row, values[at] ?? 0]);
  for (const [at, pivot] of rows.entries()) {
    for (const row of rows) if (row !== pivot) add(row, pivot, -(row[at] ?? 0) / (pivot[at] ?? 1));
  }
  return rows.map((row, at) => (row.at(-1) ?? 0) / (row[at] ?? 1));
}
