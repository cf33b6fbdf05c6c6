// What the scripts that fit models read and write.
import type { Weights } from '../electron/engine/ml/linear.ts';

export const jsonLinesIn = <Row>(content: Buffer | string): Row[] =>
  content
    .toString()
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => JSON.parse(line));

export const roundedWeights = (weights: Weights, digits: number): Weights =>
  Object.fromEntries(Object.entries(weights).map(([name, weight]) => [name, Number(weight.toFixed(digits))]));
