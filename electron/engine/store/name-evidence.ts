import { termsOf } from '../text/index-terms.ts';
import type { NameEvidence, NameSample } from '../text/name-usage.ts';
import type { Project } from './project.ts';

/** Enough posts to tell a fifth of a name's uses from none. */
const SAMPLES = 40;

/** How the project's posts and titles use a name. */
export function nameEvidence(project: Project, name: string, allPosts: number): NameEvidence {
  const phrase = `{text title}: "${termsOf(name).join(' ')}"`;
  const ids = project.sql<number>('SELECT rowid FROM post_index(?)').pluck().all(phrase);
  if (ids.length === 0) return { ownPosts: 0, holders: 0, allPosts, samples: [] };
  const own = project.sql<number>('SELECT thread_id FROM thread_posts WHERE author = ?').pluck().all(name);
  const ownThreads = new Set(own);
  const select = project.sql<Omit<NameSample, 'isForeign'> & { threadId: number }>(
    `SELECT iif(position = 1, (SELECT title FROM threads WHERE id = thread_id) || char(10), '') || text AS text,
       language, thread_id AS threadId FROM thread_posts WHERE id = ?`,
  );
  const samples = ids
    .filter((_, rank) => (rank * SAMPLES) % ids.length < SAMPLES)
    .flatMap((id) => select.all(id))
    .map(({ threadId, ...post }) => ({ ...post, isForeign: !ownThreads.has(threadId) }));
  return { ownPosts: own.length, holders: ids.length, allPosts, samples };
}
