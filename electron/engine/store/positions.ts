// A thread's positions rise with its pages' orders. They count from 1 without a gap, except in the middle of a run.
import type { Project } from './project.ts';

export interface Place {
  id: number;
  position: number;
  pageOrder: number;
}

const SELECT = 'SELECT id, position, page_order AS pageOrder FROM thread_posts WHERE thread_id = ?';

/** A post that is on its way in from another thread is at 0, and has no place yet. */
export const placeBefore = (project: Project, threadId: number, position: number): Place | undefined =>
  project.sql<Place>(`${SELECT} AND position > 0 AND position < ? ORDER BY position DESC`).get(threadId, position);

export const placeFrom = (project: Project, threadId: number, position: number): Place | undefined =>
  project.sql<Place>(`${SELECT} AND position >= ? ORDER BY position`).get(threadId, position);

export const placesFrom = (project: Project, threadId: number, position: number): Place[] =>
  project.sql<Place>(`${SELECT} AND position >= ? ORDER BY position `).all(threadId, position);

/** The position from which on the posts' page orders pass a test. It is found by halving, which needs no further index. */
export function firstPosition(project: Project, threadId: number, isReached: (pageOrder: number) => boolean): number {
  const last = placeBefore(project, threadId, Number.MAX_SAFE_INTEGER);
  if (!last || !isReached(last.pageOrder)) return (last?.position ?? 0) + 1;
  let [low, high] = [1, last.position];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (isReached((placeFrom(project, threadId, middle) as Place).pageOrder)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function setPosition(project: Project, id: number, position: number): void {
  project.sql('UPDATE thread_posts SET position = ? WHERE id = ?').run(position, id);
}

export const threadsWithGaps = (project: Project, forumId: number): number[] =>
  project
    .sql<number>(
      `SELECT id FROM threads WHERE forum_id = ?
         AND (SELECT max(position) FROM thread_posts WHERE thread_id = threads.id) > post_count`,
    )
    .pluck()
    .all(forumId);

export function renumberPosts(project: Project, threadId: number): void {
  project
    .sql(
      `UPDATE thread_posts SET position = place FROM (
         SELECT id AS post_id, row_number() OVER (ORDER BY page_order, position, id) AS place FROM thread_posts WHERE thread_id = ?)
       WHERE id = post_id AND position <> place`,
    )
    .run(threadId);
}
