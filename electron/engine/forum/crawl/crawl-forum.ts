import type { CrawlNote, CrawlSummary } from '../../../../shared/forum.ts';
import type { Source } from '../../sources/source.ts';
import { forumCounts } from '../../store/counts.ts';
import { getForum, updateForum } from '../../store/forums.ts';
import type { Project } from '../../store/project.ts';
import { changesOfRun, saveRun } from '../../store/runs.ts';
import { type CrawlContext, contextOf } from '../ingest/context.ts';
import { recordLosses, stopIfLosingMuch } from '../ingest/hold.ts';
import { recordFailure } from '../ingest/record-failure.ts';
import { dropStrayThreads } from '../ingest/strays.ts';
import { auditCrawl } from '../report/audit.ts';
import { checkPages } from '../report/audit-reading.ts';
import { type CrawlForumOptions, CrawlSession } from './crawl-session.ts';
import { rereadIfDue } from './relearn.ts';
import { withSessionCheck } from './session-check.ts';
import { withSessionDates } from './session-dates.ts';
import { followSessionOrder } from './session-order.ts';
import { startRun } from './start-run.ts';

/** Ends a run that has nothing left to fetch, and gives all its notes. */
export async function finishRun(context: CrawlContext, notes: CrawlNote[]): Promise<CrawlNote[]> {
  const { project, forum, run } = context;
  stopIfLosingMuch(context);
  const check = await checkPages(context);
  return project.transaction(() => {
    dropStrayThreads(context);
    const all = [...notes, ...recordLosses(context), ...auditCrawl(context, forumCounts(project, forum.id), check)];
    saveRun(project, { ...run, finishedAt: new Date().toISOString() });
    updateForum(project, forum.id, {
      notes: all,
      state: all.some(({ level }) => level === 'serious') ? 'incomplete' : 'done',
    });
    return all;
  });
}

export function summaryOf(
  { project, forum, run }: CrawlContext,
  postsBefore: number,
  notes: CrawlNote[],
): CrawlSummary {
  const counts = forumCounts(project, forum.id);
  const { requests, usefulRequests } = run;
  const state = getForum(project, forum.id).state as CrawlSummary['state'];
  const newPosts = Math.max(0, counts.posts - postsBefore);
  return { ...counts, ...changesOfRun(project, run.id), state, requests, usefulRequests, newPosts, notes };
}

/** Crawls or updates a learned forum, within its stored scope. Throws a `StoppedError` if the site stops it. */
export async function crawlForum(
  project: Project,
  source: Source,
  forumId: number,
  options: CrawlForumOptions,
): Promise<CrawlSummary> {
  const earlier = await rereadIfDue(project, forumId, options.signal);
  const forum = getForum(project, forumId);
  const postsBefore = forumCounts(project, forumId).posts;
  const { context, isNew } = startRun(project, forum, options.mode);
  updateForum(project, forumId, { state: 'unfinished', message: null, stop: null, notes: [] });
  try {
    const checked = options.isSignedIn ? withSessionCheck(context, source) : source;
    const reader = await withSessionDates(context, checked, options.signal);
    const turned = await followSessionOrder(context, reader, options);
    const current = turned.length > 0 ? contextOf(project, getForum(project, forumId), context.run) : context;
    const session = new CrawlSession(current, isNew, reader, options);
    const ended = await session.run();
    const notes = ended ? await finishRun(session.context, [...earlier, ...turned, ...ended]) : [];
    return summaryOf(context, postsBefore, notes);
  } catch (error) {
    recordFailure(project, forumId, error);
    throw error;
  }
}
