import { shuffled } from '../../classifier/shuffle.ts';
import type { Candidate } from '../../store/codings.ts';

/**
 * A random sample in a random order, which the seed and the posts' exported ids fix. Each stratum gets its share of
 * the posts, rounded by the largest remainders, so that the sample needs no weights.
 */
export function drawFrom(candidates: Candidate[], size: number, seed: number): Candidate[] {
  const order = shuffled(candidates, String(seed), ({ uid }) => uid);
  if (order.length <= size) return order;
  // The strata come in the order of the shuffle, which settles equal remainders by chance.
  const shares = [...Map.groupBy(order, ({ stratum }) => stratum).values()]
    .map((posts) => ({
      posts,
      whole: Math.floor((posts.length * size) / order.length),
      remainder: (posts.length * size) % order.length,
    }))
    .sort((one, other) => other.remainder - one.remainder);
  const left = size - shares.reduce((sum, { whole }) => sum + whole, 0);
  const drawn = new Set(shares.flatMap(({ posts, whole }, rank) => posts.slice(0, whole + (rank < left ? 1 : 0))));
  return order.filter((post) => drawn.has(post));
}
