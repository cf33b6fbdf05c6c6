export type Features<Name extends string = string> = Readonly<Record<Name, number>>;

/** A linear model. A feature that it has no weight for counts for nothing. */
export type Weights<Name extends string = string> = Features<Name | 'bias'>;

/** Gives a stored vector its names. */
export const named = (names: readonly string[], values: readonly number[]): Features =>
  Object.fromEntries(names.map((name, at) => [name, values[at] ?? 0]));

/** Above 0 means yes, and the highest of several candidates wins. */
export function score<Name extends string>(weights: Weights<NoInfer<Name>>, features: Features<Name>): number {
  let sum = weights.bias ?? 0;
  for (const name in features) sum += (weights[name] ?? 0) * features[name];
  return sum;
}

/** The chance of a yes, for weights in log-odds. */
export const probability = <Name extends string>(weights: Weights<NoInfer<Name>>, features: Features<Name>): number =>
  1 / (1 + Math.exp(-score(weights, features)));

/** Each candidate's chance of being the right one, from the scores of all. */
export function softmax(scores: number[]): number[] {
  const best = scores.reduce((a, b) => Math.max(a, b), -Infinity);
  const total = scores.reduce((sum, value) => sum + Math.exp(value - best), 0);
  return scores.map((value) => Math.exp(value - best) / total);
}

/** What each feature adds to the score, beyond what it adds for a `rival`: from the most for to the most against. */
export function explain<Name extends string>(
  weights: Weights<NoInfer<Name>>,
  features: Features<Name>,
  rival?: Features<Name>,
): { feature: Name; weight: number }[] {
  return (Object.keys(features) as Name[])
    .map((feature) => ({ feature, weight: (weights[feature] ?? 0) * (features[feature] - (rival?.[feature] ?? 0)) }))
    .sort((a, b) => b.weight - a.weight);
}
