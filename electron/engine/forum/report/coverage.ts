import { countOf } from '../../../../shared/format.ts';
import type { Comparison, ForumReport, Missing } from '../../../../shared/report.ts';
import { sum } from '../../numbers.ts';
import { parsePage } from '../../page/parse.ts';
import { forumCounts } from '../../store/counts.ts';
import { findPageId, loadPage } from '../../store/pages.ts';
import { listedPostsByBoard, type UnfetchedPage, unfetchedPages } from '../../store/report.ts';
import { findThread } from '../../store/threads.ts';
import type { ForumContext } from '../ingest/context.ts';
import { homeTotals, type Size } from './home-totals.ts';
import { type StatedBoard, statedBoards } from './stated-boards.ts';
import { type CountColumn, findReplyColumn, shortThreads, statedPostsOf } from './stated-counts.ts';

/** A guessed figure may be some other number, so it counts only when it is well above what was listed. */
const GUESS_MARGIN = 1.25;
/** So many of a board's threads may stand under another, as announcements do, with none missing from the forum. */
const STRAYED_THREADS = 5;
/** A figure on the home page that is under this share of what is stored is no total, but a board's or a day's. */
const LEAST_TOTAL_SHARE = 0.9;
/** Totals lag, and count posts that await approval. A gap under both of these, with no place, is not one. */
const LAG_SHARE = 0.005;
const LAG_COUNT = 50;

export interface ShortBoard extends StatedBoard {
  /** The threads that its row states and its pages did not list, and their posts where those are stated. */
  unlistedThreads: number;
  unlistedPosts: number | null;
}

/** What is stored beside every count that the forum gives. */
export interface Coverage extends Comparison, Pick<ForumReport, 'statedBy' | 'missing' | 'missingPosts'> {
  boards: StatedBoard[];
  shortBoards: ShortBoard[];
  /** What is stated and not stored, and that nothing in `missing` accounts for. */
  unplacedPosts: number;
  unplacedThreads: number;
}

const wantedBoards = ({ project, forum, scope, boards }: ForumContext, column: CountColumn | null): StatedBoard[] =>
  statedBoards(project, forum.id, column).filter(({ id }) => scope.holdsBoard(boards.lineOf(boards.byId(id))));

/** The wanted boards whose rows state more threads than were listed. */
export function shortBoards(context: ForumContext, boards: StatedBoard[] = wantedBoards(context, null)): ShortBoard[] {
  if (context.scope.hasDates) return [];
  const unlisted = ({ statedThreads, listedThreads }: StatedBoard): number =>
    (statedThreads ?? listedThreads) - listedThreads;
  const leeway = sum(boards.map(unlisted)) > 0 ? 0 : STRAYED_THREADS;
  return boards
    .filter((board) => unlisted(board) > (board.isCertain ? leeway : (GUESS_MARGIN - 1) * board.listedThreads))
    .map((board) => {
      const posts = board.isFromThreads ? 0 : (board.statedPosts ?? 0) - board.listedPosts;
      return { ...board, unlistedThreads: unlisted(board), unlistedPosts: posts > 0 ? posts : null };
    });
}

const whyUnfetched = ({ state, cause, detail }: UnfetchedPage): Pick<Missing, 'cause' | 'reason'> =>
  state === 'waiting'
    ? { cause: 'waiting', reason: 'It has not been fetched yet.' }
    : { cause: cause ?? state, reason: detail || 'It could not be fetched.' };

function missingThreads(
  { project, forum, scope }: ForumContext,
  unfetched: UnfetchedPage[],
  column: CountColumn | null,
): Missing[] {
  const pages = unfetched.filter(({ kind }) => kind === 'thread');
  const unread = pages.flatMap((page): Missing[] => {
    const { url, title, numbers, storedPosts } = page;
    const stated = scope.hasDates ? null : statedPostsOf(numbers, column);
    const posts = stated === null ? null : stated - (storedPosts ?? 0);
    // A pager may point past the end of a thread that is whole.
    if (storedPosts !== null && posts !== null && posts <= 0) return [];
    return [{ kind: storedPosts === null ? 'thread' : 'posts', url, title, posts, ...whyUnfetched(page) }];
  });
  const explained = new Set(pages.map(({ listKey }) => listKey));
  const short = scope.hasDates
    ? []
    : shortThreads(project, forum.id, column).filter(({ listKey }) => !explained.has(listKey));
  return unread.concat(
    short.map(({ listKey, url, stated, actual }) => ({
      kind: 'posts',
      url,
      title: findThread(project, forum.id, listKey)?.title ?? null,
      posts: stated - actual,
      cause: 'not-shown',
      reason: `Its row states ${countOf(stated, 'post')}, and its pages gave ${actual}.`,
    })),
  );
}

