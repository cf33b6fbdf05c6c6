import type { Forum } from '../../../../shared/forum.ts';
import { dropCaptures } from '../../store/captures.ts';
import { dropHeldPages } from '../../store/held-pages.ts';
import type { Project } from '../../store/project.ts';
import { insertRun, latestRun, type Run, saveRun } from '../../store/runs.ts';
import { type CrawlContext, contextOf } from '../ingest/context.ts';
import { replanIfDue } from '../ingest/replan.ts';
import type { Route } from '../recipe/router.ts';
import { refreshThread } from './plan-index.ts';
import { openPage, PRIORITY, plainEntry } from './queue.ts';
import { refreshThreadsBehind } from './threads-behind.ts';

export type CrawlMode = 'crawl' | 'update' | 'full-update';

/** Queues where a crawl starts: the forum's home, or what the scope names. */
export function seed({ forum, router, frontier, scope }: CrawlContext): void {
  const { entryUrl } = router.recipe;
  if (forum.strategy === 'breadth-first') return void frontier.add(plainEntry(entryUrl, null, 0));
  // With chosen boards the home page is still read, since it tells their names and what lies under them.
  const home = scope.isWholeForum || scope.boards.length > 0 ? [router.route(entryUrl) as Route] : [];
  for (const route of [...home, ...scope.boards, ...scope.threads])
    openPage(frontier, route, { priority: PRIORITY.board });
}

/** Queues the tops of the lists again, to be read as far as they have changed. */
export function startChangesPass(context: CrawlContext): void {
  context.run.pass = 'changes';
  context.frontier.rewindLists('site');
  seed(context);
  for (const route of context.scope.threads) refreshThread(context, route, null);
}

function runFor(project: Project, forum: Forum, mode: CrawlMode): { run: Run; isNew: boolean } {
  const last = latestRun(project, forum.id);
  // What a held run saw is not believed, so the next asks the site again.
  const isOver = !!(last?.hold || last?.undoneAt);
  const isResumed =
    last && !isOver && (mode === 'crawl' || (last.finishedAt === null && (mode === 'update' || last.isFull)));
  if (isResumed) return { run: { ...last, finishedAt: null }, isNew: false };
  dropHeldPages(project, forum.id);
  const kind = last ? 'update' : 'crawl';
  const isFull = last && (mode === 'full-update' || (mode === 'crawl' && last.hold && last.isFull)) ? 1 : 0;
  return {
    run: insertRun(project, forum.id, { kind, isFull, pass: kind === 'update' && !isFull ? 'changes' : 'all' }),
    isNew: true,
  };
}

/** Begins a run, or goes on with the last one. Either way, what failed before is queued again. */
export function startRun(project: Project, forum: Forum, mode: CrawlMode): { context: CrawlContext; isNew: boolean } {
  return project.transaction(() => {
    dropCaptures(project, forum.id, false);
    replanIfDue(project, forum.id);
    const { run, isNew } = runFor(project, forum, mode);
    const context = contextOf(project, forum, run);
    const { frontier } = context;
    frontier.retry('failed');
    frontier.retry('skipped', ['robots', 'empty-page', 'not-in-copy']);
    if (isNew && run.pass === 'changes') {
      startChangesPass(context);
      refreshThreadsBehind(context);
    }
    if (isNew && run.isFull) {
      frontier.rewindLists('site');
      frontier.requeueThreadPages('site');
    }
    if (isNew || run.pass === 'all') seed(context);
    saveRun(project, run);
    return { context, isNew };
  });
}
