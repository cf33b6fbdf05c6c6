// What differs when a page comes from a copy: it may be older than what is stored, and in another theme.

import { LRUCache } from 'lru-cache';
import { DAY_MS } from '../../../../shared/time.ts';
import type { FetchedPage } from '../../fetched-page.ts';
import { withoutSigns } from '../../page/dom.ts';
import { seenSpan, threadsSeenOver } from '../../store/captures.ts';
import { addEarlierPage, savePage } from '../../store/pages.ts';
import {
  markSeen,
  movePost,
  OPENING_ORDER,
  postsOfThread,
  postsWithKeyPrefix,
  type StoredPost,
} from '../../store/posts.ts';
import { notePlace } from '../../store/revisions.ts';
import { saveThread, type Thread, threadById } from '../../store/threads.ts';
import type { Route } from '../recipe/router.ts';
import type { CrawlContext } from './context.ts';
import { adopt, haveOtherIds, twinsOf } from './moved-posts.ts';
import { absoluteTime, type IdentifiedPost, KEY_WITHOUT_ID, TELLING_TEXT_LENGTH } from './post-identity.ts';
import { addPost, widenTimes } from './post-writer.ts';
import { stretchAfterPage, stretchOfPages, withPositions } from './stretch.ts';

/** Enough of a post's start to know it by, beside its author and time, after an edit. */
const START_LENGTH = 20;

/** The threads whose span of time is remembered. A long one comes up again well before so many others have. */
const REMEMBERED_THREADS = 10_000;
const seenSpans = new WeakMap<CrawlContext, LRUCache<number, number[]>>();

/** Themes differ in ids, smilies and time zones, so a post is known by who wrote which letters about when. */
function isSamePost({ post }: IdentifiedPost, stored: StoredPost): boolean {
  if (haveOtherIds(post, stored) || withoutSigns(post.author) !== withoutSigns(stored.author)) return false;
  const [is, was] = [withoutSigns(post.text), withoutSigns(stored.text)];
  const apart = Math.abs(Date.parse(absoluteTime(post) ?? '') - Date.parse(absoluteTime(stored) ?? ''));
  if (is === was) return is.length >= TELLING_TEXT_LENGTH || !(apart > DAY_MS);
  return apart === 0 && is.slice(0, START_LENGTH) === was.slice(0, START_LENGTH);
}

/** Notes that a thread is seen at a time, and tells whether it was ever seen on another day, without reading it for each page. */
function spansDays(context: CrawlContext, threadId: number, servedAt: number): boolean {
  const spans = seenSpans.get(context) ?? new LRUCache({ max: REMEMBERED_THREADS });
  const times = [...(spans.get(threadId) ?? seenSpan(context.project, threadId)), servedAt];
  seenSpans.set(context, spans.set(threadId, [Math.min(...times), Math.max(...times)]));
  return times.some((time) => !(Math.abs(time - servedAt) <= DAY_MS));
}

/** Pairs a capture's unknown posts with those that captures of other times have shown, in its thread or in another. */
export function pairAcrossCaptures(
  context: CrawlContext,
  threadId: number | undefined,
  posts: IdentifiedPost[],
  servedAt: number,
): void {
  const unknown = posts.filter(({ stored }) => !stored);
  const mayHold = threadId !== undefined && spansDays(context, threadId, servedAt);
  if (unknown.length === 0) return;
  const taken = new Set(posts.map(({ stored }) => stored?.id));
  const isOfOtherTime = ({ id, fetchedAt }: StoredPost): boolean =>
    !taken.has(id) && Math.abs(Date.parse(fetchedAt) - servedAt) > DAY_MS;
  // A post with an id can only be one that was stored without.
  const prefix = unknown.every(({ post }) => post.sitePostId) ? KEY_WITHOUT_ID : '';
  const own = mayHold ? postsWithKeyPrefix(context.project, threadId, prefix).filter(isOfOtherTime) : [];
  for (const item of unknown) {
    const stored =
      own.find((one) => !taken.has(one.id) && isSamePost(item, one)) ??
      twinsOf(context, item.post, threadId).find(
        (one) =>
          isOfOtherTime(one) || (!taken.has(one.id) && !!one.sitePostId && one.sitePostId === item.post.sitePostId),
      );
    if (!stored) continue;
    taken.add(stored.id);
    adopt(item, stored);
  }
}

