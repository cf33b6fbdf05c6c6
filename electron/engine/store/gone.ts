import type { Project } from './project.ts';
import { notePlaces } from './revisions.ts';

/**
 * The posts that a run which read every page again did not see. A thread with a page that could not be read is left
 * alone, unless the site says that the page is gone, or no longer lists it.
 */
const VANISHED = `gone_at IS NULL AND seen_run_id < @runId AND thread_id IN (
         SELECT id FROM threads WHERE forum_id = @forumId
           AND EXISTS (SELECT 1 FROM frontier WHERE forum_id = @forumId AND list_key = threads.key AND run_id = @runId)
           AND NOT EXISTS (
             SELECT 1 FROM frontier WHERE forum_id = @forumId AND list_key = threads.key AND +state != 'done'
               AND ifnull(cause, '') NOT IN ('not-found', 'repeat')
               AND NOT (cause IN ('no-posts', 'error-page') AND EXISTS
                 (SELECT 1 FROM listings WHERE forum_id = @forumId AND list_key = threads.key AND run_id < @runId)))
           AND NOT EXISTS (
             SELECT 1 FROM messages AS root JOIN messages ON messages.root_id = root.id
               JOIN frontier ON frontier.forum_id = @forumId AND list_key = messages.key
             WHERE root.forum_id = @forumId AND root.key = threads.key AND +state != 'done' AND cause IS NOT 'not-found'))`;

export const vanishedPosts = (project: Project, forumId: number, runId: number): { count: number; url: string } =>
  project
    .sql(`SELECT count(*) AS count, min(url) AS url FROM thread_posts WHERE ${VANISHED}`)
    .get({ forumId, runId }) as { count: number; url: string };

/** The stored pages that showed those posts. */
export const pagesOfVanished = (project: Project, forumId: number, runId: number): number[] =>
  project
    .sql<number>(`SELECT DISTINCT page_id FROM thread_posts WHERE page_id IN (SELECT id FROM pages) AND ${VANISHED}`)
    .pluck()
    .all({ forumId, runId });

/** Marks the threads that have no post left on the site, and unmarks the others. */
export function markGoneThreads(project: Project, forumId: number): void {
  project
    .sql(
      `UPDATE threads SET gone_at = iif(gone_at IS NULL, ?, NULL) WHERE forum_id = ?
         AND (gone_at NOT NULL) = EXISTS (SELECT 1 FROM thread_posts WHERE thread_id = threads.id AND gone_at IS NULL)`,
    )
    .run(new Date().toISOString(), forumId);
}

export function markVanished(project: Project, forumId: number, runId: number): void {
  const values = { forumId, runId };
  notePlaces(project, VANISHED, values);
  project
    .sql(`UPDATE thread_posts SET gone_at = @now WHERE ${VANISHED}`)
    .run({ ...values, now: new Date().toISOString() });
  markGoneThreads(project, forumId);
  const isGone =
    'forum_id = @forumId AND list_key IN (SELECT key FROM threads WHERE forum_id = @forumId AND gone_at NOT NULL)';
  project
    .sql(
      `UPDATE frontier SET state = 'skipped', cause = 'gone', detail = 'The thread is no longer on the site.' WHERE state = 'failed' AND ${isGone}`,
    )
    .run({ forumId });
  // Should the thread return, its row is then news to an update.
  project.sql(`DELETE FROM listings WHERE run_id < @runId AND ${isGone}`).run(values);
}

export interface MissingBoard {
  id: number;
  title: string;
  url: string;
  /** Its stored posts that are not gone, without those of its sub-boards. */
  posts: number;
}

/** The boards with posts that a run found empty, or no longer linked from the list that held them, with all below them. */
export const missingBoards = (project: Project, forumId: number, runId: number): MissingBoard[] =>
  project
    .sql<MissingBoard>(
      `WITH RECURSIVE
         tops AS (SELECT kind, list_key, state, cause FROM frontier
           WHERE forum_id = @forumId AND run_id = @runId AND page = 0 AND kind IN ('entry', 'index')),
         unseen AS (SELECT id, parent_id FROM boards WHERE forum_id = @forumId AND seen_run_id < @runId
           AND key NOT IN (SELECT list_key FROM tops WHERE state IN ('done', 'later'))),
         missing (id) AS (
           SELECT id FROM unseen WHERE iif(parent_id IS NULL,
             EXISTS (SELECT 1 FROM tops WHERE kind = 'entry' AND state = 'done'),
             (SELECT key FROM boards WHERE id = unseen.parent_id) IN (SELECT list_key FROM tops WHERE state = 'done'))
           UNION SELECT id FROM boards WHERE forum_id = @forumId AND key IN (SELECT list_key FROM tops WHERE cause = 'empty-list')
           UNION SELECT unseen.id FROM unseen JOIN missing ON missing.id = parent_id)
       SELECT boards.id, boards.title, boards.url, sum(post_count) AS posts
       FROM missing JOIN boards USING (id) JOIN threads ON board_id = boards.id AND gone_at IS NULL GROUP BY 1`,
    )
    .all({ forumId, runId });

/** No longer expects a board in any list, nor its threads in it. */
export function giveUpBoard(project: Project, forumId: number, id: number): void {
  project.sql('UPDATE boards SET seen_run_id = NULL WHERE id = ?').run(id);
  project.sql("DELETE FROM listings WHERE forum_id = ? AND board_id = ? AND kind = 'thread'").run(forumId, id);
  project
    .sql(
      `UPDATE frontier SET state = 'skipped', cause = 'gone', detail = 'The board is no longer on the site, or is empty.'
       WHERE forum_id = ? AND state = 'failed' AND list_key = (SELECT key FROM boards WHERE id = ?)`,
    )
    .run(forumId, id);
}
