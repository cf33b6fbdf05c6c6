import { forgetPredictionsOfRun } from './code-upkeep.ts';
import { PAGE_COLUMNS } from './pages.ts';
import type { Project } from './project.ts';
import { REVISED_COLUMNS } from './revisions.ts';

/** The threads that hold a post which a run added, changed or moved, and those that it took one from. */
export const threadsTouchedBy = (project: Project, forumId: number, runId: number): number[] =>
  project
    .sql<number>(
      `SELECT thread_id FROM thread_posts WHERE forum_id = @forumId AND (run_id = @runId
         OR id IN (SELECT post_id FROM earlier_places WHERE run_id = @runId UNION SELECT post_id FROM revisions WHERE run_id = @runId))
       UNION SELECT threads.id FROM earlier_places JOIN threads ON uid = thread_uid WHERE run_id = @runId`,
    )
    .pluck()
    .all({ forumId, runId });

export const postsAddedBy = (
  project: Project,
  forumId: number,
  runId: number,
): { id: number; pageId: number | null }[] =>
  project
    .sql<{ id: number; pageId: number | null }>(
      'SELECT id, page_id AS pageId FROM thread_posts WHERE forum_id = ? AND run_id = ? ORDER BY position DESC',
    )
    .all(forumId, runId);

/** Gives the posts and pages the content and the places that they had before a run, and forgets the run's entries in the ledger. */
export function restoreBefore(project: Project, runId: number): void {
  forgetPredictionsOfRun(project, runId);
  const steps = [
    `UPDATE thread_posts SET (${REVISED_COLUMNS}) =
       (SELECT ${REVISED_COLUMNS} FROM revisions WHERE post_id = thread_posts.id AND run_id = @runId ORDER BY id)
     WHERE id IN (SELECT post_id FROM revisions WHERE run_id = @runId)`,
    // A post whose thread was merged away stays where it is now, on no page.
    `UPDATE thread_posts SET gone_at = place.gone_at, page_id = NULL, earlier_page_id = place.earlier_page_id
     FROM earlier_places AS place WHERE place.run_id = @runId AND post_id = id`,
    `UPDATE OR IGNORE thread_posts SET (thread_id, key, page_id, page_order, position, url) =
       (threads.id, place.key, place.page_id, place.page_order, place.position, place.url)
     FROM earlier_places AS place JOIN threads ON threads.uid = thread_uid WHERE place.run_id = @runId AND post_id = thread_posts.id`,
    `UPDATE pages SET (${PAGE_COLUMNS}) = (SELECT ${PAGE_COLUMNS} FROM earlier_pages WHERE page_id = pages.id AND run_id = @runId ORDER BY id)
     WHERE id IN (SELECT page_id FROM earlier_pages WHERE run_id = @runId)`,
    'DELETE FROM revisions WHERE run_id = @runId',
    'DELETE FROM earlier_places WHERE run_id = @runId',
    `DELETE FROM earlier_pages WHERE run_id = @runId AND id NOT IN (
       SELECT earlier_page_id FROM thread_posts WHERE earlier_page_id NOT NULL UNION SELECT earlier_page_id FROM revisions WHERE earlier_page_id NOT NULL)`,
  ];
  for (const step of steps) project.sql(step).run({ runId });
  project.sql('UPDATE runs SET undone_at = ?, hold = NULL WHERE id = ?').run(new Date().toISOString(), runId);
}

/** Deletes those of some pages that no post was read from, with their URLs. */
export function dropUnreadPages(project: Project, forumId: number, pageIds: number[]): void {
  const values = { forumId, ids: JSON.stringify(pageIds) };
  const unread = `SELECT value FROM json_each(@ids) EXCEPT SELECT page_id FROM thread_posts WHERE forum_id = @forumId
    EXCEPT SELECT page_id FROM earlier_pages`;
  project
    .sql(`DELETE FROM frontier WHERE forum_id = @forumId AND key IN (SELECT key FROM pages WHERE id IN (${unread}))`)
    .run(values);
  project.sql(`DELETE FROM pages WHERE id IN (${unread})`).run(values);
}
