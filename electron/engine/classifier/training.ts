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
import { mean } from '../numbers.ts';
import type { Page } from '../page/parse.ts';
import { resourcePath } from '../paths.ts';
import { FEATURE_VERSION, FEATURES, pageFeatures, withoutHints } from './features/features.ts';
import { type SvmProblem, trainLinearSvms } from './svm.ts';

/** libsvm's C. Figures on unseen sites change little between 0.3 and 2. */
const COST = 0.4;
const HIDE_HINTS_EVERY = 3;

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

/**
 * Some pages count once more with their hints hidden, so that layout alone must be able to decide. All "other" pages
 * do, since they are the most varied type and the least labelled.
 */
function copiesWithoutHints(examples: Example[]): Example[] {
  return examples
    .filter((example, at) => example.type === 'other' || at % HIDE_HINTS_EVERY === 0)
    .map((example) => ({ ...example, features: withoutHints(example.features) }));
}

function problemsOf(examples: Example[]): SvmProblem[] {
  const missing = missingTypes(examples);
  if (missing.length > 0)
    throw new FocusError(
      `Training needs pages of every type. Label at least one ${missing.join(' page and one ')} page.`,
    );
  const all = [...examples, ...copiesWithoutHints(examples)];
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
