import fs from 'node:fs';
import { FocusError } from '../../../shared/errors.ts';
import type { FeatureWeight, Guess, LayoutType, PageModel, Reason } from '../../../shared/model.ts';
import { explain, type Features, named, score, softmax } from '../ml/linear.ts';
import type { Page } from '../page/parse.ts';
import { resourcePath } from '../paths.ts';
import { FEATURE_VERSION, FEATURES, pageFeatures } from './features/features.ts';
import { weightsOf } from './svm.ts';

const KEYS = FEATURES.map(({ key }) => key);
const MAX_REASONS = 4;
/** Turns decision values into odds, such that a page on the margin is about 90% sure. */
const SHARPNESS = 2.5;

export const BUILT_IN_MODEL_FILE: string = resourcePath('model.json');

let builtIn: PageModel | undefined;

export function builtInModel(): PageModel {
  builtIn ??= JSON.parse(fs.readFileSync(BUILT_IN_MODEL_FILE, 'utf8')) as PageModel;
  return builtIn;
}

/** False for a model from before a change of the features, which must be trained again from its pages. */
export const isCurrentModel = (model: PageModel): boolean =>
  model.featureVersion === FEATURE_VERSION && model.index.weights.length === FEATURES.length;

/** Each feature with its weight in the two classifiers. */
export const featureWeights = (model: PageModel): FeatureWeight[] =>
  FEATURES.map(({ key, label }, at) => ({
    feature: key,
    label,
    index: model.index.weights[at] ?? 0,
    thread: model.thread.weights[at] ?? 0,
  }));

/** The features that set the page furthest from the average page, in the direction of the guess. */
function reasonsFor(type: LayoutType, features: Features, model: PageModel): Reason[] {
  const towards = featureWeights(model).map(({ index, thread }) => ({ index, thread, other: -(index + thread) })[type]);
  const means = named(KEYS, model.means);
  return explain(named(KEYS, towards), features, means)
    .filter(({ weight }) => weight > 0)
    .slice(0, MAX_REASONS)
    .map(({ feature, weight }) => {
      const level = (features[feature] ?? 0) > (means[feature] ?? 0) ? 'high' : 'low';
      return { feature, text: `${FEATURES[KEYS.indexOf(feature)]?.label}: ${level}`, weight };
    });
}

/** The classifier that says yes more firmly wins. When both say no, the page is of neither type. */
export function classifyFeatures(values: number[], model: PageModel): Guess {
  if (!isCurrentModel(model))
    throw new FocusError('The model was trained by another version of Focus Studio. Train it again.', 'model-outdated');
  const features = named(KEYS, values);
  const scoreAs = (type: 'index' | 'thread'): number => score(weightsOf(KEYS, model[type]), features);
  const scores = { index: scoreAs('index'), thread: scoreAs('thread') };
  const best = Math.max(scores.index, scores.thread, 0);
  const type = best === 0 ? 'other' : best === scores.index ? 'index' : 'thread';
  const confidence = Math.max(...softmax([SHARPNESS * scores.index, SHARPNESS * scores.thread, 0]));
  return { type, confidence, scores, reasons: reasonsFor(type, features, model) };
}

export const classifyPage = (page: Page, model: PageModel = builtInModel()): Guess =>
  classifyFeatures(pageFeatures(page), model);
