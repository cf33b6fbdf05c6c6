import {
  type Evaluation,
  type Example,
  type Figures,
  LAYOUT_TYPES,
  type LayoutType,
  type PageModel,
  type Prediction,
} from '../../../shared/model.ts';
import { holdOut } from '../ml/fit.ts';
import { classifyFeatures } from './page-classifier.ts';
import { missingTypes, type TrainingOptions, trainPageModels } from './training.ts';

/** Past this many forums, several are left out at a time: the figures are the same, and come sooner. */
const MAX_FOLDS = 20;

export interface CrossValidationOptions extends TrainingOptions {
  /** Examples that join every training set and are never tested, such as the built-in ones. */
  alsoTrainOn?: Example[];
}

const share = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);

const byType = <T>(of: (type: LayoutType) => T): Record<LayoutType, T> =>
  Object.fromEntries(LAYOUT_TYPES.map((type) => [type, of(type)])) as Record<LayoutType, T>;

export function summarise(predictions: Prediction[]): Evaluation {
  const count = (test: (prediction: Prediction) => boolean): number => predictions.filter(test).length;
  const confusion = byType((wanted) => byType((given) => count((p) => p.wanted === wanted && p.given === given)));
  const figuresOf = (type: LayoutType): Figures => {
    const [right, given, wanted] = [
      confusion[type][type],
      count((p) => p.given === type),
      count((p) => p.wanted === type),
    ];
    return { precision: share(right, given), recall: share(right, wanted), f1: share(2 * right, given + wanted) };
  };
  const accuracy = share(
    count((p) => p.wanted === p.given),
    predictions.length,
  );
  return { figures: byType(figuresOf), accuracy, confusion, predictions };
}

function predict(model: PageModel, { id, forum, type, features }: Example): Prediction {
  const guess = classifyFeatures(features, model);
  return { id, forum, wanted: type, given: guess.type, confidence: guess.confidence };
}

/** How a model does on examples. This is fair only for pages of forums that it was not trained on. */
export const evaluateModel = (model: PageModel, examples: Example[]): Evaluation =>
  summarise(examples.map((example) => predict(model, example)));

/**
 * Judges each forum's pages by a model trained without that forum. A forum whose absence leaves a type with no example
 * cannot be judged, and gets no predictions.
 */
export async function leaveOneForumOut(examples: Example[], options: CrossValidationOptions = {}): Promise<Evaluation> {
  const folds = holdOut(examples, ({ forum }) => forum, MAX_FOLDS)
    .map(({ training, test }) => {
      const others = options.alsoTrainOn?.filter(({ forum }) => !test.some((example) => example.forum === forum));
      return { training: [...training, ...(others ?? [])], test };
    })
    .filter((fold) => missingTypes(fold.training).length === 0);
  const models = await trainPageModels(
    folds.map((fold) => fold.training),
    options,
  );
  return summarise(folds.flatMap((fold, at) => fold.test.map((example) => predict(models[at] as PageModel, example))));
}
