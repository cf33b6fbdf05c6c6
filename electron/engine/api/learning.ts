// Learning that stores nothing. `project`, if there is one, only lends its page model.
import type { LearnProgress } from '../../../shared/learning.ts';
import type { Recipe } from '../../../shared/recipe.ts';
import { modelInUse } from '../classifier/labels/model-in-use.ts';
import type { Learned } from '../forum/learn/errors.ts';
import { findEntry, learnForum } from '../forum/learn/learn-forum.ts';
import type { Project } from '../store/project.ts';
import type { Network, RunOptions } from './operation.ts';

/** `previous` is an earlier recipe, whose corrections by the user are kept. */
export type Learner<Result> = (
  context: Network & { project?: Project },
  args: { url: string; previous?: Recipe },
  run?: RunOptions<LearnProgress>,
) => Promise<Result>;

const learnerOf =
  <Result>(work: (...args: Parameters<typeof findEntry>) => Promise<Result>): Learner<Result> =>
  async ({ project, fetcher }, { url, previous }, run) =>
    work(url, { ...run, previous, source: fetcher, model: project && (await modelInUse(project)) });

export const findHome: Learner<string> = learnerOf(findEntry);
export const learnRecipe: Learner<Learned> = learnerOf(learnForum);
