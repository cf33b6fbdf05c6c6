import type { LabelledPage, Trained, TrainingReport } from '../../../../shared/labels.ts';
import type { Evaluation, Example, FeatureWeight, PageModel } from '../../../../shared/model.ts';
import { parsePage } from '../../page/parse.ts';
import { evaluateModel, leaveOneForumOut, summarise } from '../evaluation.ts';
import { builtInModel, featureWeights } from '../page-classifier.ts';
import { builtInExamples, exampleOf, type TrainingOptions, trainPageModel, trainPageModels } from '../training.ts';
import { cautions, shortfalls } from './advice.ts';

export interface LabelTraining extends TrainingOptions {
  withBuiltIn: boolean;
}

/** In a fixed order, so that the same labels give the very same model. */
export const examplesOf = (pages: LabelledPage[]): Example[] =>
  pages
    .toSorted((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ key, forum, type, url, html }) => exampleOf(parsePage(html, url), { id: key, forum, type }));

const helpersOf = ({ withBuiltIn }: LabelTraining): Example[] => (withBuiltIn ? builtInExamples() : []);

/** Null when the examples are too few. Beside the built-in ones, a single example is enough. */
export async function train(examples: Example[], options: LabelTraining): Promise<Trained | null> {
  const { withBuiltIn, signal } = options;
  if (withBuiltIn ? examples.length === 0 : shortfalls(examples, false).length > 0) return null;
  return { model: await trainPageModel([...examples, ...helpersOf(options)], { signal }), withBuiltIn, examples };
}

/**
 * An adopted model would flatter itself on the forums that it has seen. On each of those it is stood in for by a model
 * trained as it was, but without that forum.
 */
async function judgeInUse(
  adopted: Trained | null,
  examples: Example[],
  { signal }: TrainingOptions,
): Promise<Evaluation> {
  if (!adopted) return evaluateModel(builtInModel(), examples);
  const seen = [...new Set(adopted.examples.map(({ forum }) => forum))];
  const pool = [...adopted.examples, ...helpersOf(adopted)];
  const standIns = await trainPageModels(
    seen.map((leftOut) => pool.filter(({ forum }) => forum !== leftOut)),
    { signal },
  );
  const judgeOf = ({ forum }: Example): PageModel => standIns[seen.indexOf(forum)] ?? adopted.model;
  return summarise(examples.flatMap((example) => evaluateModel(judgeOf(example), [example]).predictions));
}

const heft = ({ index, thread }: FeatureWeight): number => Math.abs(index) + Math.abs(thread);

/** Trains on the labels, and compares the result with the model in use: `adopted`, or else the built-in one. */
export async function reportOnTraining(
  pages: LabelledPage[],
  adopted: Trained | null,
  options: LabelTraining,
): Promise<TrainingReport> {
  const examples = examplesOf(pages);
  const trained = await train(examples, options);
  const weights = trained ? featureWeights(trained.model).sort((a, b) => heft(b) - heft(a)) : [];
  const advice = shortfalls(examples, options.withBuiltIn);
  if (advice.length > 0) return { trained, weights, comparison: null, advice };
  const comparison = {
    trained: await leaveOneForumOut(examples, { alsoTrainOn: helpersOf(options), signal: options.signal }),
    inUse: await judgeInUse(adopted, examples, options),
  };
  return { trained, weights, comparison, advice: cautions(examples) };
}
