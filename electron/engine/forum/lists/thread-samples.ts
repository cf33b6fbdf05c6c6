import type { Page } from '../../page/parse.ts';
import type { ListedThread, ThreadSample } from '../../page/posts/sample.ts';
import type { RowFacts } from '../../store/listings.ts';
import type { Router } from '../recipe/router.ts';
import { readListRows } from './list-rows.ts';

type Served = Pick<ThreadSample, 'page' | 'servedAt'>;

export const listedThread = (
  title: string,
  board: string | null,
  { names = [], numbers, time, timeIsRelative }: RowFacts,
  seenAt: number,
): ListedThread => ({
  title,
  board,
  names,
  numbers: Object.values(numbers),
  time,
  ...(timeIsRelative && { timeCountedFrom: seenAt }),
});

/** What the lists among some pages say of each thread, by its key. */
export function listedThreads(router: Router, pages: Served[]): Map<string, ListedThread> {
  const lists = pages.flatMap(({ page, servedAt }) => {
    const route = router.route(page.url);
    if (!route || route.kind === 'thread') return [];
    return { route, servedAt, ...readListRows(route, { page, router, dates: router.recipe.dates, servedAt }) };
  });
  const boards = new Map(
    lists.flatMap((list) =>
      list.boards.flatMap((row) => (row.isListed ? [[row.route.listKey, row.title] as const] : [])),
    ),
  );
  // A board's own list comes after the home's, and so wins.
  const rows = lists
    .sort((a, b) => Number(a.route.kind === 'index') - Number(b.route.kind === 'index'))
    .flatMap(({ route, threads, servedAt }) =>
      threads
        .filter(({ isListed }) => isListed)
        .map((row) => ({ row, servedAt, board: boards.get(route.listKey) ?? null })),
    );
  return new Map(
    rows.map(({ row, board, servedAt }) => [row.route.listKey, listedThread(row.title, board, row.facts, servedAt)]),
  );
}

/** A thread's page, with its row and its place in the thread. */
export function threadSample(
  router: Router,
  { page, servedAt }: Served,
  listed: ListedThread | undefined,
): ThreadSample {
  const own = router.route(page.url);
  const others = linkedPages(router, page);
  const isFirst = own?.page === 0 && (router.recipe.barePage === 'first' || others.length === 0);
  const isLast =
    own?.page === 0 && router.recipe.barePage === 'last' ? true : others.every((number) => number < (own?.page ?? 0));
  return { page, servedAt, listed, isFirst, isLast };
}

function linkedPages(router: Router, page: Page): number[] {
  const own = router.route(page.url);
  return router.linksOf(page).flatMap(({ route }) => (route.listKey === own?.listKey ? route.page : []));
}
