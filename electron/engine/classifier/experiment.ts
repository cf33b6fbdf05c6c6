import { FocusError } from '../../../shared/errors.ts';
import { agreeing, countOf } from '../../../shared/format.ts';
import { type Evaluation, type Example, LAYOUT_TYPES, type PageModel } from '../../../shared/model.ts';
import { deviation, mean } from '../numbers.ts';
import { evaluateModel } from './evaluation.ts';
import { shuffled } from './shuffle.ts';
import { missingTypes, type TrainingOptions, trainPageModels } from './training.ts';

/** The published experiment's size: five forums, five pages of each type from each. */
const PUBLISHED = { forums: 5, pagesPerType: 5 };
const DEFAULT_DRAWS = 10;

export interface ExperimentOptions extends TrainingOptions {
  /** How many forums to train on. */
  forums?: number;
  /** The most pages of each type that a training forum gives. */
  pagesPerType?: number;
  draws?: number;
  seed?: number;
  /** The forums that may be drawn for training. By default, all that have pages of every type. */
  trainingForums?: string[];
}

/** Over the draws. Null when no draw had anything to count. */
export type Spread = { mean: number; deviation: number } | null;

export interface Experiment {
  forums: number;
  draws: { trainedOn: string[]; trainingPages: number; evaluation: Evaluation }[];
  figures: Record<'index' | 'thread', { precision: Spread; recall: Spread; f1: Spread }>;
}

/** The forums that have pages of every type, and so can be trained on alone. */
export const completeForums = (examples: Example[]): string[] =>
  [...Map.groupBy(examples, (example) => example.forum)]
    .filter(([, pages]) => missingTypes(pages).length === 0)
    .map(([forum]) => forum);

function spreadOf(figures: (number | null)[]): Spread {
  const known = figures.filter((figure) => figure !== null);
  return known.length > 0 ? { mean: mean(known), deviation: deviation(known) } : null;
}

function drawPages(examples: Example[], forum: string, count: number, seed: string): Example[] {
  return LAYOUT_TYPES.flatMap((type) => {
    const pages = examples.filter((example) => example.forum === forum && example.type === type);
    return shuffled(pages, seed, (example) => example.id).slice(0, count);
  });
}

/** Trains on a few pages of some forums and tests on every page of the others, over several seeded draws. */
export async function runExperiment(examples: Example[], options: ExperimentOptions = {}): Promise<Experiment> {
  const { forums = PUBLISHED.forums, pagesPerType = PUBLISHED.pagesPerType, draws = DEFAULT_DRAWS, seed = 1 } = options;
  const pool = options.trainingForums ?? completeForums(examples);
  const labelled = new Set(examples.map((example) => example.forum)).size;
  if (pool.length < forums || labelled <= forums)
    throw new FocusError(
      `Training on ${countOf(forums, 'forum')} needs that many with index, thread and other pages, and one more to test on; ` +
        `${pool.length} of the ${countOf(labelled, 'labelled forum')} ${agreeing(pool.length, 'has', 'have')} all three.`,
    );
  const plans = Array.from({ length: draws }, (_, draw) => {
    const trainedOn = shuffled(pool, `${seed} ${draw}`, String).slice(0, forums);
    return {
      trainedOn,
      pages: trainedOn.flatMap((forum) => drawPages(examples, forum, pagesPerType, `${seed} ${draw}`)),
    };
  });
  const models = await trainPageModels(
    plans.map((plan) => plan.pages),
    options,
  );
  const results = plans.map(({ trainedOn, pages }, at) => {
    const unseen = examples.filter((example) => !trainedOn.includes(example.forum));
    return { trainedOn, trainingPages: pages.length, evaluation: evaluateModel(models[at] as PageModel, unseen) };
  });
  return { forums, draws: results, figures: figuresOverDraws(results.map((result) => result.evaluation)) };
}

export function figuresOverDraws(evaluations: Evaluation[]): Experiment['figures'] {
  const of = (type: 'index' | 'thread'): Experiment['figures']['index'] => ({
    precision: spreadOf(evaluations.map(({ figures }) => figures[type].precision)),
    recall: spreadOf(evaluations.map(({ figures }) => figures[type].recall)),
    f1: spreadOf(evaluations.map(({ figures }) => figures[type].f1)),
  });
  return { index: of('index'), thread: of('thread') };
}
