import type { ForumCounts } from '../../../shared/forum.ts';
import type { Project } from './project.ts';

export function forumCounts(project: Project, forumId: number): ForumCounts {
  return project
    .sql<ForumCounts>(
      `SELECT (SELECT count(*) FROM boards WHERE forum_id = @forumId) AS boards,
         count(*) AS threads, ifnull(sum(post_count), 0) AS posts,
         (SELECT count(*) FROM pages WHERE ifnull(forum_id, 0) = @forumId) AS pages,
         (SELECT count(*) FROM frontier WHERE forum_id = @forumId AND state = 'waiting')
           + (SELECT count(*) FROM captures WHERE forum_id = @forumId AND state = 'waiting') AS waiting,
         (SELECT count(*) FROM frontier WHERE forum_id = @forumId AND state = 'failed') AS failed
       FROM threads WHERE forum_id = @forumId`,
    )
    .get({ forumId }) as ForumCounts;
}

/** The mean size of a page of the forum, as fetched, from a sample. */
export function meanPageBytes(project: Project, forumId: number, sample: number): number {
  return (
    project
      .sql<number>('SELECT avg(size) FROM (SELECT size FROM pages WHERE ifnull(forum_id, 0) = ? LIMIT ?)')
      .pluck()
      .get(forumId, sample) ?? 0
  );
}
