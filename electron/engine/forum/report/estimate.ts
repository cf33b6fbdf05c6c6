import { isDeepStrictEqual } from 'node:util';
import type { CrawlEstimate, Forum, ForumCounts, Scope } from '../../../../shared/forum.ts';
import { sum } from '../../numbers.ts';
import { type BoardTotals, boardTotals } from '../../store/boards.ts';
import { forumCounts, meanPageBytes } from '../../store/counts.ts';
import { FrontierTable } from '../../store/frontier.ts';
import type { Project } from '../../store/project.ts';
import { distinct } from '../../url/fields.ts';
import { BoardTree } from '../ingest/board-tree.ts';
import { routerOf } from '../ingest/context.ts';
import { ScopeFilter } from '../ingest/scope.ts';
import { type SizeSurvey, surveySize } from './size-survey.ts';
import { guessBoardSize } from './stated-boards.ts';
import { LEAST_AGREEMENT, LEAST_TELLING_ROWS, TRIVIAL_COUNT } from './stated-counts.ts';

/** The project file over the HTML fetched, as measured on crawled forums. */
const FILE_OVER_HTML = 0.35;
const SIZE_SAMPLE_PAGES = 50;
/** What a request takes on an ordinary connection, when no delay is set. */
const LEAST_SECONDS_A_PAGE = 0.05;
/** A count by the pager is off by up to half a page, and a row may count sub-boards in. */
const NEAR = 1.5;

interface Stated {
  threads: number;
  posts: number;
}

interface SizedBoard {
  board: BoardTotals;
  /** Without those of its sub-boards. */
  threads: number;
  isKnown: boolean;
  row: Stated | null;
}

/** The place in the boards' rows whose numbers agree with the lists that were sampled. */
function threadColumn(boards: BoardTotals[], { lists }: SizeSurvey): string | undefined {
  const tally = (place: string): { place: string; rows: number; near: number } => {
    const ratios = boards.flatMap(({ key, numbers: { [place]: number } }) => {
      const threads = lists.get(key)?.threads ?? 0;
      return number !== undefined && threads > TRIVIAL_COUNT ? [number / threads] : [];
    });
    return { place, rows: ratios.length, near: ratios.filter((ratio) => ratio > 1 / NEAR && ratio < NEAR).length };
  };
  return distinct(boards.flatMap(({ numbers }) => Object.keys(numbers)))
    .map(tally)
    .filter(({ rows, near }) => near >= LEAST_TELLING_ROWS && near > LEAST_AGREEMENT * rows)
    .sort((a, b) => b.near - a.near)[0]?.place;
}

function statedIn(board: BoardTotals, column: string | undefined): Stated | null {
  const numbers = Object.values(board.numbers).sort((a, b) => a - b);
  const threads = (column ? board.numbers[column] : undefined) ?? guessBoardSize(board)?.threads ?? numbers[0];
  // A number beyond the next larger one counts views.
  return threads === undefined ? null : { threads, posts: numbers.find((number) => number > threads) ?? threads };
}

/** A board's own list says most about it. A row may count the sub-boards in, or be a heading that holds their rows. */
function sizedBoards(boards: BoardTotals[], survey: SizeSurvey, rowsHoldCounts: boolean): SizedBoard[] {
  const column = threadColumn(boards, survey);
  const childrenOf = Map.groupBy(boards, ({ parentId }) => parentId);
  const visit = (board: BoardTotals): SizedBoard[] => {
    const below = (childrenOf.get(board.id) ?? []).flatMap(visit);
    const threadsBelow = sum(below.map(({ threads }) => threads));
    const [list, row] = [survey.lists.get(board.key), rowsHoldCounts ? statedIn(board, column) : null];
    const byRow = Math.max(0, (row?.threads ?? 0) - threadsBelow);
    const threads = Math.max(list?.hasEnd ? 0 : byRow, list?.threads ?? 0, board.listedThreads);
    return [{ board, threads, row, isKnown: !!row || !!list?.hasEnd || (!list && below.length > 0) }, ...below];
  };
  return (childrenOf.get(null) ?? []).flatMap(visit);
}

