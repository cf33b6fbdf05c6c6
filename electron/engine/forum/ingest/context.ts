import { FocusError } from '../../../../shared/errors.ts';
import type { Forum } from '../../../../shared/forum.ts';
import { hasRules } from '../../../../shared/forum.ts';
import { FrontierTable } from '../../store/frontier.ts';
import type { Project } from '../../store/project.ts';
import type { Run } from '../../store/runs.ts';
import { Router } from '../recipe/router.ts';
import { BoardTree } from './board-tree.ts';
import { Erased } from './erased/erased.ts';
import { ScopeFilter } from './scope.ts';

/** What the parts of one forum's crawl share. It is made anew when the recipe changes. */
export interface CrawlContext {
  project: Project;
  forum: Forum;
  run: Run;
  router: Router;
  frontier: FrontierTable;
  boards: BoardTree;
  scope: ScopeFilter;
  /** The members who are kept out; null if there are none. */
  erased: Erased | null;
}

export function routerOf(forum: Forum): Router {
  if (!hasRules(forum)) {
    throw new FocusError(`${forum.name} has no rule for its threads yet: learn it, or teach it one, first.`);
  }
  return new Router(forum.recipe);
}

/** The same outside a run. */
export type ForumContext = Omit<CrawlContext, 'run'>;

export const contextOf = (project: Project, forum: Forum, run: Run): CrawlContext => ({
  ...forumContextOf(project, forum),
  run,
});

export function forumContextOf(project: Project, forum: Forum): ForumContext {
  const router = routerOf(forum);
  const frontier = new FrontierTable(project, forum.id);
  return {
    project,
    forum,
    router,
    frontier,
    boards: new BoardTree(project, forum.id),
    scope: new ScopeFilter(forum.scope, router),
    erased: Erased.in(project, forum.id),
  };
}
