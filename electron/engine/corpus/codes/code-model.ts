import type { CodeReport } from '../../../../shared/codes.ts';
import { shuffled } from '../../classifier/shuffle.ts';
import { type KernelModel, trainKernelSvms } from '../../classifier/svm.ts';
import { addTo, type Features, type Vector } from './features.ts';

export const FOLDS = 5;
/** libsvm's default C, which suits vectors of unit length. */
const COST = 1;

export interface CodedExample {
  uid: string;
  vector: Vector;
  applies: boolean;
}

export interface CodeModel {
  figures: Omit<CodeReport, 'code'>;
  /** Above zero where the code applies, and near zero where the model is unsure. */
  score(vector: Vector): number;
}

interface HeldOut {
  fold: number;
  score: number;
  applies: boolean;
}

/** The product of each vector with each, row by row. Only vectors that share a feature meet. */
function kernelOf(vectors: Vector[]): Float32Array[] {
  const kernel = vectors.map(() => new Float32Array(vectors.length));
  const columns = new Map<string | number, { rows: number[]; values: number[] }>();
  for (const [row, vector] of vectors.entries()) {
    const products = kernel[row] as Float32Array;
    for (const [key, value] of vector) {
      const { rows, values } = columns.get(key) ?? { rows: [], values: [] };
      if (rows.length === 0) columns.set(key, { rows, values });
      rows.push(row);
      values.push(value);
      for (let at = 0; at < rows.length; at++)
        (products[rows[at] as number] as number) += value * (values[at] as number);
    }
    for (let other = 0; other < row; other++) (kernel[other] as Float32Array)[row] = products[other] as number;
  }
  return kernel;
}

/**
 * The score that as many posts lie above as have the code. An SVM's own zero finds too few of a rare code when it has
 * far more features than examples, and every count and chart would be too low.
 */
function thresholdOf(heldOut: HeldOut[]): number {
  const scores = heldOut.map(({ score }) => score).sort((one, other) => other - one);
  const positives = heldOut.filter(({ applies }) => applies).length;
  return ((scores[positives - 1] as number) + (scores[positives] as number)) / 2;
}

/** Each fold is judged with a threshold from the other folds. */
function measure(heldOut: HeldOut[]): Pick<CodeReport, 'posts' | 'positives' | 'precision' | 'recall' | 'f1'> {
  const thresholds = Array.from({ length: FOLDS }, (_, own) => thresholdOf(heldOut.filter(({ fold }) => fold !== own)));
  const found = heldOut.filter(({ fold, score }) => score > (thresholds[fold] as number));
  const right = found.filter(({ applies }) => applies).length;
  const positives = heldOut.filter(({ applies }) => applies).length;
  return {
    posts: heldOut.length,
    positives,
    precision: found.length > 0 ? right / found.length : null,
    recall: right / positives,
    f1: (2 * right) / (found.length + positives),
  };
}

/** Needs `FOLDS` examples with the code and as many without. The same examples always give the same model. */
export async function fitCodeModel(
  given: CodedExample[],
  features: Features,
  signal?: AbortSignal,
): Promise<CodeModel> {
  // Dealt out in this order, every fold gets its share of both kinds.
  const examples = shuffled(given, 'folds', ({ uid }) => uid).sort((one, other) => +one.applies - +other.applies);
  const weigh = features.weigher(examples.map(({ vector }) => vector));
  const vectors = examples.map(({ vector }) => weigh(vector));
  const kernel = kernelOf(vectors);
  const all = [...examples.keys()];
  const folds = Array.from({ length: FOLDS }, (_, fold) => all.filter((row) => row % FOLDS !== fold));
  const labels = examples.map(({ applies }) => applies);
  const models = await trainKernelSvms({ kernel, labels, subsets: folds, cost: COST }, signal);

  const heldOut = labels.map((applies, row): HeldOut => {
    const { supports, bias } = models[row % FOLDS] as KernelModel;
    const score = supports.reduce((sum, [other, weight]) => sum + weight * (kernel[row]?.[other] as number), bias);
    return { fold: row % FOLDS, score, applies };
  });
  // The mean of the folds' models, since the threshold is on their scale.
  const weights: Vector = new Map();
  for (const [row, weight] of models.flatMap(({ supports }) => supports))
    addTo(weights, vectors[row] as Vector, weight / FOLDS);
  const offset = models.reduce((sum, { bias }) => sum + bias / FOLDS, -thresholdOf(heldOut));
  return {
    figures: { features: features.name, ...measure(heldOut) },
    score: (vector) =>
      weigh(vector)
        .entries()
        .reduce((sum, [key, value]) => sum + value * (weights.get(key) ?? 0), offset),
  };
}
