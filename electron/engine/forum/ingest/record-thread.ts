import type { Post } from '../../../../shared/page.ts';
import type { FetchedPage } from '../../fetched-page.ts';
import { holdPage, type PostChange } from '../../store/held-pages.ts';
import { deleteListing, findListing, type Listing } from '../../store/listings.ts';
import { findPageId, keepPage, savePage } from '../../store/pages.ts';
import { deletePost, hasMoved, OPENING_ORDER, postsOnPage, reindexTitle, type StoredPost } from '../../store/posts.ts';
import { revisionCount } from '../../store/revisions.ts';
import {
  findThread,
  findThreadByOpening,
  saveExtras,
  saveThread,
  type Thread,
  threadById,
} from '../../store/threads.ts';
import type { PageReading } from '../read/read-page.ts';
import type { Route } from '../recipe/router.ts';
import type { CrawlContext } from './context.ts';
import { isErasedStub, withoutErased } from './erased/without-erased.ts';
import { fillFromOlder, pairAcrossCaptures } from './join-captures.ts';
import { hangMessage, newThread } from './message-tree.ts';
import { gatherPosts, pairAcrossForum, pairOnPage, twinsOf } from './moved-posts.ts';
import { inWrittenOrder, pageOrderOf, pagesGoBack } from './page-order.ts';
import { findChanges } from './post-changes.ts';
import {
  type IdentifiedPost,
  identifyPosts,
  openingKeyOf,
  type PageContext,
  pairWithEarlierReading,
} from './post-identity.ts';
import { isRepeatedOpening, writePosts } from './post-writer.ts';
import { settleBoard } from './thread-board.ts';

export interface ThreadVisit {
  page: FetchedPage;
  reading: PageReading;
  /** `first`: the page was never read. `again`: a new copy from the site. `rereading`: the stored copy. */
  occasion: 'first' | 'again' | 'rereading';
  /** True if the template has ceased to fit the page, so that what differs from the stored posts may be misread. */
  isUnsure?: boolean;
  /** The page's row in the frontier, if it is to be held when it would change stored posts. */
  holdAs?: number;
  /** For a page of a copy: whether it is newer than any stored copy of the page. */
  capture?: 'latest' | 'older';
}

/** `repeat`: a new URL that only shows known posts, and is not stored. `unsettled`: no reply on it was known, or some have come from earlier pages, which must then have changed too. */
export type ThreadOutcome = 'repeat' | 'unsettled' | 'overlaps';

/** A thread whose URL has changed with its title is known by its opening post. */
function findRenamed({ project, forum, run }: CrawlContext, opening: Post | undefined): Thread | undefined {
  const openingKey = opening ? openingKeyOf(opening) : null;
  const thread = openingKey ? findThreadByOpening(project, forum.id, openingKey) : undefined;
  // Without an id, the same words at the same time in a thread that is still listed are a cross-post.
  const isCrossPost = !!thread && !opening?.sitePostId && findListing(project, forum.id, thread.key)?.runId === run.id;
  return isCrossPost ? undefined : thread;
}

/** A thread that is met under a second address keeps the one of its further pages, unless only the second still has them. */
function keepsAddress({ frontier }: CrawlContext, thread: Thread, { flips }: PageReading): boolean {
  const pages = frontier.pagesOf(thread.key);
  return pages.length > 1 && (flips.length === 0 || pages.every(({ state }) => state !== 'failed'));
}

function rename({ project, forum, frontier }: CrawlContext, thread: Thread, { listKey, url }: Route): Thread {
  frontier.dropList(thread.key);
  deleteListing(project, forum.id, thread.key);
  return { ...thread, key: listKey, url };
}

function describe(context: CrawlContext, thread: Thread, { reading }: ThreadVisit, listing: Listing | undefined): void {
  const { route } = reading;
  // A reply in a tree has a title of its own, which is not its thread's.
  const isOwn = route.listKey === thread.key;
  const isFirst = isOwn && route.page === 0;
  const read = isFirst || (isOwn && !thread.title) ? reading.title : null;
  const title = read ?? (thread.title || listing?.title) ?? '';
  if (isFirst && (title !== thread.title || context.router.route(thread.url)?.page !== 0)) thread.url = route.url;
  const isRenamed = thread.postCount > 0 && title !== thread.title;
  thread.title = title;
  settleBoard(context, thread, reading, listing);
  if (isRenamed) reindexTitle(context.project, thread);
}

