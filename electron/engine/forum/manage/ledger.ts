import { FocusError } from '../../../../shared/errors.ts';
import type { Hold, Ledger, RunRecord } from '../../../../shared/ledger.ts';
import { getForum, updateForum } from '../../store/forums.ts';
import { dropHeldPages } from '../../store/held-pages.ts';
import { deleteListing } from '../../store/listings.ts';
import { dropMembersWithoutPosts } from '../../store/members.ts';
import { renumberPosts } from '../../store/positions.ts';
import { deletePost, indexInThread, postsOfThread } from '../../store/posts.ts';
import type { Project } from '../../store/project.ts';
import { latestRun, type Run, runRecords, saveRun } from '../../store/runs.ts';
import { threadById } from '../../store/threads.ts';
import { dropUnreadPages, postsAddedBy, restoreBefore, threadsTouchedBy } from '../../store/undo.ts';
import { applyHeldPages } from '../crawl/apply-held.ts';
import { finishRun } from '../crawl/crawl-forum.ts';
import { type CrawlContext, contextOf } from '../ingest/context.ts';
import { acceptedWith } from '../ingest/hold.ts';
import { settleThread } from '../ingest/moved-posts.ts';
import { recordFailure } from '../ingest/record-failure.ts';
import { settleThreads } from '../ingest/settle-threads.ts';

/** Three months of nightly updates. */
const RUNS_LISTED = 100;

export function ledgerOf(project: Project, forumId: number): Ledger {
  const records = runRecords(project, forumId, RUNS_LISTED);
  const last = latestRun(project, forumId);
  const hold = last?.hold ?? null;
  const hasEffect = (run: RunRecord): boolean =>
    run.newPosts + run.editedPosts + run.gonePosts + run.returnedPosts > 0 || (!!hold && run.id === last?.id);
  const runs = records.map(({ isKnown, ...run }) => run);
  const at = records.findIndex((run) => !run.undoneAt && (!run.isKnown || hasEffect(run)));
  return { hold, runs, undoable: (records[at]?.isKnown && runs[at]) || null };
}

/** Makes the changes that were held back, with no request. Throws a `StoppedError` if they raise another doubt. */
export async function acceptHeld(project: Project, forumId: number, signal?: AbortSignal): Promise<Hold> {
  const run = latestRun(project, forumId);
  const forum = getForum(project, forumId);
  if (!run?.hold) throw new FocusError(`No changes to ${forum.name} are held back.`);
  const { hold } = run;
  const context = contextOf(project, forum, {
    ...run,
    hold: null,
    accepted: [...run.accepted, ...acceptedWith(hold.cause)],
  });
  project.transaction(() => {
    saveRun(project, context.run);
    updateForum(project, forumId, { state: 'unfinished', message: null, stop: null });
  });
  try {
    await applyHeldPages(context, signal);
    project.transaction(() => settleThreads(project, forumId, run.id));
    if (context.frontier.waiting(1).length === 0) await finishRun(context, []);
    return hold;
  } catch (error) {
    recordFailure(project, forumId, error);
    throw error;
  }
}

/** Takes back the latest run that changed anything: its edits, marks and moves, and the posts that it added. */
export function undoRun(project: Project, forumId: number): RunRecord {
  const forum = getForum(project, forumId);
  const { undoable, runs } = ledgerOf(project, forumId);
  if (!undoable) throw new FocusError(`${forum.name} has no update to undo.`);
  const context = contextOf(project, forum, latestRun(project, forumId) as Run);
  project.transaction(() => {
    dropHeldPages(project, forumId);
    // Later runs changed no post, and may have moved some.
    for (const { id } of runs.filter((run) => run.id >= undoable.id && !run.undoneAt)) takeBack(context, id);
    settleThreads(project, forumId, undoable.id);
    dropMembersWithoutPosts(project, forumId);
    const state = runs.some(({ id, finishedAt }) => id < undoable.id && finishedAt) ? 'done' : 'unfinished';
    updateForum(project, forumId, { state, message: null, stop: null, notes: [] });
  });
  return undoable;
}

function takeBack(context: CrawlContext, runId: number): void {
  const { project, forum } = context;
  const threadIds = threadsTouchedBy(project, forum.id, runId);
  const added = postsAddedBy(project, forum.id, runId);
  for (const { id } of added) deletePost(project, id);
  restoreBefore(project, runId);
  dropUnreadPages(
    project,
    forum.id,
    added.flatMap(({ pageId }) => pageId ?? []),
  );
  for (const thread of threadIds.flatMap((id) => threadById(project, id) ?? [])) {
    renumberPosts(project, thread.id);
    for (const post of postsOfThread(project, thread.id)) indexInThread(project, thread, post);
    // Its row is news again to the next update.
    deleteListing(project, forum.id, thread.key);
    settleThread(context, thread.id);
  }
}
