import { boardTotals } from '../../store/boards.ts';
import { findListing } from '../../store/listings.ts';
import type { CrawlContext } from '../ingest/context.ts';
import { shortBoards } from '../report/coverage.ts';

/** More missing threads than this did not slip by: the board hides them, and reading it again would not help. */
const SLIPPED_THREADS = 20;
/** A number in a board's row that is so little above its listed threads is most likely their count. */
const NEAR_MISS = 3;

/** The keys of the boards in which a deletion may have pulled a thread up onto a page that was already read. */
export function boardsThatShifted(context: CrawlContext): string[] {
  const { project, forum, frontier, boards, run, scope } = context;
  const short = shortBoards(context).filter(({ unlistedThreads }) => unlistedThreads <= SLIPPED_THREADS);
  // Where most boards have lost a thread, no column agrees well enough to be known as the count.
  const nearlyWhole = (scope.hasDates ? [] : boardTotals(project, forum.id)).filter(({ numbers, listedThreads }) => {
    const gaps = Object.values(numbers).map((number) => number - listedThreads);
    return !gaps.includes(0) && gaps.some((gap) => gap > 0 && gap <= NEAR_MISS);
  });
  const withDeadRow = frontier.withCause('failed', 'not-found').flatMap(({ kind, page, listKey }) => {
    const listing = kind === 'thread' && page === 0 ? findListing(project, forum.id, listKey) : undefined;
    return (listing?.runId === run.id && boards.byId(listing.boardId)) || [];
  });
  return [...new Set([...short, ...nearlyWhole, ...withDeadRow].map(({ key }) => key))];
}
