import fs from 'node:fs';
import { FocusError } from '../../../shared/errors.ts';
import {
  type Example,
  LAYOUT_TYPES,
  type LayoutType,
  type LinearModel,
  MODEL_VERSION,
  type PageModel,
} from '../../../shared/model.ts';
import type { PageType } from '../../../shared/page.ts';
import { FEATURE_VERSION, FEATURES, pageFeatures, withoutHints } from '../page/layout/features.ts';
import { mean } from '../page/layout/numbers.ts';
import type { Page } from '../page/parse.ts';
import { resourcePath } from '../paths.ts';
import { type SvmProblem, trainLinearSvms } from './svm.ts';

/** libsvm's C. Figures on unseen sites change little between 0.3 and 2. */
const COST = 0.5;

export const BUILT_IN_EXAMPLES_FILE: string = resourcePath('model-examples.jsonl');

export interface TrainingOptions {
  signal?: AbortSignal;
}

export const layoutTypeOf = (type: PageType): LayoutType => (type === 'entry' ? 'index' : type);

export function exampleOf(page: Page, label: { id: string; forum: string; type: PageType }): Example {
  return { id: label.id, forum: label.forum, type: layoutTypeOf(label.type), features: pageFeatures(page) };
}

/** The feature vectors that the built-in model was trained on. The file's first line is its header. */
export function builtInExamples(): Example[] {
  const [, ...lines] = fs.readFileSync(BUILT_IN_EXAMPLES_FILE, 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}

/** The types of which there is no example. Training needs all three. */
export const missingTypes = (examples: Example[]): LayoutType[] =>
  LAYOUT_TYPES.filter((type) => !examples.some((example) => example.type === type));

function problemsOf(examples: Example[]): SvmProblem[] {
  const missing = missingTypes(examples);
  if (missing.length > 0)
    throw new FocusError(
      `Training needs pages of every type. Label at least one ${missing.join(' page and one ')} page.`,
    );
  // Every other page counts once more with its hints hidden, so that layout alone must be able to decide.
  const hidden = examples
    .filter((_, at) => at % 2 === 0)
    .map((example) => ({ ...example, features: withoutHints(example.features) }));
  const all = [...examples, ...hidden];
  const rows = all.map((example) => example.features);
  return ['index', 'thread'].map((type) => ({ rows, labels: all.map((example) => example.type === type), cost: COST }));
}

/** One model for each set of examples, all in one worker thread. */
export async function trainPageModels(sets: Example[][], { signal }: TrainingOptions = {}): Promise<PageModel[]> {
  const trained = await trainLinearSvms(sets.flatMap(problemsOf), signal);
  return sets.map((examples, at) => ({
    version: MODEL_VERSION,
    featureVersion: FEATURE_VERSION,
    index: trained[2 * at] as LinearModel,
    thread: trained[2 * at + 1] as LinearModel,
    means: FEATURES.map((_, column) => mean(examples.map((example) => example.features[column] ?? 0))),
    trainedOn: { pages: examples.length, forums: new Set(examples.map((example) => example.forum)).size },
  }));
}

export async function trainPageModel(examples: Example[], options?: TrainingOptions): Promise<PageModel> {
  const [model] = await trainPageModels([examples], options);
  return model as PageModel;
}
