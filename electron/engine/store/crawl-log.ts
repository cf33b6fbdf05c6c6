import type { CrawlSample, NumberedRequest } from '../../../shared/ipc/crawl.ts';
import type { Project } from './project.ts';

export const loadGrowth = (project: Project, forumId: number): CrawlSample[] =>
  JSON.parse(project.sql<string>('SELECT growth FROM forums WHERE id = ?').pluck().get(forumId) ?? '[]');

export function saveGrowth(project: Project, forumId: number, samples: CrawlSample[]): void {
  project.transaction(() =>
    project.sql('UPDATE forums SET growth = ? WHERE id = ?').run(JSON.stringify(samples), forumId),
  );
}

/** The requests that brought the forum's latest pages, the newest first. How long they took is not stored. */
export const storedRequests = (project: Project, forumId: number, count: number): NumberedRequest[] =>
  project
    .sql<Pick<NumberedRequest, 'id' | 'at' | 'url' | 'kind' | 'status' | 'bytes'>>(
      `SELECT id, 1000 * unixepoch(fetched_at) AS at, url, kind, status, size AS bytes FROM pages
       WHERE ifnull(forum_id, 0) = ? ORDER BY fetched_at DESC, id DESC LIMIT ?`,
    )
    .all(forumId, count)
    .map((row) => ({ ...row, elapsedMs: null, wasCached: false, error: null }));