/** The thread that a page belongs to, its order there, and its posts as the thread is to hold them. */
function placePage(context: CrawlContext, { route, posts }: PageReading): ReturnType<typeof hangMessage> {
  const { recipe } = context.router;
  if (recipe.threadPage === 'message') return hangMessage(context, route, posts);
  const root = { key: route.listKey, url: route.url };
  return { root, pageOrder: pageOrderOf(recipe, route.page), posts: inWrittenOrder(recipe, posts) };
}

type Where = PageContext & { pageOrder: number };

/** The page's posts, each with the stored one that it is. */
function recognise(
  context: CrawlContext,
  { occasion, capture, page }: ThreadVisit,
  where: Where,
  shown: Post[],
): { posts: IdentifiedPost[]; shownBefore: StoredPost[] } {
  const { project, run, router } = context;
  const { threadId, pageId, pageOrder } = where;
  const posts = identifyPosts(project, where, shown);
  if (occasion === 'rereading') {
    if (context.forum.settings.copy) pairAcrossCaptures(context, threadId, posts, page.servedAt);
    // A page from before a merge or a split still shows the posts that have gone to another thread since.
    const hasLeft = ({ stored, post }: IdentifiedPost): boolean =>
      !stored && twinsOf(context, post).some((twin) => twin.threadId !== threadId && hasMoved(project, twin.uid));
    return { posts: posts.filter((item) => !hasLeft(item)), shownBefore: [] };
  }
  const from = shown.some(({ isOpening }) => isOpening) && pageOrder === 0 ? OPENING_ORDER : pageOrder;
  const shownBefore =
    threadId && pageId ? postsOnPage(project, threadId, pageId).filter((stored) => stored.pageOrder >= from) : [];
  if (shownBefore.length > 0) pairOnPage(posts, shownBefore);
  if (router.recipe.threadPage !== 'thread') return { posts, shownBefore };
  if (capture) pairAcrossCaptures(context, threadId, posts, page.servedAt);
  else if (!run.isFirst) pairAcrossForum(context, threadId, posts);
  return { posts, shownBefore };
}

/** Deletes what an earlier template took for a post, unless it has a history, which no page could give back. */
function dropMisread({ project, scope }: CrawlContext, thread: Thread, where: Where, posts: IdentifiedPost[]): void {
  const misread = pairWithEarlierReading(project, where, where.pageOrder, posts);
  for (const { id, uid, goneAt, earlierPageId } of scope.hasDates ? [] : misread) {
    if (goneAt || earlierPageId || revisionCount(project, id) > 0) continue;
    // A post that has moved would come back under another id.
    if (hasMoved(project, uid)) continue;
    deletePost(project, id);
    thread.postCount--;
  }
}

/** Says which posts the page changes, and returns the changes that are believed and new. */
function weighPosts(context: CrawlContext, visit: ThreadVisit, where: Where, posts: IdentifiedPost[]): PostChange[] {
  const compared = posts.filter((item, index) => {
    const { stored } = item;
    if (!stored) return false;
    // A later page may show the opening post cut short.
    item.isDoubted =
      stored.pageId !== where.pageId && isRepeatedOpening(item, index, where.threadId ?? 0, where.pageOrder);
    return !item.isDoubted && (visit.occasion !== 'rereading' || stored.earlierPageId !== null);
  });
  findChanges(context, visit.reading.route, compared);
  // A capture in another theme is never fetched again, so it is believed if it reads most known posts as they are.
  const isBorneOut = !!visit.capture && 2 * compared.filter(({ change }) => change).length < compared.length;
  for (const item of compared) item.isDoubted = !!visit.isUnsure && !isBorneOut && !!item.change;
  return compared.flatMap(({ change, stored, isDoubted }) =>
    !change || isDoubted || (change.kind === 'gone' && stored?.goneAt) ? [] : change,
  );
}

