import type { Project } from './project.ts';

/** A capture of a copy that a forum has read, or is to read. */
export interface QueuedCapture {
  id: number;
  url: string;
  capturedAt: number;
  digest: string | null;
  /** The kind of its address, where no rule matches that. */
  shape: string | null;
  /** Lower goes first. */
  rank: number;
}

/** `empty` held nothing of the forum's, and `passed` was not read, since what it holds could be told without that. */
export type CaptureState = 'waiting' | 'read' | 'empty' | 'passed' | 'failed';

/** Forgets what is unread, which the copy at hand is about to name anew. With `all`, forgets what was read too. */
export function dropCaptures(project: Project, forumId: number, all: boolean): void {
  project
    .sql("DELETE FROM captures WHERE forum_id = ? AND (? OR state NOT IN ('read', 'empty'))")
    .run(forumId, Number(all));
}

/** Forgets the addresses outside the rules that gave nothing. Many are members' pages, and hold their names. */
export function dropStrayCaptures(project: Project, forumId: number): void {
  project.sql("DELETE FROM captures WHERE forum_id = ? AND shape NOT NULL AND state <> 'read'").run(forumId);
}

export function queueCapture(project: Project, forumId: number, capture: Omit<QueuedCapture, 'id'>): void {
  const { url, capturedAt, digest, shape, rank } = capture;
  project
    .sql('INSERT OR IGNORE INTO captures (forum_id, url, captured_at, digest, shape, rank) VALUES (?, ?, ?, ?, ?, ?)')
    .run(forumId, url, capturedAt, digest, shape, rank);
}

/** The oldest first, so that later texts take the place of earlier ones as they did on the site. */
export const waitingCaptures = (project: Project, forumId: number, count: number): QueuedCapture[] =>
  project
    .sql<QueuedCapture>(
      `SELECT id, url, captured_at AS capturedAt, digest, shape, rank FROM captures
       WHERE forum_id = ? AND state = 'waiting' ORDER BY rank, captured_at, id LIMIT ?`,
    )
    .all(forumId, count);

export function settleCapture(project: Project, id: number, state: CaptureState, problem: string | null = null): void {
  project.sql('UPDATE captures SET state = ?, problem = ? WHERE id = ?').run(state, problem, id);
}

export function deferCapture(project: Project, id: number, rank: number): void {
  project.sql('UPDATE captures SET rank = ? WHERE id = ?').run(rank, id);
}

export const isContentKnownAs = (project: Project, forumId: number, digest: string, state: CaptureState): boolean =>
  !!project.sql('SELECT 1 FROM captures WHERE digest = ? AND forum_id = ? AND state = ?').get(digest, forumId, state);

export const failedCaptures = (project: Project, forumId: number): { count: number; url: string; problem: string } =>
  project
    .sql<{ count: number; url: string; problem: string }>(
      "SELECT count(*) AS count, min(id), url, problem FROM captures WHERE forum_id = ? AND state = 'failed'",
    )
    .get(forumId) as { count: number; url: string; problem: string };

/** When the first and the last capture that was read were made. */
export function capturedSpan(project: Project, forumId: number): { first: string; last: string } | null {
  const [first, last] =
    project
      .sql<number[]>("SELECT min(captured_at), max(captured_at) FROM captures WHERE forum_id = ? AND state = 'read'")
      .raw()
      .get(forumId) ?? [];
  return first && last ? { first: new Date(first).toISOString(), last: new Date(last).toISOString() } : null;
}

/** Settles the pages that the copies link to and that were not read: those that are not stored are gaps. */
export function markGaps(project: Project, forumId: number, runId: number, cause: string, detail: string): void {
  // A page that was placed between two others, in this run or for a link of this run, is the one that they link to there.
  project
    .sql(
      `DELETE FROM frontier WHERE state <> 'done' AND id IN (
         SELECT next.id FROM frontier AS placed JOIN frontier AS next ON next.id = (SELECT id FROM frontier
           WHERE forum_id = placed.forum_id AND list_key = placed.list_key AND page > placed.page ORDER BY page)
         WHERE placed.forum_id = ? AND placed.page <> round(placed.page) AND (placed.run_id = ? OR next.state = 'later'))`,
    )
    .run(forumId, runId);
  const open = "forum_id = @forumId AND (state IN ('waiting', 'later') OR cause = @cause)";
  project
    .sql(
      `UPDATE frontier SET state = 'done', run_id = @runId, cause = NULL, detail = NULL WHERE ${open}
         AND EXISTS (SELECT 1 FROM pages WHERE ifnull(forum_id, 0) = @forumId AND key = frontier.key)`,
    )
    .run({ forumId, runId, cause });
  project
    .sql(`UPDATE frontier SET state = 'skipped', source = 'site', cause = @cause, detail = @detail WHERE ${open}`)
    .run({ forumId, cause, detail });
}

export const pageServedAt = (project: Project, pageId: number): number =>
  Date.parse(project.sql<string>('SELECT fetched_at FROM pages WHERE id = ?').pluck().get(pageId) ?? '');

/** The threads whose posts were last seen over more than so many days. */
export const threadsSeenOver = (project: Project, forumId: number, days: number): number[] =>
  project
    .sql<number>(
      `SELECT thread_id FROM thread_posts WHERE forum_id = ? GROUP BY thread_id
       HAVING julianday(max(fetched_at)) - julianday(min(fetched_at)) > ?`,
    )
    .pluck()
    .all(forumId, days);

/** When the first and the last of a thread's posts were last seen, in milliseconds. */
export const seenSpan = (project: Project, threadId: number): number[] =>
  (
    project
      .sql<string[]>('SELECT min(fetched_at), max(fetched_at) FROM thread_posts WHERE thread_id = ?')
      .raw()
      .get(threadId) ?? []
  ).map(Date.parse);