export interface OlderCapture {
  page: FetchedPage;
  route: Route;
  pageOrder: number;
  /** Set if a later copy of the page is stored. */
  pageId: number | undefined;
  posts: IdentifiedPost[];
}

/** Adds the posts that only an older capture shows, each after the one that it followed. What is stored stays as it is. */
export function fillFromOlder(
  context: CrawlContext,
  thread: Thread,
  { page, route, pageOrder, pageId, posts }: OlderCapture,
): void {
  if (posts.every(({ stored }) => stored)) return;
  const { project, forum, run } = context;
  const place = { forumId: forum.id, key: route.key, kind: route.kind };
  const ownPageId = pageId === undefined ? savePage(project, place, page) : null;
  const earlierPageId = pageId === undefined ? null : addEarlierPage(project, place, pageId, run.id, page);
  const sighting = {
    fetchedAt: new Date(page.servedAt).toISOString(),
    runId: run.id,
    isRereading: false,
    pageUrl: route.url,
  };
  const orders = posts.flatMap(({ stored }) => (stored?.threadId === thread.id ? stored.pageOrder : []));
  const stretch =
    orders.length > 0 ? stretchOfPages(project, thread.id, orders) : stretchAfterPage(project, thread.id, pageOrder);
  const line: { pageOrder: number; stored?: StoredPost; item?: IdentifiedPost }[] = stretch.posts.map((stored) => ({
    stored,
    pageOrder: stored.pageOrder,
  }));
  const placeOf = ({ stored }: IdentifiedPost): number =>
    stored ? line.findIndex((one) => one.stored?.id === stored.id) : -1;
  let at = posts.map(placeOf).find((index) => index >= 0) ?? 0;
  for (const item of posts) {
    if (item.stored) {
      at = placeOf(item) + 1 || at;
      continue;
    }
    const [before, after] = [line[at - 1] ?? stretch.before, line[at] ?? stretch.after];
    const order = Math.min(
      Math.max(pageOrder, before?.pageOrder ?? OPENING_ORDER),
      after?.pageOrder ?? Number.POSITIVE_INFINITY,
    );
    line.splice(at++, 0, { item, pageOrder: order });
  }
  for (const { stored, item, ...slot } of withPositions(project, thread, stretch, line, run.id)) {
    if (item) {
      const id = addPost(project, thread, item, { ...slot, pageId: ownPageId }, sighting);
      markSeen(project, { id, seenRunId: run.id, goneAt: null, earlierPageId });
    } else if (stored && stored.position !== slot.position) {
      notePlace(project, stored.id, run.id);
      movePost(project, thread, stored, { ...slot, pageId: stored.pageId });
    }
  }
  const added = line.flatMap(({ item }) => item?.post ?? []);
  widenTimes(
    thread,
    added.map(({ postedAt }) => postedAt),
  );
  saveThread(project, {
    ...thread,
    postCount: thread.postCount + added.length,
    unlinkedPosts: thread.unlinkedPosts + added.length,
  });
}

/**
 * Pages of different years hold different numbers of posts, so their numbers do not order the posts. Their times do,
 * unless one capture shows that the thread is not in the order of time.
 */
export function orderJoinedThreads({ project, forum, run }: CrawlContext): void {
  for (const id of threadsSeenOver(project, forum.id, 1)) {
    const posts = postsOfThread(project, id);
    const byId = posts.every(({ sitePostId }) => /^\d+$/.test(sitePostId ?? ''));
    const rankOf = (post: StoredPost): number => (byId ? Number(post.sitePostId) : Date.parse(post.postedAt ?? ''));
    const isInOrder = (some: StoredPost[]): boolean =>
      some.every((post, at) => rankOf(post) >= rankOf(some[at - 1] ?? post));
    const captures = [...Map.groupBy(posts, ({ fetchedAt }) => fetchedAt).values()];
    if (isInOrder(posts) || !captures.every(isInOrder)) continue;
    const thread = threadById(project, id) as Thread;
    for (const [at, post] of posts.toSorted((a, b) => rankOf(a) - rankOf(b)).entries()) {
      if (post.position === at + 1) continue;
      notePlace(project, post.id, run.id);
      movePost(project, thread, post, { pageId: post.pageId, pageOrder: posts[at]?.pageOrder ?? 0, position: at + 1 });
    }
  }
}
