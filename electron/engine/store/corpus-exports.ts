import type { Search } from '../../../shared/search.ts';
import type { Project } from './project.ts';
import { filterFor } from './search-filter.ts';

/** Runs `work` on one state of the project, whatever a crawl commits meanwhile. */
export async function inSnapshot<Result>(project: Project, work: () => Promise<Result>): Promise<Result> {
  project.db.exec('BEGIN');
  try {
    return await work();
  } finally {
    project.db.exec('COMMIT');
  }
}

/** Changes whenever another connection has committed. */
export const dataVersion = (project: Project): number => project.db.pragma('data_version', { simple: true }) as number;

const PAGES_WITH_GONE_POSTS =
  'SELECT page_id FROM thread_posts WHERE gone_at NOT NULL AND page_id NOT NULL AND earlier_page_id IS NULL';

/** Every stored page, or every page of a forum. A narrower search gives the pages that hold its posts. */
export function matchingPageIds(project: Project, search: Search): Iterable<number> {
  const { forumId = null, withoutGone, ...narrower } = search;
  const isFit = withoutGone ? `id NOT IN (${PAGES_WITH_GONE_POSTS})` : '1';
  if (!Object.values(narrower).some(Boolean)) {
    const select = `SELECT id FROM pages WHERE (@forumId IS NULL OR forum_id = @forumId) AND ${isFit} ORDER BY id`;
    return project.sql<number>(select).pluck().iterate({ forumId });
  }
  const { source, where, parameters } = filterFor(project, search);
  const select = `SELECT id FROM pages WHERE id IN (SELECT post.page_id FROM ${source} WHERE ${where}) AND ${isFit} ORDER BY id`;
  return project.sql<number>(select).pluck().iterate(parameters);
}

export interface ExportedThread {
  uid: string;
  forumId: number;
  boardId: number | null;
  title: string;
  author: string | null;
  posts: number;
  lastPostedAt: string | null;
}

/** The threads with matching posts, board by board, the latest first. */
export function matchingThreads(project: Project, search: Search): Iterable<ExportedThread> {
  const { source, where, parameters } = filterFor(project, search);
  return project
    .sql<ExportedThread>(
      `SELECT thread.uid, thread.forum_id AS forumId, thread.board_id AS boardId, thread.title, found.posts, found.lastPostedAt,
         (SELECT author FROM thread_posts WHERE thread_id = thread.id ORDER BY position LIMIT 1) AS author
       FROM (SELECT thread_id, count(*) AS posts, max(posted_at) AS lastPostedAt FROM ${source} WHERE ${where} GROUP BY 1) AS found
       JOIN threads AS thread ON thread.id = found.thread_id
       ORDER BY thread.forum_id, thread.board_id, found.lastPostedAt DESC`,
    )
    .iterate(parameters);
}

export const pseudonymKey = (project: Project): Buffer =>
  project.sql<Buffer>('SELECT key FROM pseudonym_key').pluck().get() as Buffer;

export interface Member {
  name: string;
  profileUrl: string | null;
  posts: number;
}

/** Everyone who wrote a post or was quoted in one. */
export function members(project: Project): Iterable<Member> {
  return project
    .sql<Member>(
      `SELECT name, max(url) AS profileUrl, sum(posts) AS posts FROM (
         SELECT author AS name, author_url AS url, 1 AS posts FROM thread_posts
         UNION ALL SELECT quote.value ->> 'author', NULL, 0 FROM thread_posts, json_each(quotes) AS quote WHERE quotes <> '[]'
         UNION ALL SELECT author, author_url, 0 FROM revisions
         UNION ALL SELECT quote.value ->> 'author', NULL, 0 FROM revisions, json_each(quotes) AS quote
       ) WHERE name <> '' GROUP BY name ORDER BY name`,
    )
    .iterate();
}

export interface NamedMember {
  id: number;
  uid: string;
  forumId: number;
  name: string;
  url: string;
}

/** Each member, once for every name that they have written under. */
export const namedMembers = (project: Project): NamedMember[] =>
  project
    .sql<NamedMember>(
      `SELECT members.id, uid, forum_id AS forumId, author AS name, url
       FROM (SELECT DISTINCT member_id, author FROM thread_posts) JOIN members ON members.id = member_id`,
    )
    .all();

/** The names of the taught fields that any post of the forum, or of the project, has. */
export const customNames = (project: Project, forumId: number | null = null): string[] =>
  project
    .sql<string>(
      `SELECT DISTINCT field.key FROM thread_posts INDEXED BY posts_with_custom, json_each(custom) AS field
       WHERE custom <> '{}' AND (@forumId IS NULL OR forum_id = @forumId) ORDER BY 1`,
    )
    .pluck()
    .all({ forumId });

export const postTotal = (project: Project): number =>
  project.sql<number>('SELECT count(*) FROM thread_posts').pluck().get() as number;

/** A thread's address for each forum. */
export const firstThreadUrls = (project: Project): string[] =>
  project
    .sql<string>('SELECT url FROM threads WHERE id IN (SELECT min(id) FROM threads GROUP BY forum_id)')
    .pluck()
    .all();
