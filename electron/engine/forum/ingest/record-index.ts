import type { FetchedPage } from '../../fetched-page.ts';
import { type Board, markBoardSeen } from '../../store/boards.ts';
import { findListing, type Listing, saveListing } from '../../store/listings.ts';
import { savePage } from '../../store/pages.ts';
import { findThread, moveThread } from '../../store/threads.ts';
import { distinct } from '../../url/fields.ts';
import type { ListRow } from '../lists/list-rows.ts';
import { hasNumbers, hasRowChanged, showsLaterPost } from '../lists/row-changes.ts';
import type { PageReading } from '../read/read-page.ts';
import type { CrawlContext } from './context.ts';
import { withoutErased } from './erased/without-erased.ts';
import { recordTrees } from './message-tree.ts';

/** Stickies stand at the top of every page. A row that comes again from below this has been pushed down by another. */
const LOWER_HALF = 0.5;

export interface IndexVisit {
  page: FetchedPage;
  reading: PageReading;
  /** True for a stored copy, whose rows are no newer than what is known. */
  isCopy: boolean;
  /** Where the rows state their replies, if that is known. */
  replyPlace?: string;
}

export interface RecordedRow extends ListRow {
  before: Listing | undefined;
  hasChanged: boolean;
}

export interface RecordedIndex {
  /** The page's own board; undefined for a home page that is none. */
  host: Board | undefined;
  boards: (RecordedRow & { board: Board })[];
  threads: RecordedRow[];
  /** True if the list has shifted since its earlier pages were read, so that a thread may have slipped past. */
  hasShifted: boolean;
}

type RecordingContext = Pick<CrawlContext, 'project' | 'forum' | 'boards'> & {
  run: Pick<CrawlContext['run'], 'id' | 'pass'>;
};

function recordRow(
  context: RecordingContext,
  visit: IndexVisit,
  row: ListRow,
  host: Board | undefined,
  rank: number,
): RecordedRow {
  const { project, forum, run } = context;
  const { route, title, facts } = row;
  const before = findListing(project, forum.id, route.listKey);
  if (!row.isListed) return { ...row, before, hasChanged: false };

  const isThread = route.kind === 'thread';
  const boardId = host?.id ?? null;
  const replyPlace = isThread ? visit.replyPlace : undefined;
  const seen = { title, facts, seenAt: visit.page.servedAt, runId: run.id };
  const isSecondSighting = before?.runId === run.id && run.pass === 'all';
  const saysLess = !!before && hasNumbers(before) && !hasNumbers(row);
  const saysMore = !!before && !hasNumbers(before) && hasNumbers(row);
  const isNoNews = !!before && !saysMore && (visit.isCopy || isSecondSighting || saysLess);
  const isElsewhere = isThread && !!before && before.boardId !== boardId;
  // The home shows the threads of every board, and a board may show those of its sub-boards.
  const isNearer =
    isElsewhere &&
    !!host &&
    !before.otherBoardIds.includes(boardId) &&
    (before.boardId === null || context.boards.lineOf(host).some(({ id }) => id === before.boardId));

  if (isElsewhere && !isNearer && (isNoNews || !host || before.otherBoardIds.includes(boardId))) {
    const hasChanged = !isNoNews && showsLaterPost(before.facts, before.seenAt, facts, replyPlace);
    const otherBoardIds = distinct([...before.otherBoardIds, boardId]);
    saveListing(project, forum.id, { ...before, ...(hasChanged && seen), otherBoardIds });
    return { ...row, before, hasChanged };
  }
  if (isNoNews && !isNearer) return { ...row, before, hasChanged: false };

  // A thread that turns up in a new list was moved or is only shown there too. Its own page tells which, if it can.
  const mayHaveMoved = isElsewhere && !!findThread(project, forum.id, route.listKey)?.namesItsBoard;
  const staysListed = isElsewhere && (isNearer || mayHaveMoved);
  saveListing(project, forum.id, {
    listKey: route.listKey,
    kind: isThread ? 'thread' : 'index',
    boardId,
    otherBoardIds: [...(before?.otherBoardIds ?? []), ...(staysListed ? [before.boardId] : [])].filter(
      (id) => id !== boardId,
    ),
    page: visit.reading.route.page,
    rank,
    ...seen,
  });
  if (isThread && host && before?.boardId !== host.id) moveThread(project, forum.id, route.listKey, host);
  const isActive = !before || before.title !== title || hasRowChanged(before.facts, before.seenAt, facts, replyPlace);
  return { ...row, before, hasChanged: !isNoNews && (mayHaveMoved || isActive) };
}

