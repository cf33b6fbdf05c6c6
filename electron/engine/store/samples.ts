import type { Project } from './project.ts';

/** Keeps `@most` rows, evenly spread over those that are numbered `rank` from 0, of `total`. */
const EVENLY = '(rank * @most) % total < @most';

export interface StoredThreadPage {
  pageId: number;
  listKey: string;
}

const CRAWLED = "frontier.forum_id = @forumId AND frontier.kind = 'thread' AND state = 'done'";

export const threadPageCount = (project: Project, forumId: number): number =>
  project.sql<number>(`SELECT count(*) FROM frontier WHERE ${CRAWLED}`).pluck().get({ forumId }) ?? 0;

/** Crawled thread pages, spread over their keys: the same, in whatever order they were fetched. */
export const spreadThreadPages = (project: Project, forumId: number, most: number): StoredThreadPage[] =>
  project
    .sql<StoredThreadPage>(
      `SELECT pages.id AS pageId, list_key AS listKey
       FROM (SELECT key, list_key, row_number() OVER (ORDER BY key) - 1 AS rank, count(*) OVER () AS total
             FROM frontier WHERE ${CRAWLED}) AS ranked
         CROSS JOIN pages ON ifnull(pages.forum_id, 0) = @forumId AND pages.key = ranked.key
       WHERE ${EVENLY} ORDER BY rank`,
    )
    .all({ forumId, most });

export interface SampledThread {
  id: number;
  key: string;
  url: string;
  title: string;
  postCount: number;
  /** 0 while any of its pages waits or has failed. */
  isWhole: 0 | 1;
}

/** Threads that are still on the site, spread over their keys. */
export const spreadThreads = (project: Project, forumId: number, most: number): SampledThread[] =>
  project
    .sql<SampledThread>(
      `SELECT id, key, url, title, post_count AS postCount, NOT EXISTS (SELECT 1 FROM frontier
           WHERE forum_id = @forumId AND list_key = threads.key AND +state IN ('waiting', 'failed')) AS isWhole
       FROM (SELECT id, row_number() OVER (ORDER BY key) - 1 AS rank, count(*) OVER () AS total
             FROM threads WHERE forum_id = @forumId) CROSS JOIN threads USING (id)
       WHERE ${EVENLY} AND gone_at IS NULL ORDER BY rank`,
    )
    .all({ forumId, most });

export interface SampledPost {
  position: number;
  author: string | null;
  postedAt: string | null;
  postedText: string | null;
  timeIsRelative: 0 | 1;
  fetchedAt: string;
  isGone: 0 | 1;
  /** 1 if it has no words, quote, picture or file. */
  isBlank: 0 | 1;
}

const POSTS = `SELECT position, author, posted_at AS postedAt, posted_text AS postedText, time_is_relative AS timeIsRelative,
  fetched_at AS fetchedAt, gone_at NOT NULL AS isGone,
  text = '' AND quotes = '[]' AND images = '[]' AND attachments = '[]' AS isBlank FROM thread_posts WHERE thread_id = @id`;

/** A thread's first post and its last few, in order. */
export const endsOfThread = (project: Project, { id, postCount }: SampledThread, last: number): SampledPost[] =>
  project
    .sql<SampledPost>(`${POSTS} AND position = 1 UNION ALL ${POSTS} AND position > @after ORDER BY position`)
    .all({ id, after: Math.max(1, postCount - last) });
