import type { Post } from '../../../shared/page.ts';
import { assessText } from '../text/assess.ts';
import type { Usage } from '../text/name-usage.ts';
import { forgetPredictions } from './code-upkeep.ts';
import type { Project } from './project.ts';

/** Something by which an erased member is known again, as a keyed digest. The rest is set for a name in text. */
export interface ErasedMark {
  digest: string;
  length: number | null;
  /** `start`: the first words of a longer name. */
  usage: Usage | 'start' | null;
  isCommon: 0 | 1;
  /** The key of the digest, where that is another project's. */
  secret: string | null;
}

export const erasedMarks = (project: Project, forumId: number): ErasedMark[] =>
  project
    .sql<ErasedMark>('SELECT digest, length, usage, is_common AS isCommon, secret FROM erased_marks WHERE forum_id = ?')
    .all(forumId);

export const forumsWithErasures = (project: Project): number[] =>
  project.sql<number>('SELECT DISTINCT forum_id FROM erased_marks').pluck().all();

export function saveErasedMarks(project: Project, forumId: number, marks: Iterable<ErasedMark>): void {
  const insert = project.sql(
    'REPLACE INTO erased_marks VALUES (@forumId, @digest, @length, @usage, @isCommon, @secret)',
  );
  for (const mark of marks) insert.run({ forumId, ...mark });
}

export interface Byline {
  name: string;
  memberId: number | null;
  /** What `memberKeyOf` gave for the profile. */
  key: string | null;
}

/** Every name that the forum's posts are or were signed with, once for each account. */
export const bylinesOf = (project: Project, forumId: number): Byline[] =>
  project
    .sql<Byline>(
      `SELECT author AS name, member_id AS memberId, key FROM (
         SELECT DISTINCT author, member_id FROM thread_posts INDEXED BY posts_by_author WHERE forum_id = @forumId
         UNION SELECT author, member_id FROM revisions WHERE forum_id = @forumId
       ) LEFT JOIN members ON members.id = member_id WHERE author NOT NULL`,
    )
    .all({ forumId });

/** A post, or an earlier version of one. */
export interface Version extends Pick<Post, 'author' | 'text' | 'html' | 'links' | 'images' | 'attachments'> {
  table: 'thread_posts' | 'revisions';
  id: number;
  postId: number;
  threadId: number;
  pageId: number | null;
  sitePostId: string | null;
  url: string;
  quotes: Pick<Post['quotes'][number], 'author' | 'text'>[];
  custom?: Record<string, string>;
}

const LISTS = ['quotes', 'links', 'images', 'attachments'] as const;
const CONTENT = ['author', 'text', 'html', ...LISTS].map((name) => `version.${name}`).join(', ');
const PLACE = 'post.id AS postId, thread_id AS threadId, page_id AS pageId, site_post_id AS sitePostId, url';
const VERSIONS = `SELECT 'thread_posts' AS "table", id, id AS postId, thread_id AS threadId, page_id AS pageId,
    site_post_id AS sitePostId, url, ${CONTENT}, custom FROM thread_posts AS version NOT INDEXED WHERE forum_id = @forumId
  UNION ALL SELECT 'revisions', version.id, ${PLACE}, ${CONTENT}, '{}'
    FROM revisions AS version JOIN thread_posts AS post ON post.id = post_id WHERE version.forum_id = @forumId`;

/** The forum's posts and revisions that have one of these post ids, or whose stored values pass a quick test. */
export function* versionsWith(
  project: Project,
  forumId: number,
  postIds: Set<number>,
  mayMatter: (value: string) => boolean,
): Generator<Version> {
  for (const row of project.sql<Record<string, never>>(VERSIONS).iterate({ forumId })) {
    const isWanted =
      postIds.has(Number(row.postId)) ||
      ['text', 'html', 'custom', ...LISTS].some((name) => mayMatter(String(row[name])));
    if (!isWanted) continue;
    const parsed = [...LISTS, 'custom'].map((name) => [name, JSON.parse(String(row[name]))]);
    yield { ...row, ...Object.fromEntries(parsed) };
  }
}

/** The posts that are or were signed with one of these names, or by one of these accounts. */
export const postIdsSigned = (project: Project, forumId: number, names: string[], memberIds: number[]): number[] => {
  const isSigned = `forum_id = @forumId AND (author IN (SELECT value FROM json_each(@names))
    OR member_id IN (SELECT value FROM json_each(@memberIds)))`;
  return project
    .sql<number>(
      `SELECT id FROM thread_posts INDEXED BY posts_by_author WHERE ${isSigned}
       UNION SELECT post_id FROM revisions WHERE ${isSigned}`,
    )
    .pluck()
    .all({ forumId, names: JSON.stringify(names), memberIds: JSON.stringify(memberIds) });
};

