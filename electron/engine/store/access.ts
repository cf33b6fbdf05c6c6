import type { Project } from './project.ts';

/** The ways of fetching that show more than a guest without scripts sees. */
export interface Access {
  signedIn: boolean;
  render: boolean;
}

/** All the ways in which a forum was ever fetched. */
export interface PastAccess extends Access {
  /** Copies served at or before this time (ms) were made before the last of them was first used. */
  staleUntil: number;
}

export function pastAccessOf(project: Project, forumId: number): PastAccess {
  const stored = project.sql<string>('SELECT access FROM forums WHERE id = ?').pluck().get(forumId);
  return { signedIn: false, render: false, staleUntil: 0, ...JSON.parse(stored ?? '{}') };
}

export function savePastAccess(project: Project, forumId: number, access: PastAccess): void {
  project.sql('UPDATE forums SET access = ? WHERE id = ?').run(JSON.stringify(access), forumId);
}

/** When the forum's newest stored page was served (ms); 0 if it has none. */
export function lastServedAt(project: Project, forumId: number): number {
  const last = project
    .sql<string | null>('SELECT max(fetched_at) FROM pages WHERE ifnull(forum_id, 0) = ?')
    .pluck()
    .get(forumId);
  return last ? Date.parse(last) : 0;
}
