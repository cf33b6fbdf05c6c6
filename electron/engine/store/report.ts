import type { FrontierEntry } from './frontier.ts';
import type { Project } from './project.ts';

/** The first page of a board or thread that was wanted and is not stored. */
export interface UnfetchedPage extends Pick<FrontierEntry, 'listKey' | 'kind' | 'url' | 'state' | 'cause' | 'detail'> {
  title: string | null;
  /** Those of its row in a list. */
  numbers: Record<string, number>;
  /** Null where nothing of the thread is stored. */
  storedPosts: number | null;
}

/** Pages that were left for the chosen dates, or that only repeat another, were not wanted. */
export const unfetchedPages = (project: Project, forumId: number): UnfetchedPage[] =>
  project
    .sql<Omit<UnfetchedPage, 'numbers'> & { numbers: string | null }>(
      `SELECT frontier.list_key AS listKey, frontier.kind, frontier.url, state, cause, detail, min(frontier.page) AS page,
         ifnull(threads.title, listings.title) AS title, facts -> 'numbers' AS numbers, post_count AS storedPosts
       FROM frontier
         LEFT JOIN listings ON listings.forum_id = @forumId AND listings.list_key = frontier.list_key
         LEFT JOIN threads ON threads.forum_id = @forumId AND threads.key = frontier.list_key
       WHERE frontier.forum_id = @forumId AND state IN ('waiting', 'failed', 'skipped') AND frontier.kind <> 'other'
         AND (state <> 'skipped' OR cause IN ('robots', 'acts', 'private-address', 'bad-url', 'not-in-copy'))
         AND NOT EXISTS (SELECT 1 FROM pages WHERE ifnull(forum_id, 0) = @forumId AND key = frontier.key)
       GROUP BY frontier.list_key ORDER BY frontier.id`,
    )
    .all({ forumId })
    .map((row) => ({ ...row, numbers: JSON.parse(row.numbers ?? '{}') }));

/** For each board, or null for none, the posts that the rows of its threads state in a column. */
export function listedPostsByBoard(
  project: Project,
  forumId: number,
  { place, offset }: { place: string; offset: number },
): Map<number | null, number> {
  const rows = project
    .sql<[number | null, number]>(
      `SELECT iif(names_its_board, threads.board_id, listings.board_id),
         sum(coalesce((facts -> 'numbers' ->> @path) + @offset, post_count, 1))
       FROM listings LEFT JOIN threads ON threads.forum_id = listings.forum_id AND key = list_key
       WHERE listings.forum_id = @forumId AND kind = 'thread' GROUP BY 1`,
    )
    .raw()
    .all({ forumId, offset, path: `$.${JSON.stringify(place)}` });
  return new Map(rows);
}

export const postedSpan = (project: Project, forumId: number): { first: string | null; last: string | null } =>
  project
    .sql<{ first: string | null; last: string | null }>(
      'SELECT min(first_posted_at) AS first, max(last_posted_at) AS last FROM threads WHERE forum_id = ?',
    )
    .get(forumId) ?? { first: null, last: null };

export const gonePostCount = (project: Project, forumId: number): number =>
  project
    .sql<number>('SELECT count(*) FROM thread_posts WHERE forum_id = ? AND gone_at NOT NULL')
    .pluck()
    .get(forumId) ?? 0;

/** A forum's crawls and updates, taken together. */
interface RunTotals {
  runs: number;
  requests: number;
  startedAt: string | null;
}

export const runTotals = (project: Project, forumId: number): RunTotals =>
  project
    .sql<RunTotals>(
      'SELECT count(*) AS runs, ifnull(sum(requests), 0) AS requests, min(started_at) AS startedAt FROM runs WHERE forum_id = ?',
    )
    .get(forumId) as RunTotals;
