import { createHash } from 'node:crypto';

/** The items in an order that the seed and their names fix, whatever order they came in. */
export function shuffled<T>(items: T[], seed: string, nameOf: (item: T) => string): T[] {
  return items
    .map((item) => ({
      item,
      rank: createHash('sha256')
        .update(`${seed}\n${nameOf(item)}`)
        .digest()
        .readUInt32BE(),
    }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}