/** Stores a thread page and its posts, or holds it. */
export function recordThreadPage(context: CrawlContext, given: ThreadVisit): ThreadOutcome {
  const visit = withoutErased(context, given);
  const { project, forum, run, router, scope } = context;
  const { page, reading, occasion } = visit;
  const { route } = reading;
  const { root, pageOrder, posts: ordered } = placePage(context, reading);
  const listing = findListing(project, forum.id, root.key);
  const isFirst = route.page === 0 && route.listKey === root.key;
  const startsLate = pagesGoBack(router.recipe) && reading.flips.length > 0 && !ordered[0]?.isOpening;
  const opening = isFirst && !startsLate ? ordered[0] : undefined;
  if (route.page === 0) scope.learnFromThread(listing?.facts.time ?? null, reading.posts);

  let thread = findThread(project, forum.id, root.key) ?? findRenamed(context, opening);
  const where = {
    forumId: forum.id,
    threadId: thread?.id,
    pageId: findPageId(project, forum.id, route.key),
    runId: run.id,
    pageOrder,
  };
  const shown = ordered.filter((post) => scope.holdsPost(post) && !isErasedStub(post));
  let { posts, shownBefore } = recognise(context, visit, where, shown);
  // The pages may be cut otherwise by now, so where a post stood in an earlier run says nothing.
  const isOnAnotherPage = ({ stored }: IdentifiedPost): boolean =>
    !!stored && stored.threadId === where.threadId && stored.pageId !== null && stored.seenRunId === run.id;
  if (occasion === 'first' && route.page > 0 && posts.length === reading.posts.length && posts.every(isOnAnotherPage))
    return 'repeat';
  const isKnownPage = occasion === 'first' && !visit.capture && posts.every(isOnAnotherPage);
  if (isKnownPage && thread && thread.key !== root.key && keepsAddress(context, thread, reading)) return 'repeat';

  const fetchedAt = new Date(page.servedAt).toISOString();
  if (
    visit.capture &&
    (visit.capture === 'older' || posts.some(({ stored }) => stored && stored.fetchedAt > fetchedAt))
  ) {
    const elsewhere = posts.find(({ stored }) => stored)?.stored?.threadId;
    const known = thread ?? (elsewhere === undefined ? undefined : threadById(project, elsewhere));
    if (known) {
      fillFromOlder(context, known, { page, route, pageOrder, pageId: where.pageId, posts });
      return 'overlaps';
    }
  }
  if (thread && occasion === 'rereading')
    dropMisread(context, thread, { ...where, pageOrder: isFirst ? OPENING_ORDER : pageOrder }, posts);
  // An old copy has no say on a post that a later page has shown.
  if (occasion === 'rereading')
    posts = posts.filter(
      ({ stored }) => !stored?.pageId || stored.pageId === where.pageId || stored.fetchedAt <= fetchedAt,
    );
  const hasKnownReply = posts.some(({ stored }) => stored && stored.threadId === where.threadId && stored.position > 1);
  const isPushedOn = ({ stored }: IdentifiedPost): boolean =>
    !!stored && stored.threadId === where.threadId && stored.position > 1 && stored.pageOrder < pageOrder;
  const overlaps = (hasKnownReply && !posts.some(isPushedOn)) || posts.length < reading.posts.length;
  const outcome = overlaps ? 'overlaps' : 'unsettled';
  const changes = weighPosts(context, visit, where, posts);
  if (changes.length > 0 && visit.holdAs !== undefined) {
    const knownPosts = posts.filter(({ stored }) => stored).length;
    holdPage(project, forum.id, { entryId: visit.holdAs, knownPosts, isUnsure: visit.isUnsure ? 1 : 0, changes }, page);
    return outcome;
  }

  const place = { forumId: forum.id, key: route.key, kind: route.kind };
  const pageId = where.pageId ?? savePage(project, place, page);
  if (posts.length === 0) return 'overlaps';
  if (shownBefore.length > 0 && posts.some(({ stored }) => !stored)) keepPage(project, pageId, run.id);

  thread = !thread ? newThread(context, root) : thread.key === root.key ? thread : rename(context, thread, route);
  gatherPosts(context, thread, posts);
  if (opening) thread.openingKey = openingKeyOf(opening);
  describe(context, thread, visit, listing);
  const seen = { fetchedAt, runId: run.id, isRereading: occasion === 'rereading' };
  writePosts(project, thread, posts, { ...seen, pageId, pageOrder, pageUrl: route.url });
  // Only now, since writing the posts sets the earlier copy aside if any of them needs it.
  if (where.pageId !== undefined && occasion !== 'rereading') savePage(project, place, page);
  saveThread(project, thread);
  if (isFirst && reading.extras) saveExtras(project, thread.id, reading.extras);
  return outcome;
}
