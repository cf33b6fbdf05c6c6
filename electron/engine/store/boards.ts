import type { Project } from './project.ts';

export interface Board {
  id: number;
  key: string;
  url: string;
  title: string;
  parentId: number | null;
}

export interface BoardTotals extends Board {
  /** The numbers in the board's row, by their place in the markup. */
  numbers: Record<string, number>;
  listedThreads: number;
  threads: number;
  posts: number;
}

const COLUMNS = 'boards.id, key, url, boards.title, parent_id AS parentId';

export const listBoards = (project: Project, forumId: number): Board[] =>
  project.sql<Board>(`SELECT ${COLUMNS} FROM boards WHERE forum_id = ? ORDER BY id`).all(forumId);

export function insertBoard(project: Project, forumId: number, board: Omit<Board, 'id'>): Board {
  const { lastInsertRowid } = project
    .sql('INSERT INTO boards (forum_id, key, url, title, parent_id) VALUES (?, ?, ?, ?, ?)')
    .run(forumId, board.key, board.url, board.title, board.parentId);
  return { ...board, id: Number(lastInsertRowid) };
}

export function updateBoard(project: Project, { id, title, parentId }: Board): void {
  project.sql('UPDATE boards SET title = ?, parent_id = ? WHERE id = ?').run(title, parentId, id);
}

export function markBoardSeen(project: Project, id: number, runId: number): void {
  project.sql('UPDATE boards SET seen_run_id = ? WHERE id = ?').run(runId, id);
}

/** Its threads and sub-boards are then in no board, until a list or a trail names one. */
export function deleteBoard(project: Project, forumId: number, { id, key }: Board): void {
  project.sql('UPDATE threads SET board_id = NULL, names_its_board = 0 WHERE board_id = ?').run(id);
  project.sql('UPDATE boards SET parent_id = NULL WHERE forum_id = ? AND parent_id = ?').run(forumId, id);
  project.sql('DELETE FROM listings WHERE forum_id = ? AND list_key = ?').run(forumId, key);
  project.sql('DELETE FROM boards WHERE id = ?').run(id);
}

/** Follows the deletion of boards, whose row numbers may be given out again. */
export function unlistFromLostBoards(project: Project, forumId: number): void {
  project.sql("UPDATE listings SET other_board_ids = '[]' WHERE forum_id = ?").run(forumId);
  project
    .sql('UPDATE listings SET board_id = NULL WHERE forum_id = ? AND board_id NOT IN (SELECT id FROM boards)')
    .run(forumId);
}

export const listsThreads = (project: Project, forumId: number, key: string): boolean =>
  !!project
    .sql(
      `SELECT 1 FROM boards JOIN threads ON threads.board_id = boards.id AND gone_at IS NULL
         JOIN listings ON listings.forum_id = boards.forum_id AND list_key = threads.key AND listings.board_id = boards.id
       WHERE boards.forum_id = ? AND boards.key = ?`,
    )
    .get(forumId, key);

export const isNamedByThreads = (project: Project, { id, title }: Board): boolean =>
  !!project.sql('SELECT 1 FROM threads WHERE board_id = ? AND names_its_board AND board = ?').get(id, title);

/** The board that holds the forum's newest post. */
export const latestBoardId = (project: Project, forumId: number): number | undefined =>
  project
    .sql<number>(
      `SELECT id FROM boards WHERE forum_id = ?
       ORDER BY (SELECT max(last_posted_at) FROM threads WHERE board_id = boards.id) DESC LIMIT 1`,
    )
    .pluck()
    .get(forumId);

export function boardTotals(project: Project, forumId: number): BoardTotals[] {
  return project
    .sql<Omit<BoardTotals, 'numbers'> & { numbers: string | null }>(
      `WITH listed AS (
           SELECT iif(names_its_board, threads.board_id, listings.board_id) AS board_id, count(*) AS count
           FROM listings LEFT JOIN threads ON threads.forum_id = listings.forum_id AND key = list_key
           WHERE listings.forum_id = @forumId AND kind = 'thread' GROUP BY 1),
         stored AS (SELECT board_id, count(*) AS threads, sum(post_count) AS posts FROM threads WHERE forum_id = @forumId GROUP BY 1)
       SELECT ${COLUMNS}, facts -> 'numbers' AS numbers, ifnull(listed.count, 0) AS listedThreads,
         ifnull(stored.threads, 0) AS threads, ifnull(stored.posts, 0) AS posts
       FROM boards LEFT JOIN listings ON listings.forum_id = boards.forum_id AND list_key = key
         LEFT JOIN listed ON listed.board_id = boards.id LEFT JOIN stored ON stored.board_id = boards.id
       WHERE boards.forum_id = @forumId ORDER BY boards.id`,
    )
    .all({ forumId })
    .map((row) => ({ ...row, numbers: JSON.parse(row.numbers ?? '{}') }));
}
