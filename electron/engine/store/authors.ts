import type { Search } from '../../../shared/search.ts';
import { termsOf } from '../text/index-terms.ts';
import type { Project } from './project.ts';
import { filterFor } from './search-filter.ts';

/** Who a post is signed by. */
export interface Signature {
  forumId: number;
  author: string | null;
  accountId: number | null;
}

export interface AuthorTally extends Signature {
  author: string;
  forum: string;
  site: string | null;
  /** The account's id, present name and profile. */
  uid: string | null;
  name: string | null;
  url: string | null;
  posts: number;
  threads: number;
  threadsStarted: number;
  firstPostedAt: string | null;
  lastPostedAt: string | null;
}

/** The matching posts, counted for each name of each account. */
export function authorTallies(project: Project, search: Search): AuthorTally[] {
  const { where, parameters } = filterFor(project, search);
  return project
    .sql<AuthorTally>(
      `SELECT tally.*, forums.name AS forum, site, members.uid, members.name, members.url FROM (
         SELECT author, forum_id AS forumId, member_id AS accountId, count(*) AS posts, count(DISTINCT thread_id) AS threads,
           sum(position = 1) AS threadsStarted, min(posted_at) AS firstPostedAt, max(posted_at) AS lastPostedAt
         FROM thread_posts AS post INDEXED BY posts_by_author WHERE author NOT NULL AND ${where}
         GROUP BY author, forum_id, member_id
       ) AS tally CROSS JOIN forums ON forums.id = forumId LEFT JOIN members ON members.id = accountId`,
    )
    .all(parameters);
}

/** One account under all its names, or a guest. */
export interface Writer {
  forumId: number;
  names: string[];
  accountId: number | null;
}

const OWN_POSTS = `thread_posts AS post INDEXED BY posts_by_author
  WHERE author IN (SELECT value FROM json_each(@names)) AND forum_id = @forumId AND member_id IS @accountId`;
const valuesOf = ({ forumId, names, accountId }: Writer): object => ({
  forumId,
  accountId,
  names: JSON.stringify(names),
});

export function threadsWrittenIn(project: Project, writer: Writer, search: Search): number {
  const { where, parameters } = filterFor(project, search);
  const select = project.sql<number>(`SELECT count(DISTINCT thread_id) FROM ${OWN_POSTS} AND ${where}`);
  return select.pluck().get({ ...parameters, ...valuesOf(writer) }) ?? 0;
}

export const postsByYear = (project: Project, writer: Writer): [number, number][] =>
  project
    .sql<[number, number]>(
      `SELECT CAST(substr(posted_at, 1, 4) AS INTEGER), count(*) FROM ${OWN_POSTS} AND posted_at NOT NULL GROUP BY 1 ORDER BY 1`,
    )
    .raw()
    .all(valuesOf(writer));

/** A post, with all that says whom it answers. */
export interface AnsweringPost extends Signature {
  threadId: number;
  position: number;
  /** Null unless it may hold a mention. */
  text: string | null;
  /** As JSON, for each post that it leads to: the number of the quote (0 for none), the author and the account. */
  targets: string | null;
}

const ANSWERING = `post.forum_id AS forumId, post.author, post.member_id AS accountId, post.thread_id AS threadId, post.position,
  iif(instr(post.text, '@'), post.text, NULL) AS text,
  iif(post.reply_to_id IS NULL, NULL, (
    SELECT json_group_array(json_array(quote, target.author, target.member_id))
    FROM replies JOIN thread_posts AS target ON target.id = replies.reply_to_id WHERE post_id = post.id)) AS targets`;

export function answeringPosts(project: Project, search: Search): Iterable<AnsweringPost> {
  const { where, parameters } = filterFor(project, search);
  return project
    .sql<AnsweringPost>(`SELECT ${ANSWERING} FROM thread_posts AS post NOT INDEXED WHERE ${where}`)
    .iterate(parameters);
}

/** A writer's own posts, and all that may answer them. */
export function postsAround(project: Project, writer: Writer): Iterable<AnsweringPost> {
  const phrases = writer.names.map((name) => `text: "${termsOf(name).join(' ')}"`).join(' OR ');
  return project
    .sql<AnsweringPost>(
      `WITH own AS MATERIALIZED (SELECT id, thread_id, position FROM ${OWN_POSTS})
       SELECT ${ANSWERING} FROM thread_posts AS post WHERE +forum_id = @forumId AND id IN (
         SELECT id FROM own
         UNION ALL SELECT post_id FROM replies WHERE reply_to_id IN (SELECT id FROM own)
         UNION ALL SELECT id FROM thread_posts WHERE thread_id IN (SELECT thread_id FROM own WHERE position = 1)
         UNION ALL SELECT rowid FROM post_index(@phrases))`,
    )
    .iterate({ ...valuesOf(writer), phrases });
}

/** Who wrote a thread's first stored post. */
export const openerOf = (project: Project, threadId: number): Signature | undefined =>
  project
    .sql<Signature>(
      `SELECT forum_id AS forumId, author, member_id AS accountId FROM thread_posts INDEXED BY posts_in_order
       WHERE thread_id = ? AND position = 1`,
    )
    .get(threadId);
