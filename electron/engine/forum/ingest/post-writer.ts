import { digest } from '../../digest.ts';
import {
  insertPost,
  movePost,
  type PostPlace,
  postsFrom,
  refreshPost,
  type Sighting,
  type StoredPost,
} from '../../store/posts.ts';
import type { Project } from '../../store/project.ts';
import { isReply } from '../../store/replies.ts';
import type { Thread } from '../../store/threads.ts';
import type { IdentifiedPost } from './post-identity.ts';
import { linkRepliesIfDue } from './replies.ts';

/** An opening post in markup of its own comes before every page, whichever page shows it. */
export const OPENING_ORDER = -1;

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

function slotOf(item: IdentifiedPost, index: number, { pageId, pageOrder }: PageVisit): Slot {
  const { stored, post } = item;
  const isRepeatedOpening =
    stored?.position === 1 && stored.pageId !== null && stored.pageOrder < pageOrder && (index === 0 || post.isOpening);
  if (stored && isRepeatedOpening) return { item, stored, pageId: stored.pageId, pageOrder: stored.pageOrder };
  return { item, stored, pageId, pageOrder: post.isOpening ? OPENING_ORDER : pageOrder };
}

/** Joins the page's posts with the stored ones. A post that has left the page stays right after the one that it followed. */
function arrange(onPage: Slot[], tail: StoredPost[], { pageId, pageOrder, runId }: PageVisit): Slot[] {
  const slotById = new Map(onPage.map((slot) => [slot.stored?.id, slot]));
  const lastKnown = Math.max(0, ...onPage.map(({ stored }) => stored?.position ?? 0));
  // Deletions pull posts forward from later pages, and with them all that stood before those.
  const wasOvertaken = (stored: StoredPost): boolean =>
    stored.pageOrder > pageOrder && stored.position < lastKnown && stored.seenRunId < runId;
  const followers = new Map<Slot | undefined, Slot[]>();
  const elsewhere: Slot[] = [];
  let previous: Slot | undefined;
  for (const stored of tail) {
    const slot = slotById.get(stored.id);
    if (slot) previous = slot;
    else if (stored.pageOrder === pageOrder || wasOvertaken(stored)) {
      // Pages that a cursor names share one order, and keep their own posts.
      const isOnSiblingPage = stored.pageOrder === pageOrder && stored.pageId !== pageId;
      const slot = { stored, pageId: isOnSiblingPage ? stored.pageId : null, pageOrder };
      followers.set(previous, [...(followers.get(previous) ?? []), slot]);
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

function writeSlot(project: Project, thread: Thread, { item, stored }: Slot, place: PostPlace, visit: PageVisit): void {
  if (!stored) {
    const { post, key } = item as IdentifiedPost;
    insertPost(project, thread, `p${digest(thread.uid, key)}`, place, { ...visit, post, key });
    return;
  }
  if (item) {
    const post = visit.isRereading ? item.post : withBestTime(item);
    const editedAt = !visit.isRereading && post.text !== stored.text ? visit.fetchedAt : null;
    refreshPost(project, thread, stored, { ...visit, post, key: item.key }, editedAt);
  }
  const hasMoved =
    stored.position !== place.position || stored.pageId !== place.pageId || stored.pageOrder !== place.pageOrder;
  if (hasMoved) movePost(project, thread, { ...stored, ...item?.post }, place);
}

/** Stores one page's posts in their thread, keeps the thread's positions in order, and updates `thread`'s count and times. */
export function writePosts(project: Project, thread: Thread, posts: IdentifiedPost[], visit: PageVisit): void {
  const slots = posts.map((item, index) => slotOf(item, index, visit));
  // A repeated opening post stays where it is, which spares renumbering the whole thread for each of its pages.
  const isPinned = (slot: Slot): boolean =>
    slot.stored?.position === 1 && slot.stored.pageOrder === slot.pageOrder && slot.pageOrder < visit.pageOrder;
  for (const slot of slots.filter(isPinned)) writeSlot(project, thread, slot, { ...slot, position: 1 }, visit);
  const onPage = slots.filter((slot) => !isPinned(slot));

  const firstOrder = onPage.reduce(
    (least, slot) => Math.min(least, slot.pageOrder, slot.stored?.pageOrder ?? least),
    visit.pageOrder,
  );
  const tail = thread.postCount > 0 ? postsFrom(project, thread.id, firstOrder) : [];
  let position = thread.postCount - tail.length;
  for (const slot of arrange(onPage, tail, visit)) {
    writeSlot(project, thread, slot, { pageId: slot.pageId, pageOrder: slot.pageOrder, position: ++position }, visit);
  }

  thread.postCount = position;
  // Most threads are one page, on which nobody quotes.
  const isAllNew = position === posts.length && posts.every(({ stored }) => !stored);
  if (!isAllNew || posts.some(({ post }) => isReply(post))) linkRepliesIfDue(project, thread, posts.length);
  const newTimes = posts.map((item) => (item.stored ? null : item.post.postedAt));
  const times = [thread.firstPostedAt, thread.lastPostedAt, ...newTimes].filter((time) => time !== null).sort();
  thread.firstPostedAt = times[0] ?? null;
  thread.lastPostedAt = times.at(-1) ?? null;
}
