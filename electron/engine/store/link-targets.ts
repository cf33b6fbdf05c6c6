import type { Search } from '../../../shared/search.ts';
import { MOST_NAMESAKES } from './posts.ts';
import type { Project } from './project.ts';
import { filterFor } from './search-filter.ts';

export interface TargetPost {
  id: number;
  threadId: number;
  threadUid: string;
  position: number;
  pageId: number | null;
  sitePostId: string | null;
  url: string;
}

const SELECT = `SELECT post.id, thread_id AS threadId, thread.uid AS threadUid, position, page_id AS pageId,
  site_post_id AS sitePostId, post.url FROM thread_posts AS post JOIN threads AS thread ON thread.id = thread_id`;

export const targetsWithSiteId = (project: Project, forumId: number, id: string): TargetPost[] =>
  project
    .sql<TargetPost>(`${SELECT} WHERE post.forum_id = ? AND site_post_id = ? LIMIT ${MOST_NAMESAKES}`)
    .all(forumId, id);

/** In order. */
export const targetsInThread = (project: Project, threadId: number): TargetPost[] =>
  project.sql<TargetPost>(`${SELECT} WHERE thread_id = ? ORDER BY position`).all(threadId);

export const pageUrl = (project: Project, id: number): string | undefined =>
  project.sql<string>('SELECT url FROM pages WHERE id = ?').pluck().get(id);

export const forumOfPage = (project: Project, id: number): number | null =>
  project.sql<number | null>('SELECT forum_id FROM pages WHERE id = ?').pluck().get(id) ?? null;

/** Tells by its id whether a post matches, from one byte for each post. */
export function matcherOfPosts(project: Project, search: Search): (postId: number) => boolean {
  const { source, where, parameters } = filterFor(project, search);
  const last = project.sql<number | null>('SELECT max(id) FROM thread_posts').pluck().get() ?? 0;
  const matches = new Uint8Array(last + 1);
  for (const id of project.sql<number>(`SELECT post.id FROM ${source} WHERE ${where}`).pluck().iterate(parameters))
    matches[id] = 1;
  return (postId) => matches[postId] === 1;
}

/** The language of most of each forum's posts. */
export const forumLanguages = (project: Project): Map<number, string> =>
  new Map(
    project
      .sql<[number, string]>(
        'SELECT forum_id, language FROM thread_posts WHERE language NOT NULL GROUP BY 1, 2 ORDER BY count(*)',
      )
      .raw()
      .all(),
  );
