// What differs when a page comes from a copy: it may be older than what is stored, and in another theme.
import { DAY_MS } from '../../../../shared/time.ts';
import type { FetchedPage } from '../../fetched-page.ts';
import { openGap, threadsSeenOver } from '../../store/captures.ts';
import { addEarlierPage, savePage } from '../../store/pages.ts';
import { markSeen, movePost, OPENING_ORDER, postsFrom, type StoredPost } from '../../store/posts.ts';
import { notePlace } from '../../store/revisions.ts';
import { type Thread, threadById } from '../../store/threads.ts';
import type { Route } from '../recipe/router.ts';
import type { CrawlContext } from './context.ts';
import { adopt, haveOtherIds, settleThread, twinsOf } from './moved-posts.ts';
import { absoluteTime, type IdentifiedPost, TELLING_TEXT_LENGTH } from './post-identity.ts';
import { addPost } from './post-writer.ts';

/** Enough of a post's start to know it by, beside its author and time, after an edit. */
const START_LENGTH = 20;

const lettersOf = (text: string | null): string => (text ?? '').replace(/[^\p{L}\p{N}]+/gu, '');

/** Themes differ in ids, smilies and time zones, so a post is known by who wrote which letters about when. */
function isSamePost({ post }: IdentifiedPost, stored: StoredPost): boolean {
  if (haveOtherIds(post, stored) || lettersOf(post.author) !== lettersOf(stored.author)) return false;
  const [is, was] = [lettersOf(post.text), lettersOf(stored.text)];
  const apart = Math.abs(Date.parse(absoluteTime(post) ?? '') - Date.parse(absoluteTime(stored) ?? ''));
  if (is === was) return is.length >= TELLING_TEXT_LENGTH || !(apart > DAY_MS);
  return apart === 0 && is.slice(0, START_LENGTH) === was.slice(0, START_LENGTH);
}

/** Pairs a capture's unknown posts with those that captures of other times have shown, in its thread or in another. */
export function pairAcrossCaptures(
  context: CrawlContext,
  threadId: number | undefined,
  posts: IdentifiedPost[],
  servedAt: number,
): void {
  const unknown = posts.filter(({ stored }) => !stored);
  if (unknown.length === 0) return;
  const taken = new Set(posts.map(({ stored }) => stored?.id));
  const isOfOtherTime = ({ id, fetchedAt }: StoredPost): boolean =>
    !taken.has(id) && Math.abs(Date.parse(fetchedAt) - servedAt) > DAY_MS;
  const own = threadId === undefined ? [] : postsFrom(context.project, threadId, OPENING_ORDER).filter(isOfOtherTime);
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
  const line: Pick<StoredPost, 'id' | 'pageOrder'>[] = postsFrom(project, thread.id, OPENING_ORDER);
  const placeOf = ({ stored }: IdentifiedPost): number => line.findIndex(({ id }) => id === stored?.id);
  let at =
    posts.map(placeOf).find((index) => index >= 0) ?? line.findLastIndex((one) => one.pageOrder <= pageOrder) + 1;
  for (const item of posts) {
    if (item.stored) {
      at = placeOf(item) + 1 || at;
      continue;
    }
    const order = Math.min(
      Math.max(pageOrder, line[at - 1]?.pageOrder ?? OPENING_ORDER),
      line[at]?.pageOrder ?? pageOrder + Number.MAX_SAFE_INTEGER,
    );
    openGap(project, thread.id, at + 1);
    const id = addPost(project, thread, item, { pageId: ownPageId, pageOrder: order, position: at + 1 }, sighting);
    markSeen(project, { id, seenRunId: run.id, goneAt: null, earlierPageId });
    line.splice(at++, 0, { id, pageOrder: order });
  }
  settleThread(context, thread.id);
}

/**
 * Pages of different years hold different numbers of posts, so their numbers do not order the posts. Their times do,
 * unless one capture shows that the thread is not in the order of time.
 */
export function orderJoinedThreads({ project, forum, run }: CrawlContext): void {
  for (const id of threadsSeenOver(project, forum.id, 1)) {
    const posts = postsFrom(project, id, OPENING_ORDER);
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
