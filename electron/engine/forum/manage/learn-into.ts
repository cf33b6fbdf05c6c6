import { isAbort } from '../../../../shared/errors.ts';
import type { Forum } from '../../../../shared/forum.ts';
import { hasRules } from '../../../../shared/forum.ts';
import type { LearnProgress } from '../../../../shared/learning.ts';
import { modelInUse } from '../../classifier/labels/model-in-use.ts';
import type { Source } from '../../sources/source.ts';
import { getForum, removeForum, updateForum } from '../../store/forums.ts';
import type { Project } from '../../store/project.ts';
import { latestRun } from '../../store/runs.ts';
import { Erased } from '../ingest/erased/erased.ts';
import { keepLearningPages } from '../ingest/learning-pages.ts';
import { recordFailure } from '../ingest/record-failure.ts';
import { setRecipe } from '../ingest/replan.ts';
import { LearningError } from '../learn/errors.ts';
import { learnForum } from '../learn/learn-forum.ts';
import { forumWithEntry } from './add-forum.ts';

export interface LearnIntoOptions {
  signal?: AbortSignal;
  onProgress?(progress: LearnProgress): void;
  /** For pages that may write their dates otherwise than the stored ones, as a member's do. */
  keepsDates?: boolean;
  learner?: typeof learnForum;
}

/** A forum that has working rules keeps them when relearning fails; a new one gets what was found, to be taught the rest. */
function keepWhatWasFound(project: Project, forum: Forum, error: unknown): void {
  if (!hasRules(forum) && !isAbort(error)) {
    if (error instanceof LearningError && error.recipe) setRecipe(project, forum.id, error.recipe);
    updateForum(project, forum.id, {
      state: 'unlearned',
      evidence: error instanceof LearningError ? error.evidence : null,
    });
  }
  recordFailure(project, forum.id, error);
}

/**
 * Learns a forum of the project, or learns it again; the user's corrections stay. Resolves to the forum:
 * an older one, if a new forum turns out to be a page of that.
 */
export async function learnInto(
  project: Project,
  source: Source,
  forumId: number,
  { keepsDates, learner = learnForum, ...options }: LearnIntoOptions = {},
): Promise<Forum> {
  const forum = getForum(project, forumId);
  try {
    const model = await modelInUse(project);
    const startUrl = hasRules(forum) ? forum.recipe.entryUrl : forum.startUrl;
    const { recipe, evidence, pages } = await learner(startUrl, {
      ...options,
      source,
      model,
      previous: forum.recipe ?? undefined,
    });

    const twin = forumWithEntry(project, recipe.entryUrl);
    if (twin && twin.id !== forumId && twin.state !== 'unlearned' && !latestRun(project, forumId)) {
      removeForum(project, forumId);
      return twin;
    }
    const state = forum.state === 'stopped' ? (latestRun(project, forumId) ? 'unfinished' : 'ready') : undefined;
    // Learning that finds no template keeps the former one, which may be the user's.
    const templatePages =
      evidence.templateConfidence === null && recipe.template ? undefined : (recipe.template?.sampleCount ?? 0);
    const kept = { ...evidence, templatePages, isRereadDue: forum.evidence?.isRereadDue };
    updateForum(project, forumId, {
      evidence: Erased.in(project, forumId)?.data(kept) ?? kept,
      state,
      message: null,
      stop: null,
      notes: [],
    });
    const dates = keepsDates && forum.recipe?.dates;
    setRecipe(project, forumId, dates ? { ...recipe, dates } : recipe);
    if (!dates) keepLearningPages(project, forumId, pages);
    return getForum(project, forumId);
  } catch (error) {
    keepWhatWasFound(project, forum, error);
    throw error;
  }
}
