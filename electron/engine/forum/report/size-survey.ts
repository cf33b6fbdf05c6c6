import { isDeepStrictEqual } from 'node:util';
import type { Forum } from '../../../../shared/forum.ts';
import { maximum, mean } from '../../numbers.ts';
import { parsePage } from '../../page/parse.ts';
import { earliestPageIds, loadPage } from '../../store/pages.ts';
import type { Project } from '../../store/project.ts';
import { distinct } from '../../url/fields.ts';
import { routerOf } from '../ingest/context.ts';
import { PageError } from '../read/page-error.ts';
import { PageReader, type PageReading } from '../read/read-page.ts';
import { homeTotals, type Size } from './home-totals.ts';

/** About as many as learning stores. */
const SURVEYED_PAGES = 40;
/** The usual page sizes of forum software, for a forum whose sample shows no full page. */
const THREADS_A_PAGE = 25;
const POSTS_A_PAGE = 15;

export interface ListSize {
  threads: number;
  /** False where the pager may show only the nearest pages, so that `threads` is the least there can be. */
  hasEnd: boolean;
}

/** What a forum's first stored pages show of its size. */
export interface SizeSurvey {
  home: Size;
  /** By list key, for the lists whose first page is stored. */
  lists: Map<string, ListSize>;
  threadsAPage: number;
  postsAPage: number;
  /** The mean of the sampled threads' first pages. */
  postsAThread: number;
}

const rowsOn = ({ threads }: PageReading): number => threads.filter(({ isListed }) => isListed).length;
const goesOn = ({ route, flips }: PageReading): boolean => flips.some(({ page }) => page > route.page);

/** The threads of one list, by its rows and its pager. */
function sizeOf(pages: PageReading[]): ListSize {
  const numbers = distinct(pages.flatMap(({ route, flips }) => [route, ...flips].map(({ page }) => page)))
    .filter((page) => page > 0)
    .sort((a, b) => a - b);
  const [second] = numbers;
  const last = numbers.at(-1) ?? 0;
  // The second page is number 1 or 2, or else its URL counts the rows before it.
  const count = second === undefined ? 1 : Math.round(second > 2 ? last / second + 1 : last + 2 - second);
  // The first page may hold pinned threads too.
  const full = Math.min(...pages.filter(({ route }) => route.page < last || last === 0).map(rowsOn));
  const lastPage = pages.find(({ route }) => route.page === last);
  return {
    threads: (count - 1) * full + (lastPage ? rowsOn(lastPage) : full / 2),
    // A pager that leaves pages out does so to show the last.
    hasEnd: !!lastPage || count > numbers.length + 1,
  };
}

function survey(project: Project, forum: Forum, pageIds: number[]): SizeSurvey {
  const reader = new PageReader(routerOf(forum));
  let home: Size = { threads: null, posts: null };
  const readings = pageIds.flatMap((id) => {
    const stored = loadPage(project, id);
    const route = reader.router.route(stored.url);
    if (!route) return [];
    const page = parsePage(stored.html, stored.url);
    if (route.kind === 'entry' && route.page === 0) home = homeTotals(page);
    try {
      return [reader.read(route, stored, page)];
    } catch (error) {
      if (error instanceof PageError) return [];
      throw error;
    }
  });
  const threadPages = readings.filter(({ route }) => route.kind === 'thread');
  const listPages = readings.filter(({ route }) => route.kind !== 'thread');
  const postsOn = (pages: PageReading[]): number[] => pages.map(({ posts }) => posts.length);
  const openings = postsOn(threadPages.filter(({ route }) => route.page === 0));
  const lists = [...Map.groupBy(listPages, ({ route }) => route.listKey)]
    .filter(([, pages]) => pages.some(({ route }) => route.page === 0))
    .map(([key, pages]) => [key, sizeOf(pages)] as const);
  return {
    home,
    lists: new Map(lists),
    threadsAPage: maximum(listPages.filter(goesOn).map(rowsOn)) || THREADS_A_PAGE,
    postsAPage: maximum(postsOn(threadPages.filter(goesOn))) || maximum([POSTS_A_PAGE, ...postsOn(threadPages)]),
    postsAThread: mean(openings),
  };
}

const lastSurveys = new WeakMap<Project, { basis: unknown; survey: SizeSurvey }>();

/** The time left is asked for all through a crawl, so the pages are read only once. */
export function surveySize(project: Project, forum: Forum): SizeSurvey {
  const pageIds = earliestPageIds(project, forum.id, SURVEYED_PAGES);
  const basis = [forum.id, forum.recipe, pageIds];
  let last = lastSurveys.get(project);
  if (!last || !isDeepStrictEqual(last.basis, basis)) last = { basis, survey: survey(project, forum, pageIds) };
  lastSurveys.set(project, last);
  return last.survey;
}
