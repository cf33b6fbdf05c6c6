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
  /** How many updates have looked in vain for the replies that its row shows. */
  vainVisits: 0,
  firstPostedAt: null as string | null,
  lastPostedAt: null as string | null,
};
export type Thread = typeof BLANK & { id: number; uid: string; forumId: number; key: string; url: string };

const SAVED = ['key', 'url', ...Object.keys(BLANK)];
const SELECT = `SELECT ${selectList(['id', 'uid', 'forumId', ...SAVED])} FROM threads`;
const SAVE = `UPDATE threads SET ${SAVED.map((name) => `${columnOf(name)} = @${name}`)},
  gone_at = iif(EXISTS (SELECT 1 FROM thread_posts WHERE thread_id = threads.id AND gone_at IS NULL), NULL,
    ifnull(gone_at, (SELECT max(gone_at) FROM thread_posts WHERE thread_id = threads.id)))
  WHERE id = @id`;

export const findThread = (project: Project, forumId: number, key: string): Thread | undefined =>
  project.sql<Thread>(`${SELECT} WHERE forum_id = ? AND key = ?`).get(forumId, key);

export const findThreadByOpening = (project: Project, forumId: number, openingKey: string): Thread | undefined =>
  project.sql<Thread>(`${SELECT} WHERE opening_key = ? AND +forum_id = ?`).get(openingKey, forumId);

export const threadById = (project: Project, id: number): Thread | undefined =>
  project.sql<Thread>(`${SELECT} WHERE id = ?`).get(id);

export const listThreadUrls = (project: Project, forumId: number): Pick<Thread, 'id' | 'url'>[] =>
  project.sql<Thread>('SELECT id, url FROM threads WHERE forum_id = ?').all(forumId);

/** The threads none of whose pages is among the forum's URLs. */
export const threadsOffQueue = (project: Project, forumId: number): Pick<Thread, 'id' | 'url'>[] =>
  project
    .sql<Thread>(
      `SELECT id, url FROM threads WHERE forum_id = ?
         AND NOT EXISTS (SELECT 1 FROM frontier WHERE forum_id = threads.forum_id AND list_key = threads.key)`,
    )
    .all(forumId);

export const isThreadIdTaken = (project: Project, uid: string): boolean =>
  !!project.sql('SELECT 1 FROM threads WHERE uid = ?').get(uid);

export function insertThread(project: Project, thread: Pick<Thread, 'uid' | 'forumId' | 'key' | 'url'>): Thread {
  const { lastInsertRowid } = project
    .sql("INSERT INTO threads (uid, forum_id, key, url, title) VALUES (?, ?, ?, ?, '')")
    .run(thread.uid, thread.forumId, thread.key, thread.url);
  return { ...thread, ...BLANK, id: Number(lastInsertRowid) };
}

/** Saves a thread whose posts have just been written. It is gone if all of them are. */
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

export function moveThread(project: Project, forumId: number, key: string, board: { id: number; title: string }): void {
  project
    .sql('UPDATE threads SET board_id = ?, board = ? WHERE forum_id = ? AND key = ? AND NOT names_its_board')
    .run(board.id, board.title, forumId, key);
}
