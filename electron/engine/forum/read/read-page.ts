import type { Post, ThreadContent } from '../../../../shared/page.ts';
import { classifyPage } from '../../classifier/page-classifier.ts';
import type { FetchedPage } from '../../fetched-page.ts';
import { isJoiningUrl, mayAct } from '../../net/actions.ts';
import type { DateContext } from '../../page/dates/parse-date.ts';
import { withCorrectedZone } from '../../page/dates/reader-dates.ts';
import { type Page, parsePage } from '../../page/parse.ts';
import { readThread } from '../../page/posts/read-thread.ts';
import { wallOf } from '../../page/walls.ts';
import { unmatchedNavigation } from '../learn/unmatched.ts';
import { type ListRow, readListRows } from '../lists/list-rows.ts';
import { hasNumbers } from '../lists/row-changes.ts';
import { idInUrl, type Route, type Router } from '../recipe/router.ts';
import { type OwnBoard, ownBoardOf } from './own-board.ts';
import { PageError, type PageFault } from './page-error.ts';
import { shownThread } from './shown-thread.ts';
import { countSkippedLinks, type LinkCounts } from './skipped-links.ts';

/** All that the crawl takes from one page. Plain data, since a worker makes it. */
export interface PageReading {
  route: Route;
  /** Other pages of the same board or thread. */
  flips: Route[];
  boards: ListRow[];
  threads: ListRow[];
  title: string | null;
  /** The board's name as the template reads it. */
  board: string | null;
  ownBoard: OwnBoard | null;
  posts: Post[];
  extras?: ThreadContent['extras'];
  links: LinkCounts;
  /** `off-template`: the posts were found without the template. `unmatched`: a pager or list that no rule matches. */
  mismatch: { cause: 'off-template' | 'unmatched'; detail: string } | null;
}

export const isEmptyList = ({ route, boards, threads, mismatch }: PageReading): boolean =>
  route.kind === 'index' && !mismatch && ![...threads, ...boards].some(({ isListed }) => isListed);

/** No forum starts a second page of a list before this many rows. */
const LEAST_FULL_PAGE = 3;

/** Why a page has no content. */
function faultOf(page: Page): PageFault | null {
  const wall = wallOf(page);
  return wall === 'error' ? 'error-page' : wall;
}

/** A notice may stand in the same box as a post, but has neither author nor time. */
function isNotice(page: Page, router: Router, { posts }: ThreadContent): boolean {
  if (posts.some(({ author, postedText, sitePostId }) => author ?? postedText ?? sitePostId)) return false;
  const expectsAuthors = router.recipe.template?.layouts.every(
    ({ author, time }) => author.length > 0 && time.length > 0,
  );
  return !!expectsAuthors || faultOf(page) !== null;
}

/** An invitation to join may have a date too, but its "author" is a button that signs in or replies. */
const isSigned = ({ author, authorUrl, postedText, sitePostId }: Post): boolean =>
  !!author && !!postedText && (!!sitePostId || !authorUrl || !(isJoiningUrl(new URL(authorUrl)) || mayAct(authorUrl)));

function readOffTemplate(page: Page, context: DateContext): ThreadContent {
  const fault = faultOf(page);
  if (fault) throw new PageError(fault);
  const content = readThread(page, null, context);
  const looksRight = classifyPage(page).type === 'thread' && content.posts.some(isSigned);
  if (!looksRight) throw new PageError('no-posts');
  return content;
}

function unmatchedOn(
  page: Page,
  { router, harmlessSigns }: PageReader,
  route: Route,
  mayHaveRows = false,
): PageReading['mismatch'] {
  const detail = unmatchedNavigation(router, page, route, mayHaveRows, harmlessSigns);
  return detail ? { cause: 'unmatched', detail } : null;
}

type Content = Pick<PageReading, 'boards' | 'threads' | 'title' | 'board' | 'posts' | 'mismatch'>;

function readThreadPage(page: Page, reader: PageReader, route: Route, flips: Route[], context: DateContext): Content {
  const { router } = reader;
  const { template } = router.recipe;
  let content = template && readThread(page, template, context);
  let mismatch: PageReading['mismatch'] = null;
  if (!content?.posts.length || isNotice(page, router, content)) {
    content = readOffTemplate(page, context);
    mismatch = { cause: 'off-template', detail: 'The post template does not fit this page.' };
  }
  if (flips.length === 0) mismatch = unmatchedOn(page, reader, route) ?? mismatch;
  return { ...content, mismatch, boards: [], threads: [] };
}

function readIndexPage(page: Page, reader: PageReader, route: Route, flips: Route[], context: DateContext): Content {
  const { router } = reader;
  const { hasStrayRows, ...rows } = readListRows(route, { page, router, ...context });
  const listed = [...rows.boards, ...rows.threads].filter((row) => row.isListed);
  if (!listed.some((row) => row.route.kind === 'thread' || hasNumbers(row))) {
    const fault = faultOf(page);
    if (fault && (route.kind !== 'entry' || listed.length === 0)) throw new PageError(fault);
  }
  const isLost =
    !page.links.some((link) => router.route(link.url)) ||
    (route.kind === 'entry' && rows.boards.length + rows.threads.length === 0);
  const mayHavePager = flips.length === 0 && listed.length >= LEAST_FULL_PAGE;
  const mismatch = hasStrayRows || mayHavePager ? unmatchedOn(page, reader, route, hasStrayRows) : null;
  if (isLost && !mismatch) throw new PageError('no-links');
  return { ...rows, mismatch, title: null, board: null, posts: [] };
}

/** Reads the pages of a forum's path by its recipe. */
export class PageReader {
  readonly router: Router;
  /** The kinds of link that were looked into, and were no pager's. */
  readonly harmlessSigns = new Set<string>();
  #pagesRead = 0;

  constructor(router: Router) {
    this.router = router;
  }

  /** Throws a `PageError` for a page that holds no content. With no route, it is read as the thread that it names. */
  read(
    known: Route | null,
    fetched: Pick<FetchedPage, 'html' | 'url' | 'servedAt' | 'dates'>,
    page: Page = parsePage(fetched.html, fetched.url),
  ): PageReading {
    const route = known ?? shownThread(page, this.router);
    if (!route) throw new PageError('no-posts');
    const flips = this.router
      .linksOf(page, route, page.linksWith(idInUrl(route)))
      .map((link) => link.route)
      .filter(({ listKey }) => listKey === route.listKey);
    const isThread = route.kind === 'thread';
    const { dates } = this.router.recipe;
    const context = { dates: fetched.dates ?? dates, servedAt: fetched.servedAt };
    const content = (isThread ? readThreadPage : readIndexPage)(page, this, route, flips, context);
    for (const post of content.posts) {
      if (fetched.dates && post.postedAt && !post.timeIsRelative)
        post.postedAt = withCorrectedZone(post.postedAt, fetched.dates, dates.timeZone);
    }
    return {
      route,
      flips,
      ...content,
      ownBoard: isThread ? ownBoardOf(page, this.router, route) : null,
      links: countSkippedLinks(page, this.router, isThread ? flips : null, this.#pagesRead++),
    };
  }
}
