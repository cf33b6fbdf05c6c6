import { latestBoardId } from '../../store/boards.ts';
import type { FrontierEntry } from '../../store/frontier.ts';
import { findThread } from '../../store/threads.ts';
import type { CrawlContext } from '../ingest/context.ts';
import { pagesGoBack } from '../ingest/page-order.ts';
import type { RecordedIndex, RecordedRow } from '../ingest/record-index.ts';
import { hasNumbers } from '../lists/row-changes.ts';
import type { Route } from '../recipe/router.ts';
import { entryOf, openPage, PRIORITY, routeOfEntry } from './queue.ts';

/** An update reads on while any of a page's last rows has changed. More than one, since a row may be out of order. */
const BOTTOM_ROWS = 3;
/** Up to this many boards, an update looks into each; beyond, it trusts a row that shows no change. */
const FEW_BOARDS = 30;
/** Pages in a row with no unseen thread that end a list. A crawl resumed after days may find its list shifted by many. */
const MAX_BARREN_PAGES = 50;
/** A list in which more than this share of threads was active later than the one above is not sorted by activity. */
const MAX_DISORDER = 0.2;
const LEAST_ROWS_TO_JUDGE_ORDER = 6;
/** The share of a page that stickies may take, which is left out when its order is judged. */
const STICKY_SHARE = 1 / 3;

/** Queues the end of a thread that has changed. */
export function refreshThread({ frontier, router }: CrawlContext, route: Route, activeAt: number | null): void {
  const pages = frontier.pagesOf(route.listKey);
  const endsOnPlainUrl = router.recipe.barePage === 'last' || pagesGoBack(router.recipe);
  const end = endsOnPlainUrl ? undefined : pages.findLast(({ state }) => state === 'done');
  const target = end ?? pages[0];
  if (target)
    frontier.requeue({ ...target, source: 'site', url: target.key === route.key ? route.url : target.url, activeAt });
}

/** Decides which boards, threads and further pages an index page calls for. */
export class IndexPlanner {
  readonly #context: CrawlContext;
  readonly #unsortedLists = new Set<string>();

  constructor(context: CrawlContext) {
    this.#context = context;
  }

  follow(entry: FrontierEntry, index: RecordedIndex, flips: Route[]): void {
    const { scope, boards, frontier } = this.#context;
    for (const row of index.boards) {
      if (scope.holdsBoard(boards.lineOf(row.board)) && !this.#isQuiet(row)) {
        openPage(frontier, row.route, { priority: PRIORITY.board, foundOn: entry.id });
      }
    }
    if (!scope.holdsBoard(boards.lineOf(index.host))) return;
    for (const row of index.threads) if (row.isListed || scope.isWholeForum) this.#followThread(entry, row);
    this.#followFlips(entry, index, flips);
  }

  /** Goes on to the list's next known page, when this one gave no links. */
  stepOver(entry: FrontierEntry): void {
    const { frontier } = this.#context;
    const next = frontier.nextLater(entry);
    if (next && entry.barren < MAX_BARREN_PAGES)
      openPage(frontier, routeOfEntry(next), { priority: next.priority, barren: entry.barren + 1 });
  }

  #isQuiet({ board, before, hasChanged }: RecordedIndex['boards'][number]): boolean {
    const { run, boards, router, project, forum } = this.#context;
    if (run.pass === 'all' || boards.size <= FEW_BOARDS || hasChanged || !before) return false;
    // A month's row may show only its year, or a size that is rounded.
    if (router.recipe.threadPage === 'message' && board.id === latestBoardId(project, forum.id)) return false;
    return hasNumbers(before) && !boards.hasChildren(board);
  }

  #followThread(entry: FrontierEntry, { route, facts, title, before, hasChanged, isListed }: RecordedRow): void {
    const { frontier, run } = this.#context;
    const activeAt = isListed ? facts.time : null;
    const placement = { priority: PRIORITY.thread, foundOn: entry.id, activeAt };
    if (frontier.add(entryOf(route, 'waiting', placement))) return;
    const first = frontier.find(route.key);
    if (first?.state === 'later') openPage(frontier, route, placement);
    const mayBeBack = first?.cause === 'gone' && first.state === 'skipped' && (hasChanged || run.isFull);
    if (mayBeBack) for (const page of frontier.pagesOf(route.listKey)) frontier.requeue(page);
    if (!first || !hasChanged) return;
    if (run.pass === 'all' && (first.runId === run.id || first.state === 'waiting')) return;
    if (before && before.title !== title) frontier.requeue({ ...first, source: 'site', url: route.url, activeAt });
    refreshThread(this.#context, route, activeAt);
  }

  /** A list's pages are read one after another, in order: a thread that is bumped meanwhile then leaves a trace. */
  #followFlips(entry: FrontierEntry, index: RecordedIndex, flips: Route[]): void {
    const { frontier, scope, run } = this.#context;
    const rows = [...index.boards, ...index.threads].filter(({ isListed }) => isListed);
    const bottom = rows.slice(-BOTTOM_ROWS);
    const times = bottom.map(({ facts }) => facts.time ?? Number.NaN);
    const listId = index.host?.id ?? null;
    const wasSeenHere = ({ before }: RecordedRow): boolean =>
      before?.runId === run.id && [before.boardId, ...before.otherBoardIds].includes(listId);
    const placement = {
      priority: scope.hasDates ? PRIORITY.afterThreads : PRIORITY.boardPage,
      foundOn: entry.id,
      barren: rows.length > 0 && rows.every(wasSeenHere) ? entry.barren + 1 : 0,
      activeAt:
        times.length > 0 && !times.some(Number.isNaN) && !this.#isUnsorted(entry, index) ? Math.max(...times) : null,
    };
    for (const route of flips) frontier.add(entryOf(route, 'later', placement));

    const goesOn =
      run.pass === 'all' ||
      index.threads.length === 0 ||
      bottom.some(({ hasChanged }) => hasChanged) ||
      this.#isUnsorted(entry, index);
    if (!goesOn || placement.barren >= MAX_BARREN_PAGES) return;
    const next = flips.toSorted((a, b) => a.page - b.page).find(({ key }) => frontier.find(key)?.state === 'later');
    // Cursors do not tell forwards from backwards, so a dead end may only mean that the way on was left behind.
    const passed = next ? undefined : frontier.nextLater(entry);
    if (next) openPage(frontier, next, placement);
    else if (passed?.page === entry.page) openPage(frontier, routeOfEntry(passed), placement);
  }

  /** In a list by date of creation or by votes, a changed thread may be on any page. */
  #isUnsorted({ listKey }: FrontierEntry, { threads }: RecordedIndex): boolean {
    const { project, forum, run, scope } = this.#context;
    if (this.#unsortedLists.has(listKey)) return true;
    if (run.pass === 'all' && !scope.hasDates) return false;
    const lastPostOf = ({ route, facts, hasChanged }: RecordedRow): number | null =>
      run.pass === 'all'
        ? facts.time
        : hasChanged
          ? null
          : Date.parse(findThread(project, forum.id, route.listKey)?.lastPostedAt ?? '') || null;
    const listed = threads.filter(({ isListed }) => isListed);
    const times = listed
      .slice(Math.floor(listed.length * STICKY_SHARE))
      .map(lastPostOf)
      .filter((time) => time !== null);
    const outOfOrder = times.filter((time, i) => time > (times[i - 1] ?? time)).length;
    if (times.length >= LEAST_ROWS_TO_JUDGE_ORDER && outOfOrder > MAX_DISORDER * times.length)
      this.#unsortedLists.add(listKey);
    return this.#unsortedLists.has(listKey);
  }
}