function missingBoards(boards: StatedBoard[], short: ShortBoard[], unfetched: UnfetchedPage[]): Missing[] {
  const pages = new Map(unfetched.filter(({ kind }) => kind !== 'thread').map((page) => [page.listKey, page]));
  const stated = short.map((board): Missing => {
    const page = pages.get(board.key);
    const why = page && whyUnfetched(page);
    const counts = `Its row states ${countOf(board.statedThreads ?? 0, 'thread')}, and its pages listed ${board.listedThreads}.`;
    const { title, unlistedPosts: posts } = board;
    return {
      kind: 'board',
      url: page?.url ?? board.url,
      title,
      posts,
      cause: why?.cause ?? 'not-listed',
      reason: why ? `${counts} ${why.reason}` : counts,
    };
  });
  const counted = new Set(
    [
      ...short,
      ...boards.filter(
        ({ isCertain, statedThreads, listedThreads }) => isCertain && (statedThreads ?? 0) <= listedThreads,
      ),
    ].map(({ key }) => key),
  );
  const uncounted = [...pages.values()].filter(({ listKey }) => !counted.has(listKey));
  return stated.concat(
    uncounted.map((page) => ({ kind: 'board', url: page.url, title: page.title, posts: null, ...whyUnfetched(page) })),
  );
}

function totalsAtHome({ project, forum, router, scope }: ForumContext): Size {
  const route = scope.isWholeForum ? router.route(router.recipe.entryUrl) : null;
  const id = route ? findPageId(project, forum.id, route.key) : undefined;
  if (id === undefined) return { threads: null, posts: null };
  const { html, url } = loadPage(project, id);
  return homeTotals(parsePage(html, url));
}

/** The sum over the boards, if each that holds threads states the figure. */
function totalOf(boards: StatedBoard[], figure: 'statedThreads' | 'statedPosts'): number | null {
  const isStated =
    boards.some((board) => board[figure] !== null) &&
    boards.every((board) => board[figure] !== null || board.threads === 0);
  return isStated ? sum(boards.map((board) => board[figure] ?? 0)) : null;
}

function statedTotals(
  context: ForumContext,
  boards: StatedBoard[],
  column: CountColumn | null,
  stored: Pick<Comparison, 'posts' | 'threads'>,
): Pick<Coverage, 'statedThreads' | 'statedPosts' | 'statedBy'> {
  const { project, forum, scope } = context;
  const home = totalsAtHome(context);
  const ifTotal = (count: number | null, found: number): number | null =>
    count !== null && count >= LEAST_TOTAL_SHARE * found ? count : null;
  const byThreads =
    column && scope.isWholeForum ? sum([...listedPostsByBoard(project, forum.id, column).values()]) : null;
  const byBoards = totalOf(boards, 'statedPosts');
  const isByRows = boards.some(({ isFromThreads, threads }) => isFromThreads && threads > 0);
  const sources: [Coverage['statedBy'], number | null][] = [
    ['home', ifTotal(home.posts, stored.posts)],
    [isByRows ? 'threads' : 'boards', byBoards],
    ['threads', byThreads],
  ];
  // Each can leave posts out, so the largest is nearest the truth.
  const [statedBy, statedPosts] = sources
    .filter(([, count]) => count !== null)
    .sort(([, a], [, b]) => (b ?? 0) - (a ?? 0))[0] ?? [null, null];
  const threads = [ifTotal(home.threads, stored.threads), totalOf(boards, 'statedThreads')].filter(
    (count) => count !== null,
  );
  return { statedBy, statedPosts, statedThreads: threads.length > 0 ? Math.max(...threads) : null };
}

export function coverageOf(context: ForumContext): Coverage {
  const { project, forum, scope } = context;
  const { posts, threads } = forumCounts(project, forum.id);
  const column = findReplyColumn(project, forum.id);
  const boards = wantedBoards(context, column);
  const short = shortBoards(context, boards);
  const unfetched = unfetchedPages(project, forum.id);
  const missing = [...missingBoards(boards, short, unfetched), ...missingThreads(context, unfetched, column)];
  const stated = statedTotals(context, boards, column, { posts, threads });

  const beyondLag = (count: number | null, known: number): number =>
    !scope.hasDates && (count ?? 0) - known > Math.min(LAG_SHARE * known, LAG_COUNT) ? (count ?? 0) - known : 0;
  const unread = missing.filter(({ kind }) => kind === 'thread');
  const placedPosts = sum(missing.map((one) => one.posts ?? 0));
  const unplacedPosts = beyondLag(stated.statedPosts, posts + placedPosts);
  const unplacedThreads = beyondLag(
    stated.statedThreads,
    threads + unread.length + sum(short.map((board) => board.unlistedThreads)),
  );
  // A thread of unknown length has at least one post.
  const uncounted =
    unplacedThreads +
    unread.filter((one) => one.posts === null && !scope.hasDates).length +
    sum(short.map((board) => (board.unlistedPosts === null ? board.unlistedThreads : 0)));
  const missingPosts =
    placedPosts + (unplacedPosts || (stated.statedBy === 'home' || stated.statedBy === 'boards' ? 0 : uncounted));
  return {
    posts,
    threads,
    ...stated,
    boards,
    shortBoards: short,
    missing,
    missingPosts,
    unplacedPosts,
    unplacedThreads,
  };
}
