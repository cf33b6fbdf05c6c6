import type { Post } from '../../../../shared/page.ts';
import type { FetchedPage } from '../../fetched-page.ts';
import { deleteListing, findListing, type Listing } from '../../store/listings.ts';
import { findPageId, savePage } from '../../store/pages.ts';
import { deletePost, reindexTitle } from '../../store/posts.ts';
import { findThread, findThreadByOpening, saveExtras, saveThread, type Thread } from '../../store/threads.ts';
import type { PageReading } from '../read/read-page.ts';
import type { CrawlContext } from './context.ts';
import { hangMessage, newThread } from './message-tree.ts';
import { inWrittenOrder, pageOrderOf, pagesGoBack } from './page-order.ts';
import { type IdentifiedPost, identifyPosts, openingKeyOf, pairWithEarlierReading } from './post-identity.ts';
import { OPENING_ORDER, writePosts } from './post-writer.ts';
import { settleBoard } from './thread-board.ts';

export interface ThreadVisit {
  page: FetchedPage;
  reading: PageReading;
  /** `first`: the page was never read. `again`: a new copy from the site. `rereading`: the stored copy. */
  occasion: 'first' | 'again' | 'rereading';
}

/** `repeat`: a new URL that only shows known posts, and is not stored. `all-new`: no reply on it was known. */
export type ThreadOutcome = 'repeat' | 'all-new' | 'overlaps';

/** A thread whose URL has changed with its title is known by its opening post. */
function adoptRenamed(
  { project, forum, run, frontier }: CrawlContext,
  { reading }: ThreadVisit,
  opening: Post | undefined,
): Thread | undefined {
  const openingKey = opening ? openingKeyOf(opening) : null;
  const thread = openingKey ? findThreadByOpening(project, forum.id, openingKey) : undefined;
  // Without an id, the same words at the same time in a thread that is still listed are a cross-post.
  if (!thread || (!opening?.sitePostId && findListing(project, forum.id, thread.key)?.runId === run.id))
    return undefined;
  frontier.dropList(thread.key);
  deleteListing(project, forum.id, thread.key);
  return { ...thread, key: reading.route.listKey, url: reading.route.url };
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

const isOnAnotherPage = ({ stored }: IdentifiedPost): boolean => !!stored && stored.pageId !== null;

/** The thread that a page belongs to, its order there, and its posts as the thread is to hold them. */
function placePage(context: CrawlContext, { route, posts }: PageReading): ReturnType<typeof hangMessage> {
  const { recipe } = context.router;
  if (recipe.threadPage === 'message') return hangMessage(context, route, posts);
  const root = { key: route.listKey, url: route.url };
  return { root, pageOrder: pageOrderOf(recipe, route.page), posts: inWrittenOrder(recipe, posts) };
}

/** Stores a thread page and its posts. */
export function recordThreadPage(context: CrawlContext, visit: ThreadVisit): ThreadOutcome {
  const { project, forum, run, router, scope } = context;
  const { page, reading, occasion } = visit;
  const { route } = reading;
  const { root, pageOrder, posts: ordered } = placePage(context, reading);
  const listing = findListing(project, forum.id, root.key);
  const isFirst = route.page === 0 && route.listKey === root.key;
  const startsLate = pagesGoBack(router.recipe) && reading.flips.length > 0 && !ordered[0]?.isOpening;
  const opening = isFirst && !startsLate ? ordered[0] : undefined;
  if (route.page === 0) scope.learnFromThread(listing?.facts.time ?? null, reading.posts);

  let thread = findThread(project, forum.id, root.key) ?? adoptRenamed(context, visit, opening);
  const where = { threadId: thread?.id, pageId: findPageId(project, forum.id, route.key), runId: run.id };
  const posts = identifyPosts(
    project,
    where,
    ordered.filter((post) => scope.holdsPost(post)),
  );
  if (occasion === 'first' && route.page > 0 && posts.length === reading.posts.length && posts.every(isOnAnotherPage))
    return 'repeat';

  if (thread && occasion === 'rereading') {
    const misread = pairWithEarlierReading(project, where, isFirst ? OPENING_ORDER : pageOrder, posts);
    for (const { id } of scope.hasDates ? [] : misread) deletePost(project, thread.id, id);
    if (!scope.hasDates) thread.postCount -= misread.length;
  }
  const place = { forumId: forum.id, key: route.key, kind: route.kind };
  const pageId = (occasion === 'rereading' && where.pageId) || savePage(project, place, page);
  if (posts.length === 0) return 'overlaps';

  thread ??= newThread(context, root);
  if (opening) thread.openingKey = openingKeyOf(opening);
  describe(context, thread, visit, listing);
  const seen = {
    fetchedAt: new Date(page.servedAt).toISOString(),
    runId: run.id,
    isRereading: occasion === 'rereading',
  };
  writePosts(project, thread, posts, { ...seen, pageId, pageOrder, pageUrl: route.url });
  saveThread(project, thread);
  if (isFirst && reading.extras) saveExtras(project, thread.id, reading.extras);
  const hasKnownReply = posts.some(({ stored }) => stored && stored.position > 1);
  return hasKnownReply || posts.length < reading.posts.length ? 'overlaps' : 'all-new';
}
