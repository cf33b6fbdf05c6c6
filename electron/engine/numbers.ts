export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** 0 when there is no whole. */
export const ratio = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);

export const mean = (values: number[]): number => ratio(sum(values), values.length);

export const maximum = (values: number[]): number => values.reduce((most, value) => Math.max(most, value), 0);

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

export function deviation(values: number[]): number {
  const middle = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - middle) ** 2)));
}

export const shareOf = <T>(items: T[], test: (item: T, index: number) => unknown): number =>
  ratio(items.filter(test).length, items.length);

/** What two sets have in common, over all that they hold (the Jaccard index). */
export function likeness<T>(a: ReadonlySet<T>, b: ReadonlySet<T>): number {
  let common = 0;
  for (const item of a) if (b.has(item)) common++;
  return ratio(common, a.size + b.size - common);
}

export const commonest = <Item>(items: Item[]): Item | undefined =>
  [...Map.groupBy(items, (item) => item).values()].sort((a, b) => b.length - a.length)[0]?.[0];

/** Pearson's r. Null if either side never varies. */
export function correlation(pairs: [number, number][]): number | null {
  const [xs, ys] = [pairs.map(([x]) => x), pairs.map(([, y]) => y)];
  if (new Set(xs).size < 2 || new Set(ys).size < 2) return null;
  return (mean(pairs.map(([x, y]) => x * y)) - mean(xs) * mean(ys)) / (deviation(xs) * deviation(ys));
}
