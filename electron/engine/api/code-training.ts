import { setImmediate as nextTurn } from 'node:timers/promises';
import * as z from 'zod';
import type { Code, CodeProgress, CodeReport, FeatureKind, Sample, Trainings } from '../../../shared/codes.ts';
import { FocusError, UsageError } from '../../../shared/errors.ts';
import { countOf, formatCount } from '../../../shared/format.ts';
import { searchSchema } from '../../../shared/search.ts';
import { type CodeModel, FOLDS, fitCodeModel } from '../corpus/codes/code-model.ts';
import {
  encoderFeatures,
  type Features,
  type TextEncoder,
  type Vector,
  WORD_FEATURES,
} from '../corpus/codes/features.ts';
import { drawFrom } from '../corpus/codes/sampling.ts';
import { digest } from '../digest.ts';
import { beginApplying, listCodes, savePrediction, unpredictedIds, votesOn } from '../store/codes.ts';
import { addSample, candidatesOf, type PostText, textsOf } from '../store/codings.ts';
import type { Project } from '../store/project.ts';
import { openEncoder } from '../text/model/encoder.ts';
import { freeSampleName, sampleSize } from './codes.ts';
import { checked, type RunOptions } from './operation.ts';

export { isModelPresent } from '../text/model/files.ts';

/** libsvm holds 16 bytes for each pair of posts, which is some 150 MB at this size. */
const MAX_TRAINING_POSTS = 3000;
/** A round of coding between two trainings. */
const DEFAULT_UNCERTAIN_POSTS = 20;

type Run = RunOptions<CodeProgress>;

export interface TrainingArgs {
  /** By default, every code that has enough coded posts. */
  codeIds?: number[];
  /** By default, words. An encoder that is handed in stays open. */
  features?: FeatureKind | TextEncoder;
}

interface Lesson {
  code: Code;
  /** By post. A post whose coders are tied teaches nothing. */
  verdicts: Map<number, boolean>;
}

interface Trained extends Pick<CodeModel, 'score'> {
  code: Code;
  report: CodeReport;
  fingerprint: string;
}

function lessonOf(project: Project, code: Code): Lesson {
  const decided = [...votesOn(project, code.id)].filter(([, lead]) => lead !== 0);
  return { code, verdicts: new Map(decided.map(([id, lead]) => [id, lead > 0])) };
}

function flawOf({ code, verdicts }: Lesson): string | null {
  const yes = [...verdicts.values()].filter(Boolean).length;
  const no = verdicts.size - yes;
  if (Math.min(yes, no) < FOLDS)
    return `"${code.name}" needs at least ${FOLDS} posts with the code and ${FOLDS} without, and has ${yes} and ${no}.`;
  if (verdicts.size > MAX_TRAINING_POSTS)
    return `"${code.name}" has ${countOf(verdicts.size, 'coded post')}, and training takes at most ${formatCount(MAX_TRAINING_POSTS)}.`;
  return null;
}

function lessonsOf(project: Project, codeIds?: number[]): { lessons: Lesson[]; skipped: string[] } {
  const codes = listCodes(project).filter(({ id }) => codeIds?.includes(id) ?? true);
  if (codes.length === 0) throw new UsageError('There is no code to train.');
  const all = codes.map((code) => lessonOf(project, code));
  const skipped = all.flatMap((lesson) => flawOf(lesson) ?? []);
  if (skipped.length === all.length) throw new FocusError(skipped.join(' '));
  return { lessons: all.filter((lesson) => !flawOf(lesson)), skipped };
}

/** Goes through posts a few at a time, so that the work can be stopped and a crawl on the same thread goes on. */
async function* batchesOf(
  project: Project,
  ids: number[],
  features: Features,
  step: CodeProgress['step'],
  { signal, onProgress }: Run,
): AsyncGenerator<(PostText & { vector: Vector })[]> {
  for (let done = 0; done < ids.length; done += features.batch) {
    onProgress?.({ step, done, total: ids.length });
    await nextTurn();
    signal?.throwIfAborted();
    const posts = textsOf(project, ids.slice(done, done + features.batch));
    const vectors = await features.of(posts, signal);
    yield posts.map((post, at) => ({ ...post, vector: vectors[at] as Vector }));
  }
}

