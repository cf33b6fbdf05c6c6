import type { TokenStates } from './transformer.ts';

/** The weighted mean of vectors that lie one after another. */
export function pool(vectors: Float32Array, weights: number[]): Float32Array {
  const size = vectors.length / weights.length;
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const mean = new Float32Array(size);
  for (const [index, weight] of weights.entries())
    for (let at = 0; weight > 0 && at < size; at++)
      mean[at] = (mean[at] as number) + ((vectors[index * size + at] as number) * weight) / total;
  return mean;
}

/** The mean over all tokens of a text's passages. */
export function meanState(passages: TokenStates[]): Float32Array {
  const means = passages.flatMap(({ starts, vectors }) => [
    ...pool(
      vectors,
      starts.map(() => 1),
    ),
  ]);
  return pool(
    Float32Array.from(means),
    passages.map(({ starts }) => starts.length),
  );
}
