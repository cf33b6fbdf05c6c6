import { isDeepStrictEqual } from 'node:util';
import { type Forum, hasRules, type Scope, type Strategy } from '../../../../shared/forum.ts';
import type { Recipe } from '../../../../shared/recipe.ts';
import { bareHostOf } from '../../../../shared/url.ts';
import { forumCounts } from '../../store/counts.ts';
import {
  amendEvidence,
  formerRecipe,
  forumAddresses,
  getForum,
  type RecipeUse,
  setFormerRecipe,
  updateForum,
} from '../../store/forums.ts';
import { FrontierTable } from '../../store/frontier.ts';
import { dropHeldPages } from '../../store/held-pages.ts';
import type { Project } from '../../store/project.ts';
import { readdressForum, rekeyForum } from '../../store/rekey.ts';
import { insertRun, latestRun, saveRun } from '../../store/runs.ts';
import { Router } from '../recipe/router.ts';
import { dissolveTrees } from './message-tree.ts';
import { ScopeFilter } from './scope.ts';
import { dropStrays } from './strays.ts';

/** Has the next crawl walk the stored pages again, at no request, and queue what it now finds in them. */
export function replan(project: Project, forumId: number, threadPagesToo: boolean): void {
  const run = latestRun(project, forumId);
  if (!run) return;
  const frontier = new FrontierTable(project, forumId);
  dropHeldPages(project, forumId);
  frontier.rewindUnfinishedThreads();
  frontier.dropUnfetched();
  frontier.rewindLists('copy');
  if (threadPagesToo) frontier.requeueThreadPages('copy');
  // A run that has ended stays as it was, so that what the next one changes can be told apart and undone.
  if (run.finishedAt || run.undoneAt || run.hold)
    insertRun(project, forumId, { kind: 'crawl', isFull: 0, pass: 'all' });
  else saveRun(project, { ...run, pass: 'all' });
  updateForum(project, forumId, { state: 'unfinished' });
}

function navigationOf({ rules, template, dates, name, passedOver, ...rest }: Recipe): unknown {
  return { ...rest, rules: Object.values(rules).map(({ patterns, exclude }) => [patterns, exclude]) };
}

const readingOf = ({ template, dates }: Recipe): unknown => [template, dates];

/** Remembers the recipe that did a job, for as long as the present one would do it otherwise. */
function noteFormer(project: Project, { id, recipe: present }: Forum, next: Recipe, use: RecipeUse): void {
  const partOf = use === 'read_by' ? readingOf : navigationOf;
  const former = formerRecipe(project, id, use) ?? present;
  const isSame =
    !former ||
    isDeepStrictEqual(...([former, next].map((one) => JSON.parse(JSON.stringify(partOf(one)))) as [unknown, unknown]));
  setFormerRecipe(project, id, use, isSame ? null : former);
}

/** Ids derive from this, so no two forums of a project share it. */
function siteFor(project: Project, forumId: number, entryUrl: string): string {
  const host = bareHostOf(entryUrl);
  return forumAddresses(project).some(({ site }) => site === host) ? `${host} ${forumId}` : host;
}

/** Where the forum has moved to another folder or host, gives its URLs their new start. */
function followMove(project: Project, forumId: number, former: Recipe, router: Router): void {
  const [from, to] = [former, router.recipe].map(({ entryUrl }) => new URL('.', entryUrl).href) as [string, string];
  if (from === to) return;
  readdressForum(project, forumId, (url) => {
    const moved = to + url.slice(from.length);
    return url.startsWith(from) && !router.route(url) && router.route(moved) ? moved : undefined;
  });
}

/** Brings the queue and the stored data in line with rules that have changed since the last crawl. */
export function replanIfDue(project: Project, forumId: number, { isRepair = false } = {}): void {
  const former = formerRecipe(project, forumId, 'planned_by');
  const forum = getForum(project, forumId);
  if (!former || !hasRules(forum)) return;
  const frontier = new FrontierTable(project, forumId);
  setFormerRecipe(project, forumId, 'planned_by', null);
  if (!isRepair) dropStrays({ project, forum, frontier, router: new Router(forum.recipe) });
  const hasNewPagers = !isDeepStrictEqual(former.rules.threadFlip.patterns, forum.recipe.rules.threadFlip.patterns);
  replan(project, forumId, hasNewPagers && !isRepair);
  // A repair is for the pages that were noticed, which spares reading all the others again.
  if (hasNewPagers)
    for (const entry of frontier.withCause('done', 'unmatched')) frontier.requeue({ ...entry, source: 'copy' });
}

/** Gives a forum a recipe. One that is finished stays so, and its next crawl or update follows the new rules.
 * What is stored stays, under the same ids. No crawl of the forum may be running. */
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
      site: forum.site ?? siteFor(project, forumId, recipe.entryUrl),
      ...(isUnready && (isUsable ? { state: 'ready', message: null } : { state: 'unlearned' })),
    });
    if (!isRepair && forumCounts(project, forumId).posts > 0) noteFormer(project, forum, recipe, 'read_by');
    if (!forum.recipe || isDeepStrictEqual(navigationOf(forum.recipe), navigationOf(recipe))) return;
    if (recipe.threadPage === 'thread') dissolveTrees({ project, forum });
    followMove(project, forumId, forum.recipe, router);
    rekeyForum(project, forumId, (url) => router.route(url));
    noteFormer(project, forum, recipe, 'planned_by');
    if (isRepair) replanIfDue(project, forumId, { isRepair });
  });
}

/** Whether the stored posts were read in another way than the recipe now says. */
export const isReadingStale = (project: Project, forumId: number): boolean =>
  formerRecipe(project, forumId, 'read_by') !== null;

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
    const last = latestRun(project, forumId)?.id;
    replan(project, forumId, false);
    if (latestRun(project, forumId)?.id === last)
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