/** The mean, if each post is as likely to be its thread's last: most threads are short, and a few fill many pages. */
const pagesAThread = (postsAThread: number, { postsAPage }: SizeSurvey): number =>
  1 / (1 - (1 - 1 / Math.max(1, postsAThread)) ** postsAPage);

/** Once a crawl has read all its lists, the queue knows better than any stated count. Null before that. */
function pagesQueued(project: Project, forum: Forum, scope: Scope, threadPages: number): number | null {
  const partsOf = ({ boards = [], threads = [], since, until }: Scope): unknown => [boards, threads, since, until];
  if (!isDeepStrictEqual(partsOf(scope), partsOf(forum.scope))) return null;
  const waiting = new FrontierTable(project, forum.id).tally().filter(({ state }) => state === 'waiting');
  if (waiting.length === 0) return forum.state === 'done' ? 0 : null;
  if (waiting.some(({ kind }) => kind !== 'thread')) return null;
  return sum(waiting.map(({ count, firstPages }) => count + firstPages * (threadPages - 1)));
}

/** The pages that a scope still lacks, by the forum's counts and pagers. Null if they say too little. */
function pagesLeftIn(project: Project, forum: Forum, scope: Scope, counts: ForumCounts): number | null {
  const router = routerOf(forum);
  const filter = new ScopeFilter(scope, router);
  if (!filter.isWholeForum && filter.boards.length === 0) return null;
  const [survey, tree] = [surveySize(project, forum), new BoardTree(project, forum.id)];
  // The numbers in the row of an archive's month are a year and a size.
  const all = sizedBoards(boardTotals(project, forum.id), survey, router.recipe.threadPage !== 'message');
  const boards = all.filter(({ board }) => filter.holdsBoard(tree.lineOf(tree.byId(board.id))));

  const { home } = survey;
  const rows = (boards.some(({ row }) => row) ? boards : all).flatMap(({ row }) => row ?? []);
  const postsAThread =
    sum(rows.map(({ posts }) => posts)) / sum(rows.map(({ threads }) => threads)) ||
    (home.posts && home.threads ? home.posts / home.threads : survey.postsAThread);
  const threadPages = pagesAThread(postsAThread, survey);
  const queued = pagesQueued(project, forum, scope, threadPages);
  if (queued !== null) return queued;

  const homeList = survey.lists.get('entry');
  const isHomeWhole = !!homeList?.hasEnd && (all.length === 0 || homeList.threads > survey.threadsAPage);
  const byHome = filter.isWholeForum ? Math.max(home.threads ?? 0, isHomeWhole ? homeList.threads : 0) : 0;
  if (byHome === 0 && boards.filter(({ isKnown }) => isKnown).length <= boards.length / 2) return null;

  const left = boards.map(({ board, threads }) => Math.max(0, threads - board.threads));
  const threads = Math.max(sum(left), byHome - counts.threads);
  // Each board's last page is half full.
  const listPages = threads / survey.threadsAPage + left.filter(Boolean).length / 2;
  // The pages that learning stored need no request.
  const inHand = filter.isWholeForum && counts.threads === 0 ? counts.pages : 0;
  return Math.max(0, listPages + (threads + filter.threads.length) * threadPages - inHand);
}

/** What is left of a crawl of `scope`, at most: dates can only make it less. Null where the forum gives nothing to go by. */
export function estimateCrawl(
  project: Project,
  forum: Forum,
  scope: Scope,
  pace: { delaySeconds: number; maxPages?: number },
): CrawlEstimate | null {
  const counts = forumCounts(project, forum.id);
  const left = pagesLeftIn(project, forum, scope, counts);
  if (left === null && counts.waiting === 0) return null;
  const pages = Math.min(Math.max(Math.round(left ?? 0), counts.waiting), pace.maxPages ?? Number.POSITIVE_INFINITY);
  return {
    pages,
    seconds: pages * Math.max(pace.delaySeconds, LEAST_SECONDS_A_PAGE),
    bytes: Math.round(pages * meanPageBytes(project, forum.id, SIZE_SAMPLE_PAGES) * FILE_OVER_HTML),
  };
}
