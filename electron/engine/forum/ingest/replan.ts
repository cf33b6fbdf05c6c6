import { isDeepStrictEqual } from 'node:util';
import type { Scope, Strategy } from '../../../../shared/forum.ts';
import type { Recipe } from '../../../../shared/recipe.ts';
import { bareHostOf } from '../../../../shared/url.ts';
import { amendEvidence, getForum, updateForum } from '../../store/forums.ts';
import { FrontierTable } from '../../store/frontier.ts';
import type { Project } from '../../store/project.ts';
import { rekeyForum } from '../../store/rekey.ts';
import { insertRun, latestRun, saveRun } from '../../store/runs.ts';
import { Router } from '../recipe/router.ts';
import { dissolveTrees } from './message-tree.ts';
import { ScopeFilter } from './scope.ts';

/** Has the next crawl walk the stored pages again, at no request, and queue what it now finds in them. */
function replan(project: Project, forumId: number, threadPagesToo: boolean): void {
  const run = latestRun(project, forumId);
  if (!run) return;
  const frontier = new FrontierTable(project, forumId);
  frontier.rewindUnfinishedThreads();
  frontier.dropUnfetched();
  frontier.rewindLists('copy');
  if (threadPagesToo) frontier.requeueThreadPages('copy');
  saveRun(project, { ...run, pass: 'all', finishedAt: null });
  updateForum(project, forumId, { state: 'unfinished' });
}

function navigationOf({ rules, template, dates, name, passedOver, ...rest }: Recipe): unknown {
  return { ...rest, rules: Object.values(rules).map(({ patterns, exclude }) => [patterns, exclude]) };
}

/** Gives a forum a recipe. What is stored stays, under the same ids. No crawl of the forum may be running. */
export function setRecipe(project: Project, forumId: number, recipe: Recipe, { isRepair = false } = {}): void {
  const forum = getForum(project, forumId);
  const router = new Router(recipe);
  const isUsable = recipe.rules.thread.patterns.length > 0;
  const isUnready = forum.state === 'new' || forum.state === 'unlearned';
  project.transaction(() => {
    updateForum(project, forumId, {
      recipe,
      name: recipe.name || forum.name,
      entryUrl: recipe.entryUrl,
      site: forum.site ?? bareHostOf(recipe.entryUrl),
      ...(isUnready && (isUsable ? { state: 'ready', message: null } : { state: 'unlearned' })),
    });
    if (!forum.recipe || isDeepStrictEqual(navigationOf(forum.recipe), navigationOf(recipe))) return;
    if (recipe.threadPage === 'thread') dissolveTrees({ project, forum });
    rekeyForum(project, forumId, (url) => router.route(url));
    const hasNewPagers = !isDeepStrictEqual(forum.recipe.rules.threadFlip.patterns, recipe.rules.threadFlip.patterns);
    replan(project, forumId, hasNewPagers && !isRepair);
    // A repair is for the pages that were noticed, which spares reading all the others again.
    const frontier = new FrontierTable(project, forumId);
    if (hasNewPagers)
      for (const entry of frontier.withCause('done', 'unmatched')) frontier.requeue({ ...entry, source: 'copy' });
  });
}

/** Marks a forum's template as the user's own, so that no crawl learns it again merely for having more pages. */
export const markTemplateSupplied = (project: Project, forumId: number): void =>
  amendEvidence(project, forumId, { templatePages: undefined });

const tidy = ({ boards, threads, since, until }: Scope): Scope => ({
  ...(boards?.length && { boards }),
  ...(threads?.length && { threads }),
  ...(since && { since }),
  ...(until && { until }),
});

/** Sets what to crawl. Posts that are already stored stay. No crawl of the forum may be running. */
export function setScope(project: Project, forumId: number, wanted: Scope): void {
  const forum = getForum(project, forumId);
  const scope = tidy(wanted);
  if (isDeepStrictEqual(scope, forum.scope)) return;
  // Refuses a URL that is no board or thread of this forum.
  if (forum.recipe) new ScopeFilter(scope, new Router(forum.recipe));
  project.transaction(() => {
    updateForum(project, forumId, { scope });
    replan(project, forumId, !!(forum.scope.since || forum.scope.until));
  });
}

/** A crawl by another strategy counts its requests anew. */
export function setStrategy(project: Project, forumId: number, strategy: Strategy): void {
  if (getForum(project, forumId).strategy === strategy) return;
  project.transaction(() => {
    updateForum(project, forumId, { strategy });
    if (!latestRun(project, forumId)) return;
    replan(project, forumId, false);
    insertRun(project, forumId, { kind: 'crawl', isFull: 0, pass: 'all' });
  });
}

/** Gives up the queue of a paused crawl. What is stored stays, and a later crawl finds the rest again. */
export function dropQueue(project: Project, forumId: number): void {
  project.transaction(() => {
    replan(project, forumId, false);
    updateForum(project, forumId, { state: 'ready', message: null, stop: null });
  });
}
