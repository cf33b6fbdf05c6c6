import { digest } from '../../digest.ts';
import { keepPage } from '../../store/pages.ts';
import {
  hasMoved,
  insertPost,
  markSeen,
  movePost,
  OPENING_ORDER,
  type PostPlace,
  postsOnPage,
  refreshPost,
  type Sighting,
  type StoredPost,
} from '../../store/posts.ts';
import type { Project } from '../../store/project.ts';
import { isReply } from '../../store/replies.ts';
import { addRevision, notePlace } from '../../store/revisions.ts';
import type { Thread } from '../../store/threads.ts';
import type { IdentifiedPost } from './post-identity.ts';
import { linkRepliesIfDue } from './replies.ts';
import { type Stretch, stretchAfterPage, stretchAt, stretchOfPages, withPositions } from './stretch.ts';

export interface PageVisit extends Omit<Sighting, 'post' | 'key'> {
  pageId: number;
  /** Where the page stands among its thread's pages. */
  pageOrder: number;
}

/** A place in the thread: for a post on this page, or for a stored one that only shifts. */
interface Slot {
  stored?: StoredPost;
  item?: IdentifiedPost;
  pageId: number | null;
  pageOrder: number;
}

/** Whether a page shows the opening post again that an earlier page of its thread holds. */
export const isRepeatedOpening = (
  { stored, post }: IdentifiedPost,
  index: number,
  threadId: number,
  pageOrder: number,
): boolean =>
  stored?.position === 1 &&
  stored.threadId === threadId &&
  stored.pageId !== null &&
  stored.pageOrder < pageOrder &&
  (index === 0 || post.isOpening);

function slotOf(thread: Thread, item: IdentifiedPost, index: number, { pageId, pageOrder }: PageVisit): Slot {
  const { stored, post } = item;
  if (stored && isRepeatedOpening(item, index, thread.id, pageOrder))
    return { item, stored, pageId: stored.pageId, pageOrder: stored.pageOrder };
  return { item, stored, pageId, pageOrder: post.isOpening ? OPENING_ORDER : pageOrder };
}

/** The stored posts that a page may put in another order. Pages that a cursor names share one order, however many they are. */
function stretchFor(project: Project, thread: Thread, onPage: Slot[], { pageId, pageOrder }: PageVisit): Stretch {
  if (thread.postCount === 0) return { posts: [] };
  const known = onPage.flatMap(({ stored }) => (stored?.threadId === thread.id ? stored : []));
  const orders = [pageOrder, ...[...onPage, ...known].map((one) => one.pageOrder)];
  if (orders.every((order) => order === pageOrder)) {
    const shown = postsOnPage(project, thread.id, pageId).filter((stored) => stored.pageOrder === pageOrder);
    const [first, last] = [shown[0], shown.at(-1)];
    if (!first && known.length === 0) return stretchAfterPage(project, thread.id, pageOrder);
    const isAsBefore = shown.length === onPage.length && shown.every(({ id }, at) => id === onPage[at]?.stored?.id);
    if (first && last && isAsBefore) return stretchAt(project, thread.id, first.position, last.position + 1);
  }
  return stretchOfPages(project, thread.id, orders);
}

/** Joins the page's posts with the stored ones. A post that has left the page stays right after the one that it followed. */
function arrange(onPage: Slot[], around: StoredPost[], { pageId, pageOrder, runId }: PageVisit): Slot[] {
  const slotById = new Map(onPage.map((slot) => [slot.stored?.id, slot]));
  const lastKnown = around.findLast(({ id }) => slotById.has(id))?.position ?? 0;
  // Deletions pull posts forward from later pages, and with them all that stood before those.
  const wasOvertaken = (stored: StoredPost): boolean =>
    stored.pageOrder > pageOrder && stored.position < lastKnown && stored.seenRunId < runId;
  const followers = new Map<Slot | undefined, Slot[]>();
  const elsewhere: Slot[] = [];
  let previous: Slot | undefined;
  for (const stored of around) {
    const slot = slotById.get(stored.id);
    if (slot) previous = slot;
    else if (stored.pageOrder === pageOrder || wasOvertaken(stored)) {
      // Pages that a cursor names share one order, and keep their own posts.
      const isOnSiblingPage = stored.pageOrder === pageOrder && stored.pageId !== pageId;
      if (!followers.has(previous)) followers.set(previous, []);
      followers.get(previous)?.push({ stored, pageId: isOnSiblingPage ? stored.pageId : null, pageOrder });
    } else elsewhere.push({ stored, pageId: stored.pageId, pageOrder: stored.pageOrder });
  }
  const page = [
    ...(followers.get(undefined) ?? []),
    ...onPage.flatMap((slot) => [slot, ...(followers.get(slot) ?? [])]),
  ];
  return [...elsewhere, ...page].sort((a, b) => a.pageOrder - b.pageOrder);
}

/** "Two years ago" is vaguer than the time that an earlier visit gave. */
function withBestTime({ post, stored }: IdentifiedPost): IdentifiedPost['post'] {
  if (!stored?.postedAt || (post.postedAt && !post.timeIsRelative)) return post;
  return { ...post, postedAt: stored.postedAt, timeIsRelative: stored.timeIsRelative === 1 };
}

