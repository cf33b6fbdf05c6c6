import type { Cursor, ListPage } from '../../../shared/corpus.ts';
import type { BoardEntry, ForumEntry, Outlined, ThreadEntry } from '../../../shared/reading.ts';
import { pageOfIds } from './corpus-paging.ts';
import type { Project } from './project.ts';
import { BOARD_FAMILY } from './search-filter.ts';

export const forumEntries = (project: Project): ForumEntry[] =>
  project.sql<ForumEntry>('SELECT id, name, entry_url AS url FROM forums ORDER BY id').all();

/** The boards of every forum, in the order in which they were found. */
export const boardEntries = (project: Project): BoardEntry[] =>
  project.sql<BoardEntry>('SELECT id, forum_id AS forumId, parent_id AS parentId, title FROM boards ORDER BY id').all();

/** A forum's boards, each followed by those under it. */
export function boardOutline(project: Project, forumId: number): (BoardEntry & Outlined)[] {
  const boards = boardEntries(project).filter((board) => board.forumId === forumId);
  const below = Map.groupBy(boards, (board) => board.parentId);
  const outline = new Map<number, BoardEntry & Outlined>();
  const add = (board: BoardEntry, depth: number): void => {
    if (outline.has(board.id)) return;
    outline.set(board.id, { ...board, depth });
    for (const child of below.get(board.id) ?? []) add(child, depth + 1);
  };
  // The second round takes in boards whose parents are missing, or form a ring.
  for (const board of [...(below.get(null) ?? []), ...boards]) add(board, 0);
  return [...outline.values()];
}

export const threadsInForum = (project: Project, forumId: number): number =>
  project.sql<number>('SELECT count(*) FROM threads WHERE forum_id = ?').pluck().get(forumId) as number;

export const threadsInBoard = (project: Project, boardId: number): number =>
  project.sql<number>('SELECT count(*) FROM threads WHERE board_id = ?').pluck().get(boardId) as number;

export function boardIdOfThread(project: Project, threadId: number): number | null {
  return project.sql<number | null>('SELECT board_id FROM threads WHERE id = ?').pluck().get(threadId) ?? null;
}

export function threadEntry(project: Project, id: number): ThreadEntry | undefined {
  return project
    .sql<ThreadEntry>(
      `SELECT id, forum_id AS forumId, title, board, url, post_count AS posts, last_posted_at AS lastPostedAt, gone_at AS goneAt,
         (SELECT author FROM thread_posts WHERE thread_id = threads.id ORDER BY position LIMIT 1) AS author
       FROM threads WHERE id = ?`,
    )
    .get(id);
}

/** The threads of a board and those under it, or of a whole forum, the latest first. */
export function threadIds(
  project: Project,
  place: { forumId: number; boardId?: number },
  after: Cursor | null,
  size: number,
): ListPage<number> {
  const isLeaf = place.boardId && !project.sql('SELECT 1 FROM boards WHERE parent_id = ?').get(place.boardId);
  // Several boards' threads are in order only in the forum's index, so the plus sign keeps SQLite from the board's.
  const inFamily = place.boardId ? ` AND +board_id IN (${BOARD_FAMILY})` : '';
  const where = isLeaf ? 'board_id = @boardId' : `forum_id = @forumId${inFamily}`;
  const list = { source: 'threads', where, parameters: place, time: 'last_posted_at', id: 'id' };
  return pageOfIds(project, list, 'newest', after, size);
}