async function train(project: Project, { code, verdicts }: Lesson, features: Features, run: Run): Promise<Trained> {
  const posts = (await Array.fromAsync(batchesOf(project, [...verdicts.keys()], features, 'training', run))).flat();
  const examples = posts.map((post) => ({ ...post, applies: verdicts.get(post.id) === true }));
  const { figures, score } = await fitCodeModel(examples, features, run.signal);
  const fingerprint = digest(
    features.name,
    ...examples.map(({ uid, applies, text }) => `${uid} ${applies} ${text}`).sort(),
  );
  return { code, score, fingerprint, report: { code: code.name, ...figures } };
}

async function withModels<Result>(
  project: Project,
  { codeIds, features: kind = 'words' }: TrainingArgs,
  run: Run,
  use: (models: Trained[], features: Features) => Promise<Result>,
): Promise<Trainings & Result> {
  const { lessons, skipped } = lessonsOf(project, codeIds);
  const opened = kind === 'encoder' ? await openEncoder() : undefined;
  try {
    const encoder = typeof kind === 'string' ? opened : kind;
    const features = encoder ? encoderFeatures(project, encoder) : WORD_FEATURES;
    const models: Trained[] = [];
    for (const lesson of lessons) models.push(await train(project, lesson, features, run));
    return { reports: models.map(({ report }) => report), skipped, ...(await use(models, features)) };
  } finally {
    await opened?.close();
  }
}

/** Says how well each code can be predicted, and changes no prediction. With the encoder, it writes the posts' vectors. */
export const trainCodes = (project: Project, args: TrainingArgs = {}, run: Run = {}): Promise<Trainings> =>
  withModels(project, args, run, async () => ({}));

/** Trains, and predicts for all posts. While the codings are the same, it does only the posts that are left. */
export const applyCodes = (
  project: Project,
  args: TrainingArgs = {},
  run: Run = {},
): Promise<Trainings & { posts: number }> =>
  withModels(project, args, run, async (models, features) => {
    project.transaction(() => {
      for (const { code, fingerprint, report } of models) beginApplying(project, code.id, fingerprint, report);
    });
    const ids = unpredictedIds(
      project,
      models.map(({ code }) => code.id),
    );
    for await (const posts of batchesOf(project, ids, features, 'predicting', run)) {
      project.transaction(() => {
        for (const post of posts)
          for (const { code, score } of models) savePrediction(project, post, code.id, score(post.vector) > 0);
      });
    }
    return { posts: ids.length };
  });

const uncertainSchema = z.object({
  codeId: z.int(),
  size: sampleSize.default(DEFAULT_UNCERTAIN_POSTS),
  search: searchSchema.default({}),
});

/** Trains a code, and makes a sample of the uncoded posts that its model is least sure of. */
export async function sampleUncertain(
  project: Project,
  args: z.input<typeof uncertainSchema> & Pick<TrainingArgs, 'features'>,
  run: Run = {},
): Promise<Trainings & { sample: Sample }> {
  const { codeId, size, search } = checked(uncertainSchema, args);
  return withModels(project, { codeIds: [codeId], features: args.features }, run, async (models, features) => {
    const { code, score } = models[0] as Trained;
    const judged = votesOn(project, codeId);
    const open = candidatesOf(project, search).filter(({ id }) => !judged.has(id));
    const pool = drawFrom(open, Math.max(size, features.pool), codeId).map(({ id }) => id);
    const scored: { id: number; margin: number }[] = [];
    for await (const posts of batchesOf(project, pool, features, 'predicting', run))
      scored.push(
        ...posts.filter(({ text }) => text).map(({ id, vector }) => ({ id, margin: Math.abs(score(vector)) })),
      );
    if (scored.length === 0) throw new FocusError(`No post is left to code for "${code.name}".`);
    const ids = scored
      .sort((one, other) => one.margin - other.margin)
      .slice(0, size)
      .map(({ id }) => id);
    const method = `Not random: of ${countOf(pool.length, 'uncoded post')}, those that the model of “${code.name}” was least sure of.`;
    return { sample: addSample(project, freeSampleName(project, `Unsure of ${code.name}`), method, ids) };
  });
}
