// Where a forum that both sides have crawled stands afterwards: its scope, its state, and the run to go on with.
import type { Forum, Scope } from '../../../shared/forum.ts';
import { replan } from '../forum/ingest/replan.ts';
import { type PastAccess, pastAccessOf, savePastAccess } from '../store/access.ts';
import { forumCounts } from '../store/counts.ts';
import { updateForum } from '../store/forums.ts';
import type { Carrier } from '../store/merge/carrier.ts';
import { closeRuns, type Join } from '../store/merge/forums.ts';
import type { Project } from '../store/project.ts';
import { latestRun, type Run } from '../store/runs.ts';

/** How one side had crawled a forum. */
export interface Crawled {
  run: Run | undefined;
  access: PastAccess;
}

export const crawledIn = (project: Project, { id }: Forum): Crawled => ({
  run: latestRun(project, id),
  access: pastAccessOf(project, id),
});

/** The least scope that takes in both. */
function widerScope(a: Scope, b: Scope): Scope {
  const isPart = ({ boards, threads }: Scope): boolean => !!(boards?.length || threads?.length);
  const united = (list: 'boards' | 'threads'): string[] =>
    isPart(a) && isPart(b) ? [...new Set([...(a[list] ?? []), ...(b[list] ?? [])])] : [];
  const [boards, threads] = [united('boards'), united('threads')];
  return {
    ...(boards.length > 0 && { boards }),
    ...(threads.length > 0 && { threads }),
    ...(a.since && b.since && { since: [a.since, b.since].sort()[0] }),
    ...(a.until && b.until && { until: [a.until, b.until].sort()[1] }),
  };
}

const hasEnded = ({ state }: Forum): boolean => state === 'done' || state === 'incomplete';

export function joinCrawls(carrier: Carrier, join: Join, mine: Crawled, other: Crawled): void {
  const { project } = carrier;
  const { own, theirs, hasSameScope } = join;
  savePastAccess(project, own.id, {
    signedIn: mine.access.signedIn || other.access.signedIn,
    render: mine.access.render || other.access.render,
    staleUntil: Math.max(mine.access.staleUntil, other.access.staleUntil),
  });
  const crawled = [...(mine.run ? [own] : []), ...(other.run ? [theirs] : [])];
  const [first, last = first] = join.theirsAt > join.ownAt ? crawled : crawled.toReversed();
  if (!first || !last) return;

  // Of two crawls of the same, the later that ended tells how it stands. Of two parts, each tells of its own.
  const telling = hasSameScope ? [[last, first].find(hasEnded) ?? last] : crawled;
  const hasOtherDates = first.scope.since !== last.scope.since || first.scope.until !== last.scope.until;
  const isOver = telling.every(hasEnded) && !hasOtherDates && forumCounts(project, own.id).waiting === 0;
  const open = [mine.run, other.run].filter((run) => run?.finishedAt === null);
  const onlyUpdates = open.length > 0 && open.every((run) => run?.pass === 'changes');
  closeRuns(
    carrier,
    own.id,
    isOver ? null : onlyUpdates ? { kind: 'update', pass: 'changes' } : { kind: 'crawl', pass: 'all' },
  );
  const notes = new Map(telling.flatMap((forum) => forum.notes).map((note) => [note.text, note]));
  updateForum(project, own.id, {
    scope: widerScope(first.scope, last.scope),
    state: !isOver ? 'unfinished' : telling.some(({ state }) => state === 'incomplete') ? 'incomplete' : 'done',
    notes: [...notes.values()],
    message: null,
    stop: null,
  });
  // A page that was read for some dates holds posts of the others.
  if (hasOtherDates) replan(project, own.id, true);
  if (!isOver) carrier.notes.push(`${own.name} is unfinished. A crawl of the project goes on with it.`);
}
