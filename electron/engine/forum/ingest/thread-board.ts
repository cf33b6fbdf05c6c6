import { type Listing, saveListing } from '../../store/listings.ts';
import type { Thread } from '../../store/threads.ts';
import type { PageReading } from '../read/read-page.ts';
import type { CrawlContext } from './context.ts';

/** Gives a thread its board: the one that the user taught, else its trail's, else its list's, else the template's. */
export function settleBoard(
  { project, forum, router, boards }: CrawlContext,
  thread: Thread,
  { ownBoard, board: read }: PageReading,
  listing: Listing | undefined,
): void {
  const taught = router.recipe.template?.taught.includes('board') ? read : null;
  if (ownBoard || taught) {
    const board = ownBoard ? boards.recordFromTrail(ownBoard) : boards.byId(listing?.boardId);
    const hasMoved = thread.namesItsBoard && board && board.id !== thread.boardId;
    // The lists that showed it in its old board say nothing of where it goes next.
    if (hasMoved && listing) saveListing(project, forum.id, { ...listing, otherBoardIds: [] });
    thread.boardId = board?.id ?? thread.boardId;
    thread.board = taught || ownBoard?.title || board?.title || read;
    thread.namesItsBoard = 1;
  } else if (!thread.namesItsBoard) {
    const board = boards.byId(listing?.boardId);
    thread.boardId = board?.id ?? thread.boardId;
    thread.board = board?.title || (read ?? thread.board);
  }
}
