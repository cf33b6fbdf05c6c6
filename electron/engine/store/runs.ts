import type { Hold, HoldCause, RunChanges, RunRecord } from '../../../shared/ledger.ts';
import type { Project } from './project.ts';

/** One crawl or update, however often it is paused. */
export interface Run {
  id: number;
  kind: 'crawl' | 'update';
  /** 1 for an update that reads every page again. */
  isFull: 0 | 1;
  /** 1 for the forum's first run, before which nothing was stored. */
  isFirst: 0 | 1;
  /** Whether lists are read to their end, or only as far as they have changed. */
  pass: 'all' | 'changes';
  requests: number;
  usefulRequests: number;
  startedAt: string;
  finishedAt: string | null;
  undoneAt: string | null;
  hold: Hold | null;
  /** The causes for which it is not held again. */
  accepted: HoldCause[];
}

const IS_FIRST = 'id = (SELECT min(id) FROM runs AS other WHERE other.forum_id = runs.forum_id)';

export function latestRun(project: Project, forumId: number): Run | undefined {
  const row = project
    .sql<Omit<Run, 'hold' | 'accepted'> & { hold: string | null; accepted: string }>(
      `SELECT id, kind, is_full AS isFull, ${IS_FIRST} AS isFirst, pass, requests, useful_requests AS usefulRequests,
         started_at AS startedAt, finished_at AS finishedAt, undone_at AS undoneAt, hold, accepted
       FROM runs WHERE forum_id = ? ORDER BY id DESC LIMIT 1`,
    )
    .get(forumId);
  return row && { ...row, hold: JSON.parse(row.hold ?? 'null'), accepted: JSON.parse(row.accepted) };
}

export function insertRun(
  project: Project,
  forumId: number,
  { kind, isFull, pass }: Pick<Run, 'kind' | 'isFull' | 'pass'>,
): Run {
  project
    .sql('INSERT INTO runs (forum_id, kind, is_full, pass, started_at) VALUES (?, ?, ?, ?, ?)')
    .run(forumId, kind, isFull, pass, new Date().toISOString());
  return latestRun(project, forumId) as Run;
}

export function saveRun(project: Project, run: Run): void {
  project
    .sql(
      'UPDATE runs SET pass = ?, requests = ?, useful_requests = ?, finished_at = ?, hold = ?, accepted = ? WHERE id = ?',
    )
    .run(
      run.pass,
      run.requests,
      run.usefulRequests,
      run.finishedAt,
      run.hold && JSON.stringify(run.hold),
      JSON.stringify(run.accepted),
      run.id,
    );
}

/** A post's `gone_at` after a run is the one that the next run to touch it noted, or else its present one. */
const GONE_AFTER = `(SELECT gone_at NOT NULL FROM (
  SELECT gone_at, run_id FROM earlier_places WHERE post_id = place.post_id
    AND run_id IN (SELECT id FROM runs WHERE forum_id = place.forum_id AND id > @runId)
  UNION ALL SELECT gone_at, NULL FROM thread_posts WHERE id = place.post_id ORDER BY 2 NULLS LAST LIMIT 1))`;

export const changesOfRun = (project: Project, runId: number): RunChanges =>
  project
    .sql<RunChanges>(
      `SELECT (SELECT count(DISTINCT post_id) FROM revisions WHERE run_id = @runId) AS editedPosts,
         count(*) FILTER (WHERE is_gone > was_gone) AS gonePosts, count(*) FILTER (WHERE is_gone < was_gone) AS returnedPosts
       FROM (SELECT gone_at NOT NULL AS was_gone, ${GONE_AFTER} AS is_gone FROM earlier_places AS place WHERE run_id = @runId)`,
    )
    .get({ runId }) as RunChanges;

/** The latest first. `isKnown` is 0 for a run whose changes were not noted: the first, and those of format 1. */
export function runRecords(project: Project, forumId: number, most: number): (RunRecord & { isKnown: 0 | 1 })[] {
  return project
    .sql<Omit<RunRecord, keyof RunChanges> & { isKnown: 0 | 1 }>(
      `WITH added AS (SELECT run_id, count(*) AS count FROM thread_posts INDEXED BY posts_by_time WHERE forum_id = @forumId GROUP BY 1)
       SELECT id, iif(is_full, 'full-update', kind) AS kind, started_at AS startedAt, finished_at AS finishedAt, undone_at AS undoneAt,
         ifnull(count, 0) AS newPosts, has_ledger AND NOT ${IS_FIRST} AS isKnown
       FROM runs LEFT JOIN added ON run_id = id WHERE forum_id = @forumId ORDER BY id DESC LIMIT @most`,
    )
    .all({ forumId, most })
    .map((run) => ({ ...run, ...changesOfRun(project, run.id) }));
}

/** How many posts from before a run it has seen again. */
export const postsSeenAgain = (project: Project, forumId: number, runId: number): number =>
  project
    .sql<number>(
      'SELECT count(*) FROM thread_posts WHERE forum_id = @forumId AND seen_run_id = @runId AND run_id < @runId',
    )
    .pluck()
    .get({ forumId, runId }) as number;
