import { setImmediate as nextTurn } from 'node:timers/promises';
import { FocusError } from '../../../../shared/errors.ts';
import { countOf } from '../../../../shared/format.ts';
import type { CrawlNote, CrawlSummary } from '../../../../shared/forum.ts';
import { runCrawl } from '../../crawl/loop.ts';
import type { FetchedPage } from '../../fetched-page.ts';
import { sum } from '../../numbers.ts';
import type { Copy } from '../../sources/copy.ts';
import {
  dropCaptures,
  dropStrayCaptures,
  failedCaptures,
  markGaps,
  queueCapture,
  waitingCaptures,
} from '../../store/captures.ts';
import { forumCounts } from '../../store/counts.ts';
import { formerRecipe, getForum, updateForum } from '../../store/forums.ts';
import type { Project } from '../../store/project.ts';
import { insertRun, latestRun, saveRun } from '../../store/runs.ts';
import { plainHostOf } from '../../url/address.ts';
import type { UrlShapes } from '../../url/shape.ts';
import { summaryOf } from '../crawl/crawl-forum.ts';
import { type CrawlForumOptions, lineOf } from '../crawl/crawl-session.ts';
import { reextract } from '../crawl/reextract.ts';
import { relearnTemplate, repairTemplate, rereadIfDue } from '../crawl/relearn.ts';
import { type CrawlContext, contextOf } from '../ingest/context.ts';
import { orderJoinedThreads } from '../ingest/join-captures.ts';
import { replanIfDue } from '../ingest/replan.ts';
import { settleThreads } from '../ingest/settle-threads.ts';
import { auditCrawl } from '../report/audit.ts';
import { checkPages, type PageCheck } from '../report/audit-reading.ts';
import { type CaptureLease, CapturePolicy, RANK } from './capture-policy.ts';
import { isFormUrl } from './survey.ts';

/** Large transactions spare the disk. The readers have twice as many pages in hand, and so work on through each. */
const LOCAL_PACE = { maxInFlight: 192, batch: { pages: 96, ms: 500 } };
const QUEUED_A_TURN = 5000;

export interface OpenCopy {
  copy: Copy;
  shapes: UrlShapes;
  /** The pages that have been read already. */
  learned: FetchedPage[];
}

function startRun(project: Project, forumId: number): CrawlContext {
  return project.transaction(() => {
    const isResumed = waitingCaptures(project, forumId, 1).length > 0;
    const hasNewRules = !!formerRecipe(project, forumId, 'planned_by');
    dropCaptures(project, forumId, hasNewRules || !!latestRun(project, forumId)?.undoneAt);
    replanIfDue(project, forumId);
    const last = latestRun(project, forumId);
    const goesOn = last && !last.finishedAt && !last.undoneAt && (isResumed || hasNewRules);
    const run = goesOn ? last : insertRun(project, forumId, { kind: 'crawl', isFull: 0, pass: 'all' });
    updateForum(project, forumId, { state: 'unfinished', message: null, stop: null });
    return contextOf(project, getForum(project, forumId), run);
  });
}

/** Queues each capture of a thread, the best of each list, and whatever else on the forum's host may show a thread. */
async function queueCaptures(
  { project, forum, router }: CrawlContext,
  { copy, shapes }: OpenCopy,
  signal?: AbortSignal,
): Promise<void> {
  const host = plainHostOf(router.recipe.entryUrl);
  const pages = copy.index.pages();
  for (let isDone = false; !isDone; await nextTurn(undefined, { signal })) {
    project.transaction(() => {
      for (let count = 0; count < QUEUED_A_TURN && !isDone; count++) {
        const { done, value: capture } = pages.next();
        isDone = !!done;
        if (done || plainHostOf(capture.url) !== host) continue;
        const kind = router.route(capture.url)?.kind;
        if (kind === 'thread') queueCapture(project, forum.id, { ...capture, shape: null, rank: RANK.thread });
        else if (!kind && !isFormUrl(capture.url) && !router.isNever(capture.url))
          queueCapture(project, forum.id, { ...capture, shape: shapes.of(capture.url), rank: RANK.other });
        // The lists of a site that is still there are its own to give.
        else if (kind && forum.settings.isClosed)
          queueCapture(project, forum.id, {
            ...(copy.index.best(capture.key) ?? capture),
            shape: null,
            rank: RANK[kind],
          });
      }
    });
  }
}

