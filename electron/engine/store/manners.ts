import type { FetchManner } from '../../../shared/report.ts';
import type { Project } from './project.ts';

/** Oldest first. */
export const listManners = (project: Project, forumId: number): FetchManner[] =>
  JSON.parse(project.sql<string>('SELECT manners FROM forums WHERE id = ?').pluck().get(forumId) ?? '[]');

/** Notes how a forum is being fetched, unless it has been fetched like that before. */
export function recordManner(project: Project, forumId: number, manner: Omit<FetchManner, 'since'>): void {
  const known = listManners(project, forumId);
  if (known.some(({ since, ...other }) => JSON.stringify(other) === JSON.stringify(manner))) return;
  const all = JSON.stringify([...known, { since: new Date().toISOString(), ...manner }]);
  project.transaction(() => project.sql('UPDATE forums SET manners = ? WHERE id = ?').run(all, forumId));
}
