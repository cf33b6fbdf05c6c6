import type { BoardProgress, CrawlEstimate, Forum, Scope } from '../../../../shared/forum.ts';
import { boardTotals } from '../../store/boards.ts';
import { forumCounts, meanPageBytes } from '../../store/counts.ts';
import type { Project } from '../../store/project.ts';
import { BoardTree } from '../ingest/board-tree.ts';
import { routerOf } from '../ingest/context.ts';
import { ScopeFilter } from '../ingest/scope.ts';
import { guessBoardSize, statedBoards } from './stated-boards.ts';

/** The usual page sizes of forum software. */
const THREADS_A_PAGE = 25;
const POSTS_A_PAGE = 15;
/** The project file over the HTML fetched, as measured on crawled forums. */
const FILE_OVER_HTML = 0.35;
const SIZE_SAMPLE_PAGES = 50;
/** What a request takes on an ordinary connection, when no delay is set. */
const LEAST_SECONDS_A_PAGE = 0.05;

export const boardProgress = (project: Project, forumId: number): BoardProgress[] =>
  statedBoards(project, forumId).map(({ id, parentId, url, title, statedThreads, listedThreads, threads, posts }) => ({
    ...{ id, parentId, url, title },
    ...{ statedThreads, listedThreads, threads, posts },
  }));

/** A rough count of the pages that a scope still lacks, from the sizes that the forum states. Null if it states none. */
function pagesLeftIn(project: Project, forum: Forum, scope: Scope): number | null {
  const filter = new ScopeFilter(scope, routerOf(forum));
  const tree = new BoardTree(project, forum.id);
  const sizes = boardTotals(project, forum.id)
    .filter(({ id }) => filter.holdsBoard(tree.lineOf(tree.byId(id))))
    .flatMap((board) => {
      const [only] = Object.values(board.numbers);
      const stated = guessBoardSize(board) ?? (only === undefined ? null : { threads: only, posts: only });
      return stated
        ? [{ threads: Math.max(0, stated.threads - board.threads), posts: Math.max(0, stated.posts - board.posts) }]
        : [];
    });
  if (sizes.length === 0) return null;
  // Most threads fit on one page, so the further pages are about half of what the posts would fill.
  const pagesOf = ({ threads, posts }: (typeof sizes)[number]): number =>
    Math.ceil(threads / THREADS_A_PAGE) + threads + posts / POSTS_A_PAGE / 2;
  return Math.round(sizes.reduce((sum, size) => sum + pagesOf(size), filter.threads.length));
}

/** What is left of a crawl of `scope`, at most: dates can only make it less. Null where the forum gives nothing to go by. */
export function estimateCrawl(
  project: Project,
  forum: Forum,
  scope: Scope,
  pace: { delaySeconds: number; maxPages?: number },
): CrawlEstimate | null {
  const counts = forumCounts(project, forum.id);
  const left = pagesLeftIn(project, forum, scope);
  if (left === null && counts.waiting === 0) return null;
  const pages = Math.min(Math.max(left ?? 0, counts.waiting), pace.maxPages ?? Number.POSITIVE_INFINITY);
  return {
    pages,
    seconds: pages * Math.max(pace.delaySeconds, LEAST_SECONDS_A_PAGE),
    bytes: Math.round(pages * meanPageBytes(project, forum.id, SIZE_SAMPLE_PAGES) * FILE_OVER_HTML),
  };
}