function copyNotes({ project, forum, frontier }: CrawlContext, copy: Copy): CrawlNote[] {
  const notes: CrawlNote[] = copy.problems.map((text) => ({ level: 'warning', text }));
  const failed = failedCaptures(project, forum.id);
  if (failed.count > 0)
    notes.push({
      level: 'warning',
      text: `${countOf(failed.count, 'capture')} could not be read. ${failed.problem}`,
      exampleUrl: failed.url,
    });
  const gaps = frontier.tally().filter(({ kind, cause }) => kind === 'thread' && cause === 'not-in-copy');
  const count = sum(gaps.map((gap) => gap.count));
  if (count > 0)
    notes.push({
      level: 'warning',
      text: `The copy lacks ${countOf(count, 'thread page')} that it links to.`,
      exampleUrl: gaps[0]?.url,
    });
  return notes;
}

/** Learns the template again from all that is stored, and then with the pages of other themes. */
async function learnThemes(context: CrawlContext, signal?: AbortSignal): Promise<CrawlNote[]> {
  const { project, forum, run } = context;
  relearnTemplate(context);
  const notes = await rereadIfDue(project, forum.id, signal);
  const repairs = repairTemplate(contextOf(project, getForum(project, forum.id), run));
  if (repairs.length > 0) await reextract(project, forum.id, { signal });
  return [...notes, ...repairs];
}

/** What a copy lacks is no fault of the reading, and running scripts or signing in would not mend it. */
function finishCopy(context: CrawlContext, copy: Copy, repairs: CrawlNote[], check: PageCheck): CrawlNote[] {
  const { project, forum, run } = context;
  const { isClosed } = forum.settings;
  if (isClosed) markGaps(project, forum.id, run.id, 'not-in-copy', 'The copy does not hold this page.');
  const counts = forumCounts(project, forum.id);
  const isFinished = counts.waiting === 0;
  const audit = isFinished ? auditCrawl(context, counts, check) : [];
  const mild = audit.map(
    ({ remedy, ...note }): CrawlNote => ({
      ...note,
      level: note.level === 'serious' && counts.posts > 0 ? 'warning' : note.level,
    }),
  );
  const notes = [...repairs, ...copyNotes(context, copy), ...(isClosed ? mild : audit)];
  saveRun(project, { ...run, finishedAt: isFinished ? new Date().toISOString() : null });
  const state = !isFinished ? 'unfinished' : notes.some(({ level }) => level === 'serious') ? 'incomplete' : 'done';
  updateForum(project, forum.id, { notes, state });
  dropStrayCaptures(project, forum.id);
  return notes;
}

/** Reads a copy into a learned forum. Run again, it goes on with the captures that it has not read. */
export async function readCopyInto(
  project: Project,
  forumId: number,
  open: OpenCopy,
  { signal, maxPages, onRequest, onOffline }: Omit<CrawlForumOptions, 'mode'>,
): Promise<CrawlSummary> {
  if (latestRun(project, forumId)?.hold)
    throw new FocusError('An update of the forum is held back. Settle that before a copy is read into it.', 'held');
  const { copy } = open;
  const postsBefore = forumCounts(project, forumId).posts;
  const context = startRun(project, forumId);
  const { run } = context;
  try {
    await queueCaptures(context, open, signal);
    await runCrawl<CaptureLease, unknown>({
      ...{ project, source: copy, signal, onOffline, maxRequests: maxPages },
      ...(!copy.isRemote && LOCAL_PACE),
      policy: new CapturePolicy(context, copy, open.learned),
      onRequest: () => void run.requests++,
      onRequestDone: onRequest && ((report) => onRequest(lineOf(report, report.lease.route?.kind ?? 'other'))),
    });
  } finally {
    project.transaction(() => {
      orderJoinedThreads(context);
      settleThreads(project, forumId, run.id);
      saveRun(project, run);
    });
  }
  let notes: CrawlNote[] = [];
  if (waitingCaptures(project, forumId, 1).length === 0) {
    const repairs = context.forum.settings.isClosed ? await learnThemes(context, signal) : [];
    const repaired = contextOf(project, getForum(project, forumId), run);
    const check = await checkPages(repaired);
    notes = project.transaction(() => finishCopy(repaired, copy, repairs, check));
  }
  return summaryOf(context, postsBefore, notes);
}