/** Records the boards that an index page links to. Returns the page's own board, and the rows. */
export function recordBoards(context: RecordingContext, visit: IndexVisit): Pick<RecordedIndex, 'host' | 'boards'> {
  const { route, boards } = visit.reading;
  const host =
    route.listKey === 'entry' ? undefined : context.boards.record({ route, title: '', isListed: false }, undefined);
  return {
    host,
    boards: boards.map((row) => {
      const recorded = { ...recordRow(context, visit, row, host, 0), board: context.boards.record(row, host) };
      if (row.isListed) markBoardSeen(context.project, recorded.board.id, context.run.id);
      return recorded;
    }),
  };
}

/**
 * In a list of bare titles, a reply shows only as a jump over rows that stood higher. The row after the last that
 * jumped may have had one too, and stayed where it was.
 */
function markJumpers(threads: RecordedRow[], host: Board | undefined, page: number): void {
  const tellsMore = (row: Pick<ListRow, 'facts'> | undefined): boolean =>
    !!row && (hasNumbers(row) || row.facts.time !== null);
  if (threads.some((row) => row.isListed && tellsMore(row))) return;
  // A thread that has a fuller row in another list is judged by that.
  const rows = threads.filter(({ isListed, before }) => isListed && !tellsMore(before));
  const placeOf = ({ before }: RecordedRow): number =>
    before?.boardId === (host?.id ?? null) ? 2 * before.page + before.rank : Number.POSITIVE_INFINITY;
  // The rows below the last jumper are in their old order, so it stood lower than the very next.
  const lastJumper = rows.findLastIndex((row, at) => placeOf(rows[at + 1] ?? row) < placeOf(row));
  if (lastJumper >= 0 || page === 0) for (const row of rows.slice(0, lastJumper + 2)) row.hasChanged = true;
}

/** Stores an index page, with what its rows say. */
export function recordIndexPage(context: CrawlContext, given: IndexVisit): RecordedIndex {
  const visit = withoutErased(context, given);
  const { project, forum, run } = context;
  const { reading, page } = visit;
  const { route } = reading;
  savePage(project, { forumId: forum.id, key: route.key, kind: route.kind }, page);
  const { host, boards } = recordBoards(context, visit);

  // A home page with boards shows some threads as teasers; the boards list them properly.
  const isTeaser = !host && route.page === 0 && boards.some(({ isListed }) => isListed) && reading.flips.length === 0;
  const rows = reading.threads.map((row) => (isTeaser ? { ...row, isListed: false } : row));
  const listed = rows.filter(({ isListed }) => isListed);
  const ranks = new Map(listed.map((row, at) => [row, (at + 1) / listed.length]));
  const threads = rows.map((row) => recordRow(context, visit, row, host, ranks.get(row) ?? 0));
  if (context.router.recipe.threadPage === 'message') recordTrees(context, listed, route.page);
  else if (run.pass === 'changes' && !visit.isCopy) markJumpers(threads, host, route.page);
  const wasPushedDown = ({ before, isListed }: RecordedRow): boolean =>
    isListed &&
    before?.runId === run.id &&
    before.boardId === (host?.id ?? null) &&
    before.page < route.page &&
    before.rank > LOWER_HALF;
  return { host, boards, threads, hasShifted: threads.some(wasPushedDown) };
}
