import type { Project } from './project.ts';

/** What a row of a list says about its board or thread. */
export interface RowFacts {
  /** A digest of the row's links, such as those to the last post and its author. */
  links: string;
  /** Each number in the row, by its place in the markup. */
  numbers: Record<string, number>;
  /** The latest time in the row, in milliseconds. */
  time: number | null;
  timeIsRelative: boolean;
  /** The row's short texts, among which are its starter and its last poster. Version 1 stored none. */
  names?: string[];
}

/** Where and how a board or thread was last listed. */
export interface Listing {
  listKey: string;
  kind: 'index' | 'thread';
  boardId: number | null;
  /** The other lists that have shown it: boards that it is pinned in, lists of the latest threads, or the home (null). */
  otherBoardIds: (number | null)[];
  title: string;
  page: number;
  /** From 0 at the top of the page to 1 at its bottom. */
  rank: number;
  facts: RowFacts;
  seenAt: number;
  runId: number;
}

/** A row's numbers beside the number of things that were really found under it. */
export interface CountedRow {
  listKey: string;
  url: string;
  numbers: Record<string, number>;
  actual: number;
}

export function findListing(project: Project, forumId: number, listKey: string): Listing | undefined {
  const row = project
    .sql<Omit<Listing, 'facts' | 'otherBoardIds'> & { facts: string; otherBoardIds: string }>(
      `SELECT list_key AS listKey, kind, board_id AS boardId, other_board_ids AS otherBoardIds, title, page, rank, facts,
         seen_at AS seenAt, run_id AS runId
       FROM listings WHERE forum_id = ? AND list_key = ?`,
    )
    .get(forumId, listKey);
  return row && { ...row, facts: JSON.parse(row.facts), otherBoardIds: JSON.parse(row.otherBoardIds) };
}

export function saveListing(project: Project, forumId: number, listing: Listing): void {
  const { listKey, kind, boardId, title, page, rank, facts, seenAt, runId } = listing;
  const others = JSON.stringify(listing.otherBoardIds);
  project
    .sql(
      `INSERT OR REPLACE INTO listings (forum_id, list_key, kind, board_id, other_board_ids, title, page, rank, facts, seen_at, run_id)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    )
    .run(forumId, listKey, kind, boardId, others, title, page, rank, JSON.stringify(facts), seenAt, runId);
}

export function deleteListing(project: Project, forumId: number, listKey: string): void {
  project.sql('DELETE FROM listings WHERE forum_id = ? AND list_key = ?').run(forumId, listKey);
}

/** Notes that a thread's link in the lists redirects to an address with another key, which takes over its row. */
export function saveLanding(
  project: Project,
  forumId: number,
  listKey: string,
  to: { listKey: string; url: string },
): void {
  project.sql('REPLACE INTO landings (forum_id, list_key, url) VALUES (?, ?, ?)').run(forumId, listKey, to.url);
  project
    .sql('UPDATE OR IGNORE listings SET list_key = ? WHERE forum_id = ? AND list_key = ?')
    .run(to.listKey, forumId, listKey);
  deleteListing(project, forumId, listKey);
}

export const findLanding = (project: Project, forumId: number, listKey: string): string | undefined =>
  project.sql<string>('SELECT url FROM landings WHERE forum_id = ? AND list_key = ?').pluck().get(forumId, listKey);

/** Each thread's row beside its number of posts: 0 if its first page failed. Read it to the end, or leave it, before writing. */
export function* countedThreads(project: Project, forumId: number): Generator<CountedRow> {
  const rows = project
    .sql<Omit<CountedRow, 'numbers'> & { numbers: string }>(
      `SELECT key AS listKey, url, facts -> 'numbers' AS numbers, post_count AS actual
       FROM threads JOIN listings ON listings.forum_id = threads.forum_id AND list_key = key
       WHERE threads.forum_id = @forumId AND gone_at IS NULL
       UNION ALL
       SELECT list_key, url, facts -> 'numbers', 0 FROM frontier JOIN listings USING (forum_id, list_key)
       WHERE forum_id = @forumId AND state = 'failed' AND frontier.kind = 'thread' AND frontier.page = 0
         AND NOT EXISTS (SELECT 1 FROM threads WHERE forum_id = @forumId AND key = list_key)`,
    )
    .iterate({ forumId });
  for (const row of rows) yield { ...row, numbers: JSON.parse(row.numbers) };
}

/** The kinds of row that were seen in a run or after it. */
export const listedKinds = (project: Project, forumId: number, runId: number): Listing['kind'][] =>
  project
    .sql<Listing['kind']>('SELECT DISTINCT kind FROM listings WHERE forum_id = ? AND run_id >= ?')
    .pluck()
    .all(forumId, runId);

/** Rows and posts may round a time differently. */
const ROUNDING_SECONDS = 60;

/** The keys of the threads whose rows give an exact time after their last stored post's. */
export const threadsListedLater = (project: Project, forumId: number): string[] =>
  project
    .sql<string>(
      `SELECT key FROM threads JOIN listings ON listings.forum_id = threads.forum_id AND list_key = key
       WHERE threads.forum_id = ? AND gone_at IS NULL AND NOT facts ->> 'timeIsRelative'
         AND (facts ->> 'time') / 1000 > unixepoch(last_posted_at) + ${ROUNDING_SECONDS}`,
    )
    .pluck()
    .all(forumId);
