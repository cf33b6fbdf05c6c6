import type { ThreadExtras } from '../../../shared/page.ts';
import { columnOf, selectList } from './columns.ts';
import type { Project } from './project.ts';

/** The columns of a thread that a crawl fills in, as they are at first. */
const BLANK = {
  boardId: null as number | null,
  title: '',
  board: null as string | null,
  /** 1 if its own page names its board, which no list then overrules. */
  namesItsBoard: 0,
  /** A digest of the opening post, by which a thread is recognised under a new URL. */
  openingKey: null as string | null,
  postCount: 0,
  /** How many posts were written since its replies were last linked. */
  unlinkedPosts: 0,
  firstPostedAt: null as string | null,
  lastPostedAt: null as string | null,
};
export type Thread = typeof BLANK & { id: number; uid: string; forumId: number; key: string; url: string };

const SAVED = ['key', 'url', ...Object.keys(BLANK)];
const SELECT = `SELECT ${selectList(['id', 'uid', 'forumId', ...SAVED])} FROM threads`;
const SAVE = `UPDATE threads SET ${SAVED.map((name) => `${columnOf(name)} = @${name}`)},
  gone_at = iif(gone_at IS NULL OR EXISTS (SELECT 1 FROM thread_posts WHERE thread_id = threads.id AND gone_at IS NULL), NULL, gone_at)
  WHERE id = @id`;

export const findThread = (project: Project, forumId: number, key: string): Thread | undefined =>
  project.sql<Thread>(`${SELECT} WHERE forum_id = ? AND key = ?`).get(forumId, key);

export const findThreadByOpening = (project: Project, forumId: number, openingKey: string): Thread | undefined =>
  project.sql<Thread>(`${SELECT} WHERE opening_key = ? AND +forum_id = ?`).get(openingKey, forumId);

export function insertThread(project: Project, thread: Pick<Thread, 'uid' | 'forumId' | 'key' | 'url'>): Thread {
  const { lastInsertRowid } = project
    .sql("INSERT INTO threads (uid, forum_id, key, url, title) VALUES (?, ?, ?, ?, '')")
    .run(thread.uid, thread.forumId, thread.key, thread.url);
  return { ...thread, ...BLANK, id: Number(lastInsertRowid) };
}

/** Saves a thread whose posts have just been written. One that was gone is back if any of them is. */
export function saveThread(project: Project, thread: Thread): void {
  project.sql(SAVE).run(thread);
}

export function saveExtras(project: Project, threadId: number, { tags, prefix, poll }: ThreadExtras): void {
  project
    .sql('UPDATE threads SET tags = ?, prefix = ?, poll = ? WHERE id = ?')
    .run(JSON.stringify(tags), prefix, poll && JSON.stringify(poll), threadId);
}

export function deleteEmptyThread(project: Project, id: number): void {
  project.sql('DELETE FROM outside_quotes WHERE thread_id = ?').run(id);
  project.sql('DELETE FROM threads WHERE id = ?').run(id);
}

/** Derives each thread's count and times from its posts again, after posts were changed or removed. */
export function recountThreads(project: Project, forumId: number): void {
  project
    .sql(
      `UPDATE threads SET (post_count, first_posted_at, last_posted_at) =
         (SELECT count(*), min(posted_at), max(posted_at) FROM thread_posts WHERE thread_id = threads.id) WHERE forum_id = ?`,
    )
    .run(forumId);
}

/**
 * After a run that read every page again: marks the posts that it did not see, and the threads that have no other.
 * A thread with a page that could not be read is left alone, unless the site says that the page is gone, or no longer lists it.
 */
export function markVanished(project: Project, forumId: number, runId: number): number {
  const values = { forumId, runId, now: new Date().toISOString() };
  const { changes } = project
    .sql(
      `UPDATE thread_posts SET gone_at = @now WHERE gone_at IS NULL AND seen_run_id < @runId AND thread_id IN (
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
             WHERE root.forum_id = @forumId AND root.key = threads.key AND +state != 'done' AND cause IS NOT 'not-found'))`,
    )
    .run(values);
  project
    .sql(
      `UPDATE threads SET gone_at = @now WHERE forum_id = @forumId AND gone_at IS NULL
         AND NOT EXISTS (SELECT 1 FROM thread_posts WHERE thread_id = threads.id AND gone_at IS NULL)`,
    )
    .run({ forumId, now: values.now });
  project
    .sql(
      `UPDATE frontier SET state = 'skipped', cause = 'gone', detail = 'The thread is no longer on the site.'
       WHERE forum_id = @forumId AND state = 'failed' AND list_key IN (SELECT key FROM threads WHERE forum_id = @forumId AND gone_at NOT NULL)`,
    )
    .run({ forumId });
  return changes;
}

export function moveThread(project: Project, forumId: number, key: string, board: { id: number; title: string }): void {
  project
    .sql('UPDATE threads SET board_id = ?, board = ? WHERE forum_id = ? AND key = ? AND NOT names_its_board')
    .run(board.id, board.title, forumId, key);
}
