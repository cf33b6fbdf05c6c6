import { shuffled } from '../../electron/engine/classifier/shuffle.ts';
import { deviation, mean } from '../../electron/engine/numbers.ts';
import { chancesOf } from '../../electron/engine/text/model/heads.ts';

export interface Example {
  text: string;
  features: Float32Array;
  label: number;
  weight: number;
}

const LABELS = [-1, 0, 1];
const PASSES = 12;
const FIRST_STEP = 0.1;
/** The lexicon's few features come after the model's many, and are held back less. */
const LEXICON_SPREAD = 0.3;
const STATE_SIZE = 384;

/** Multinomial logistic regression by stochastic gradient descent, on features of equal spread. */
export function fitHead(examples: Example[], penalty: number): number[][] {
  const size = examples[0]?.features.length ?? 0;
  const states = size - (size % STATE_SIZE);
  const columns = Array.from({ length: size }, (_, at) => {
    const values = examples.map(({ features }) => features[at] as number);
    return { centre: mean(values), scale: (at < states ? states ** -0.5 : LEXICON_SPREAD) / (deviation(values) || 1) };
  });
  const scaled = examples.map((example) => ({
    ...example,
    features: Float32Array.from(
      columns,
      ({ centre, scale }, at) => ((example.features[at] as number) - centre) * scale,
    ),
  }));
  const head = LABELS.map(() => new Float64Array(size + 1));
  let stepsLeft = PASSES * scaled.length;
  for (let pass = 0; pass < PASSES; pass++) {
    for (const { features, label, weight } of shuffled(scaled, String(pass), ({ text }) => text)) {
      const step = (FIRST_STEP * stepsLeft--) / (PASSES * scaled.length);
      const kept = 1 - (step * penalty) / scaled.length;
      const chances = chancesOf(head, features);
      for (const [index, weights] of head.entries()) {
        const pull = step * weight * (Number(LABELS[index] === label) - (chances[index] as number));
        for (let at = 0; at < size; at++)
          weights[at] = kept * (weights[at] as number) + pull * (features[at] as number);
        weights[size] = (weights[size] as number) + pull;
      }
    }
  }
  return head.map((weights) => {
    const unscaled = columns.map(({ scale }, at) => Number((scale * (weights[at] as number)).toPrecision(4)));
    const bias = columns.reduce(
      (rest, { centre }, at) => rest - centre * (unscaled[at] as number),
      weights[size] as number,
    );
    return [...unscaled, Number(bias.toFixed(4))];
  });
}
