import type { Project } from './project.ts';

/** One crawl or update, however often it is paused. */
export interface Run {
  id: number;
  kind: 'crawl' | 'update';
  /** 1 for an update that reads every page again. */
  isFull: 0 | 1;
  /** Whether lists are read to their end, or only as far as they have changed. */
  pass: 'all' | 'changes';
  requests: number;
  usefulRequests: number;
  startedAt: string;
  finishedAt: string | null;
}

export function latestRun(project: Project, forumId: number): Run | undefined {
  return project
    .sql<Run>(
      `SELECT id, kind, is_full AS isFull, pass, requests, useful_requests AS usefulRequests, started_at AS startedAt,
         finished_at AS finishedAt FROM runs WHERE forum_id = ? ORDER BY id DESC LIMIT 1`,
    )
    .get(forumId);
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
    .sql('UPDATE runs SET pass = ?, requests = ?, useful_requests = ?, finished_at = ? WHERE id = ?')
    .run(run.pass, run.requests, run.usefulRequests, run.finishedAt, run.id);
}