export function addPost(
  project: Project,
  thread: Thread,
  { post, key }: IdentifiedPost,
  place: PostPlace,
  visit: Omit<Sighting, 'post' | 'key'>,
): number {
  let uid = `p${digest(thread.uid, key)}`;
  if (hasMoved(project, uid)) uid = `p${digest(uid, String(visit.runId), visit.fetchedAt)}`;
  return insertPost(project, thread, uid, place, { ...visit, post, key });
}

/** The earlier page that shows a post as it is stored. The caller has not yet replaced the latest copy. */
const pageShowing = (project: Project, { earlierPageId, pageId }: StoredPost, runId: number): number | null =>
  earlierPageId ?? (pageId && keepPage(project, pageId, runId));

/** Gives the content that the post has afterwards. What a change replaces becomes a revision. */
function revisePost(
  project: Project,
  thread: Thread,
  stored: StoredPost,
  item: IdentifiedPost,
  visit: PageVisit,
): Pick<StoredPost, 'text' | 'author'> {
  const { change, isDoubted, key } = item;
  const { runId, fetchedAt, isRereading } = visit;
  if (change || stored.goneAt) notePlace(project, stored.id, runId);
  const earlierPageId = change ? pageShowing(project, stored, runId) : stored.earlierPageId;
  if (change?.kind === 'gone' || isDoubted) {
    const goneAt = change?.kind === 'gone' ? (stored.goneAt ?? fetchedAt) : isRereading ? stored.goneAt : null;
    markSeen(project, { id: stored.id, seenRunId: runId, goneAt, earlierPageId });
    return stored;
  }
  if (change)
    addRevision(project, { postId: stored.id, runId, change: change.kind, replacedAt: fetchedAt, earlierPageId });
  const post = isRereading ? item.post : withBestTime(item);
  refreshPost(project, thread, stored, { ...visit, post, key }, change?.kind === 'text' ? fetchedAt : null);
  return post;
}

function writeSlot(project: Project, thread: Thread, { item, stored }: Slot, place: PostPlace, visit: PageVisit): void {
  if (!stored) return void addPost(project, thread, item as IdentifiedPost, place, visit);
  const isElsewhere =
    stored.threadId !== thread.id ||
    stored.position !== place.position ||
    stored.pageId !== place.pageId ||
    stored.pageOrder !== place.pageOrder;
  if (isElsewhere) notePlace(project, stored.id, visit.runId);
  const content = item ? revisePost(project, thread, stored, item, visit) : stored;
  if (place.pageId === null && stored.pageId !== null)
    markSeen(project, { ...stored, earlierPageId: pageShowing(project, stored, visit.runId) });
  // An opening post that has come from another thread is indexed anew, with or without this one's title.
  const position = stored.threadId === thread.id ? stored.position : Number(place.position !== 1);
  if (isElsewhere) movePost(project, thread, { ...content, id: stored.id, position }, place);
}

/** Stores one page's posts in their thread, keeps the thread's positions in order, and updates `thread`'s count and times. */
export function writePosts(project: Project, thread: Thread, posts: IdentifiedPost[], visit: PageVisit): void {
  const slots = posts.map((item, index) => slotOf(thread, item, index, visit));
  // A repeated opening post stays where it is, which spares renumbering the whole thread for each of its pages.
  const isPinned = (slot: Slot): boolean =>
    slot.stored?.position === 1 &&
    slot.stored.threadId === thread.id &&
    slot.stored.pageOrder === slot.pageOrder &&
    slot.pageOrder < visit.pageOrder;
  for (const slot of slots.filter(isPinned)) writeSlot(project, thread, slot, { ...slot, position: 1 }, visit);
  const onPage = slots.filter((slot) => !isPinned(slot));

  const stretch = stretchFor(project, thread, onPage, visit);
  const placed = withPositions(project, thread, stretch, arrange(onPage, stretch.posts, visit), visit.runId);
  for (const slot of placed) writeSlot(project, thread, slot, slot, visit);

  if (placed.length > stretch.posts.length) thread.vainVisits = 0;
  thread.postCount += placed.length - stretch.posts.length;
  // Most threads are one page, on which nobody quotes.
  const isAllNew = thread.postCount === posts.length && posts.every(({ stored }) => !stored);
  if (!isAllNew || posts.some(({ post }) => isReply(post))) linkRepliesIfDue(project, thread, posts.length);
  const newTimes = posts.map((item) =>
    item.stored?.threadId === thread.id && !item.change ? null : item.post.postedAt,
  );
  widenTimes(thread, newTimes);
}

export function widenTimes(thread: Thread, newTimes: (string | null)[]): void {
  const times = [thread.firstPostedAt, thread.lastPostedAt, ...newTimes].filter((time) => time !== null).sort();
  thread.firstPostedAt = times[0] ?? null;
  thread.lastPostedAt = times.at(-1) ?? null;
}