/** The quotes that lead to one of these posts. */
export const quotesOfPosts = (
  project: Project,
  postIds: number[],
): (Version['quotes'][number] & { postId: number })[] =>
  project
    .sql<Version['quotes'][number] & { postId: number }>(
      `SELECT post_id AS postId, quotes -> (quote - 1) ->> 'author' AS author, ifnull(quotes -> (quote - 1) ->> 'text', '') AS text
       FROM replies JOIN thread_posts ON id = post_id
       WHERE quote > 0 AND replies.reply_to_id IN (SELECT value FROM json_each(?))`,
    )
    .all(JSON.stringify(postIds));

/** How many threads hold only these posts, and how many saved files only these posts and names show. */
export const heldOnlyBy = (
  project: Project,
  forumId: number,
  postIds: number[],
  names: string[],
): { threads: number; files: number } =>
  project
    .sql(
      `WITH own AS MATERIALIZED (SELECT value FROM json_each(@postIds)), names AS (SELECT value FROM json_each(@names))
       SELECT (SELECT count(*) FROM (SELECT thread_id, count(*) AS posts FROM thread_posts WHERE id IN own GROUP BY 1)
           JOIN threads ON id = thread_id WHERE posts = post_count) AS threads,
         (SELECT count(*) FROM files WHERE state = 'saved' AND id IN (SELECT file_id FROM post_files WHERE post_id IN own
             UNION SELECT file_id FROM author_files WHERE forum_id = @forumId AND author IN names)
           AND NOT EXISTS (SELECT 1 FROM post_files WHERE file_id = files.id AND post_id NOT IN own)
           AND NOT EXISTS (SELECT 1 FROM author_files WHERE file_id = files.id AND author NOT IN names)) AS files`,
    )
    .get({ forumId, postIds: JSON.stringify(postIds), names: JSON.stringify(names) }) as {
    threads: number;
    files: number;
  };

export function rewriteVersion(project: Project, version: Version): void {
  const lists = Object.fromEntries(LISTS.map((name) => [name, JSON.stringify(version[name])]));
  const isPost = version.table === 'thread_posts';
  if (isPost) forgetPredictions(project, version.id);
  project
    .sql(
      `UPDATE ${version.table} SET (text, html, language, sentiment, ${LISTS}) = (@text, @html, @language, @sentiment, ${LISTS.map((name) => `@${name}`)})
         ${isPost ? ', custom = @custom' : ''} WHERE id = @id`,
    )
    .run({ ...version, ...assessText(version.text), ...lists, custom: JSON.stringify(version.custom) });
}

/** Forgets where posts that have been deleted once stood. */
export function dropPlacesOf(project: Project, postIds: number[]): void {
  project
    .sql('DELETE FROM earlier_places WHERE post_id IN (SELECT value FROM json_each(?))')
    .run(JSON.stringify(postIds));
}

/** The other columns that hold a site's words: how each table's rows are told apart, and its texts and JSON. */
const WORDED_TABLES = {
  threads: { key: 'id', texts: ['title', 'prefix'], json: ['tags', 'poll'], boards: ['board'] },
  boards: { key: 'id', boards: ['title'] },
  listings: { key: 'list_key', texts: ['title'], json: ['facts'] },
  frontier: { key: 'id', texts: ['detail'] },
  codings: { key: 'id', texts: ['note'] },
  held_pages: { key: 'id', json: ['changes'] },
  runs: { key: 'id', json: ['hold', 'accepted'] },
} satisfies Record<string, { key: string; texts?: string[]; json?: string[]; boards?: string[] }>;

export type Rewording = Record<'texts' | 'json' | 'boards', (value: string) => string>;

/** Passes those columns through `reword`, and gives the threads that changed. */
export function rewordTables(project: Project, forumId: number, reword: Rewording): number[] {
  const changedThreads: number[] = [];
  for (const [table, { key, ...kinds }] of Object.entries(WORDED_TABLES)) {
    for (const [kind, columns] of Object.entries(kinds)) {
      for (const column of columns) {
        const select = `SELECT ${key}, ${column} FROM ${table} WHERE forum_id = ? AND ${column} NOT NULL`;
        const update = project.sql(`UPDATE ${table} SET ${column} = ? WHERE forum_id = ? AND ${key} = ?`);
        for (const [id, value] of project.sql<[number, string]>(select).raw().all(forumId)) {
          const now = reword[kind as keyof Rewording](value);
          if (now === value) continue;
          update.run(now, forumId, id);
          if (table === 'threads') changedThreads.push(id);
        }
      }
    }
  }

  return changedThreads;
}
