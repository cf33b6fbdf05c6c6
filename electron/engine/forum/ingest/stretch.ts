// A page is written into a stretch of its thread, at a cost that does not grow with the rest of the thread.
import {
  firstPosition,
  type Place,
  placeBefore,
  placeFrom,
  placesFrom,
  setPosition,
  threadsWithGaps,
} from '../../store/positions.ts';
import { postsAt, reindexTitle, type StoredPost } from '../../store/posts.ts';
import type { Project } from '../../store/project.ts';
import { notePlace } from '../../store/revisions.ts';
import { type Thread, threadById } from '../../store/threads.ts';

/** So many later posts, a page or a few, are simply moved along. More are moved far enough to stay put for long. */
const MOST_POSTS_SHIFTED = 100;
/** The room that is left for each missing page, in pages: they differ in length, and may gain posts. */
const ROOM_FOR_A_PAGE = 2;

/** Posts that follow each other in a thread, and their neighbours. */
export interface Stretch {
  posts: StoredPost[];
  before?: Place | undefined;
  after?: Place | undefined;
}

/** From one position up to, and without, another. The first post cannot be a neighbour, since nothing fits before it. */
export function stretchAt(project: Project, threadId: number, start: number, end: number): Stretch {
  const next = Math.max(end, 2);
  return {
    posts: start < next ? postsAt(project, threadId, start, next) : [],
    before: placeBefore(project, threadId, start),
    after: placeFrom(project, threadId, next),
  };
}

/** The posts of the pages from the lowest of these orders to the highest. */
export function stretchOfPages(project: Project, threadId: number, orders: number[]): Stretch {
  const [first, last] = [orders.reduce((a, b) => Math.min(a, b)), orders.reduce((a, b) => Math.max(a, b))];
  const start = firstPosition(project, threadId, (order) => order >= first);
  const end = firstPosition(project, threadId, (order) => order > last);
  return stretchAt(project, threadId, start, end);
}

/** Where a page goes that shows no stored post: after all of its order. */
export function stretchAfterPage(project: Project, threadId: number, pageOrder: number): Stretch {
  const end = firstPosition(project, threadId, (order) => order > pageOrder);
  return stretchAt(project, threadId, end, end);
}

function moveTo(project: Project, { id, position: now }: Place, position: number, runId: number): void {
  if (position === now) return;
  notePlace(project, id, runId);
  setPosition(project, id, position);
}

/** Moves the posts after a stretch so that `count` fit into it, and gives the new position of the first of them. */
function makeRoom(
  project: Project,
  thread: Thread,
  before: Place | undefined,
  after: Place,
  count: number,
  runId: number,
): number {
  const later = placesFrom(project, thread.id, after.position);
  const roomBetween = (order: number, next: number): number =>
    later.length > MOST_POSTS_SHIFTED
      ? Math.min(thread.postCount, Math.ceil(ROOM_FOR_A_PAGE * count * (next - order)))
      : 0;
  let position = (before?.position ?? 0) + count;
  let order = before?.pageOrder ?? Number.NEGATIVE_INFINITY;
  const first = position + 1 + roomBetween(order, after.pageOrder);
  for (const place of later) {
    position += 1 + roomBetween(order, place.pageOrder);
    order = place.pageOrder;
    moveTo(project, place, position, runId);
  }
  return first;
}

/** Gives the posts that a stretch is to hold their positions. In a gap, they go where their page's order puts them. */
export function withPositions<Slot extends { pageOrder: number }>(
  project: Project,
  thread: Thread,
  { before, after }: Stretch,
  slots: Slot[],
  runId: number,
): (Slot & { position: number })[] {
  const [start, count] = [before?.position ?? 0, slots.length];
  let skipped = 0;
  if (after) {
    const end =
      after.position - start > count ? after.position : makeRoom(project, thread, before, after, count, runId);
    const share = before
      ? ((slots[0]?.pageOrder ?? 0) - before.pageOrder) / (after.pageOrder - before.pageOrder) || 0
      : 1;
    const room = end - start - 1;
    skipped = Math.max(0, Math.min(room - count, Math.round((room + count) * share) - count));
  }
  return slots.map((slot, at) => ({ ...slot, position: before || at > 0 ? start + skipped + at + 1 : 1 }));
}

/** Takes out the room that was left for pages to come, or by posts that were misread. */
export function closeGaps(project: Project, forumId: number, runId: number): void {
  for (const id of threadsWithGaps(project, forumId)) {
    for (const [at, place] of placesFrom(project, id, 1).entries()) moveTo(project, place, at + 1, runId);
    // The first post may have been deleted from before a gap.
    reindexTitle(project, threadById(project, id) as Thread);
  }
}
