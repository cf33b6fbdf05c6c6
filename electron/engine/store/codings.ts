import type { Coding, PostPlace, Sample, Strata, Verdicts } from '../../../shared/codes.ts';
import type { Search } from '../../../shared/search.ts';
import { LATEST_CODINGS } from './code-filter.ts';
import type { Project } from './project.ts';
import { filterFor } from './search-filter.ts';

const PLACE = 'post.uid, post.thread_id AS threadId, post.position';

export type StoredCoding = Coding & { postId: number };

const parsed = (row: StoredCoding): StoredCoding => ({ ...row, verdicts: JSON.parse(String(row.verdicts)) });
const selectCodings = (source: string, rest: string): string =>
  `SELECT ${PLACE}, post_id AS postId, coder, verdicts, note, coded_at AS codedAt
   FROM ${source} AS coding JOIN thread_posts AS post ON post.id = post_id ${rest}`;

/** Each coder's latest word on each stored post. */
export const listCodings = (project: Project): StoredCoding[] =>
  project.sql<StoredCoding>(selectCodings(LATEST_CODINGS, 'ORDER BY post_id, coder')).all().map(parsed);

export function codingsOfPost(project: Project, postId: number): StoredCoding[] {
  const latest = 'WHERE coding.id IN (SELECT max(id) FROM codings WHERE post_id = ? GROUP BY coder)';
  return project.sql<StoredCoding>(selectCodings('codings', latest)).all(postId).map(parsed);
}

export const listCoders = (project: Project): string[] =>
  project.sql<string>('SELECT DISTINCT coder FROM codings ORDER BY coder').pluck().all();

export function addCoding(
  project: Project,
  coding: { postId: number; coder: string; verdicts: Verdicts; note: string; codedAt: string },
): void {
  project
    .sql(
      `INSERT INTO codings SELECT NULL, forum_id, id, uid, @coder, @verdicts, @note, @codedAt
       FROM thread_posts WHERE id = @postId`,
    )
    .run({ ...coding, verdicts: JSON.stringify(coding.verdicts) });
}

/** Takes back a coder's latest change, and gives the post that it was to. */
export function dropLastCoding(project: Project, coder: string): PostPlace | null {
  const last = project
    .sql<PostPlace & { id: number }>(
      `SELECT codings.id, ${PLACE} FROM codings JOIN thread_posts AS post ON post.id = post_id
       WHERE coder = ? ORDER BY codings.id DESC`,
    )
    .get(coder);
  if (!last) return null;
  const { id, ...place } = last;
  project.sql('DELETE FROM codings WHERE id = ?').run(id);
  return place;
}

/** The rows of posts, by their exported ids. Those have no index, so the posts in hand are looked at first. */
export function postIdsOf(project: Project, uids: string[]): Map<string, number> {
  const lookUp = (where: string): [string, number][] =>
    project
      .sql<[string, number]>(
        `WITH wanted AS (SELECT value FROM json_each(?)) SELECT uid, id FROM thread_posts WHERE ${where}`,
      )
      .raw()
      .all(JSON.stringify(uids));
  const inHand = lookUp(`id IN (SELECT post_id FROM sampled_posts WHERE post_uid IN wanted
    UNION SELECT post_id FROM codings WHERE post_uid IN wanted)`);
  return new Map(inHand.length === new Set(uids).size ? inHand : lookUp('uid IN wanted'));
}

export interface PostText {
  id: number;
  uid: string;
  text: string;
}

export const textsOf = (project: Project, ids: number[]): PostText[] =>
  project
    .sql<PostText>('SELECT id, uid, text FROM thread_posts WHERE id IN (SELECT value FROM json_each(?)) ORDER BY uid')
    .all(JSON.stringify(ids));

export interface Candidate {
  id: number;
  uid: string;
  stratum: string;
}

const STRATUM: Record<Strata, string> = {
  board: '(SELECT board_id FROM threads WHERE id = post.thread_id)',
  year: 'substr(post.posted_at, 1, 4)',
  month: 'substr(post.posted_at, 1, 7)',
};

/** A search's posts. Those with no board, or no date, are a stratum of their own. */
export function candidatesOf(project: Project, search: Search, strata?: Strata): Candidate[] {
  const { source, where, parameters } = filterFor(project, search);
  return project
    .sql<Candidate>(
      `SELECT post.id, post.uid, ifnull(${strata ? STRATUM[strata] : 'NULL'}, '') || '' AS stratum FROM ${source} WHERE ${where}`,
    )
    .all(parameters);
}

export const listSamples = (project: Project): Sample[] =>
  project
    .sql<Sample>(
      `SELECT *, (SELECT count(*) FROM sampled_posts JOIN thread_posts AS post ON post.id = post_id
         WHERE sample_id = code_samples.id) AS posts FROM code_samples ORDER BY id`,
    )
    .all();

export const postsOfSample = (project: Project, sampleId: number): PostPlace[] =>
  project
    .sql<PostPlace>(
      `SELECT ${PLACE} FROM sampled_posts JOIN thread_posts AS post ON post.id = post_id WHERE sample_id = ? ORDER BY place`,
    )
    .all(sampleId);

export function addSample(project: Project, name: string, method: string, postIds: number[]): Sample {
  return project.transaction(() => {
    const id = Number(project.sql('INSERT INTO code_samples VALUES (NULL, ?, ?)').run(name, method).lastInsertRowid);
    const insert = project.sql(
      'INSERT INTO sampled_posts SELECT ?, ?, forum_id, id, uid FROM thread_posts WHERE id = ?',
    );
    const posts = postIds.reduce((count, postId, place) => count + insert.run(id, place, postId).changes, 0);
    return { id, name, method, posts };
  });
}

/** The codings of its posts stay. */
export function removeSample(project: Project, id: number): void {
  project.transaction(() => {
    project.sql('DELETE FROM sampled_posts WHERE sample_id = ?').run(id);
    project.sql('DELETE FROM code_samples WHERE id = ?').run(id);
  });
}
