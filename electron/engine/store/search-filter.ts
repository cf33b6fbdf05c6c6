import type { Mood } from '../../../shared/corpus.ts';
import type { Search } from '../../../shared/search.ts';
import { parseQuery } from '../text/query.ts';
import { namesMeant } from './author-names.ts';
import { codeCondition } from './code-filter.ts';
import type { Project } from './project.ts';
import { type ScoreSource, scoreSource } from './score-source.ts';

/** A search as SQL over `thread_posts AS post`. */
export interface PostFilter {
  where: string;
  parameters: Record<string, unknown>;
  /** The table with the quickest way into it, for reading in order of time. */
  source: string;
  /** A post's sentiment, as this search counts it. */
  score: string;
}

/** A search whose author and query were looked up under pseudonyms. */
export interface MaskedSearch extends Search {
  /** The names behind one pseudonym, as JSON. */
  namesakes?: string;
  /** Where members share a name: as JSON, those who are not meant. */
  otherMembers?: string;
  /** Stands in for what the index finds for the query. */
  matchIds?: number[];
}

/** Up to this many posts are quicker to look up and sort than to pick out while walking the index of times. */
const FEW_POSTS = 3000;

/** A board and all below it. */
export const BOARD_FAMILY = `
  WITH RECURSIVE family (id) AS (
    SELECT @boardId UNION SELECT boards.id FROM boards JOIN family ON boards.parent_id = family.id
  ) SELECT id FROM family`;

const CONDITIONS = {
  forumId: 'post.forum_id = @forumId',
  boardId: `post.thread_id IN (SELECT id FROM threads WHERE board_id IN (${BOARD_FAMILY}))`,
  threadId: 'post.thread_id = @threadId',
  author: 'post.author IN (SELECT value FROM json_each(@author))',
  namesakes: 'post.author IN (SELECT value FROM json_each(@namesakes))',
  memberId: 'post.member_id = @memberId',
  otherMembers: 'ifnull(post.member_id, 0) NOT IN (SELECT value FROM json_each(@otherMembers))',
  from: 'post.posted_at >= @from',
  // Every time of a day sorts before the day followed by "U".
  to: "post.posted_at < @to || 'U'",
  language: 'post.language = @language',
  afterId: 'post.id > @afterId',
} satisfies Partial<Record<keyof MaskedSearch, string>>;

const moodConditions = ({ sql, neutralBand }: ScoreSource): Record<Mood, string> => ({
  positive: `${sql} >= ${neutralBand}`,
  neutral: `abs(${sql}) < ${neutralBand}`,
  negative: `${sql} <= -${neutralBand}`,
  unscored: `${sql} IS NULL`,
});

const IS_NEW = `post.run_id IN (
  SELECT id FROM runs AS run WHERE id >= (SELECT max(id) FROM runs WHERE forum_id = run.forum_id AND kind = 'update'))`;

export interface Matches {
  /** What was looked for. */
  key: string;
  /** A byte for each post id, 1 where it matches. SQL tests it far quicker than it builds and asks a table of ids. */
  flags: Buffer;
  /** The ids as JSON, if they are few. */
  fewIds: string | null;
}

/** Ids only rise, so every post that is stored later has a higher one. */
export const latestPostId = (project: Project): number =>
  project.sql<number>('SELECT ifnull(max(id), 0) FROM thread_posts').pluck().get() as number;

function indexedIds(project: Project, expression: string, { afterId = 0, wholeThreads }: Search): number[] {
  // Only a thread's opening post is indexed with its title. FTS5 seeks to a rowid only if it is an integer.
  const byTitle = `UNION ALL SELECT post.id FROM post_index('title: (' || @expression || ')')
    CROSS JOIN thread_posts AS opening ON opening.id = post_index.rowid
    CROSS JOIN thread_posts AS post INDEXED BY posts_in_order ON post.thread_id = opening.thread_id`;
  const select = project.sql<string>(
    `SELECT json_group_array(id) FROM (
       SELECT rowid AS id FROM post_index(@expression) WHERE rowid > CAST(@afterId AS INTEGER) ${wholeThreads ? byTitle : ''})`,
  );
  return JSON.parse(select.pluck().get({ expression, afterId }) as string);
}

function findMatches(project: Project, expression: string, search: MaskedSearch, isContinued: boolean): Matches {
  const key = JSON.stringify([expression, search.afterId, search.wholeThreads]);
  if (isContinued && project.lastMatches?.key === key) return project.lastMatches;
  const ids = search.matchIds ?? indexedIds(project, expression, search);
  const flags = Buffer.alloc(1 + ids.reduce((most, id) => Math.max(most, id), 0));
  for (const id of ids) flags[id] = 1;
  project.lastMatches = { key, flags, fewIds: ids.length <= FEW_POSTS ? JSON.stringify(ids) : null };
  return project.lastMatches;
}

function isSmallBoard(project: Project, boardId: number): boolean {
  const enough = project.sql(
    `SELECT 1 FROM threads JOIN thread_posts ON thread_id = threads.id
     WHERE board_id IN (${BOARD_FAMILY}) LIMIT 1 OFFSET ${FEW_POSTS}`,
  );
  return !enough.get({ boardId });
}

/** `isContinued` keeps to the matches that the list's first page found, so that later pages need no new search. */
export function filterFor(project: Project, search: MaskedSearch, isContinued = false): PostFilter {
  const conditions = ['1'];
  const parameters: Record<string, unknown> = {};
  for (const [name, condition] of Object.entries(CONDITIONS)) {
    parameters[name] = search[name as keyof MaskedSearch];
    if (name === 'author' && search.memberId) continue;
    if (parameters[name] !== undefined) conditions.push(condition);
  }
  if (search.author !== undefined && !search.memberId)
    parameters.author = JSON.stringify(namesMeant(project, search.author, search.forumId));
  const scores = scoreSource(project, search);
  parameters.subject = scores.subject;
  if (search.mood) conditions.push(moodConditions(scores)[search.mood]);
  if (search.isNew) conditions.push(IS_NEW);
  if (search.codeId) {
    conditions.push(codeCondition(project, search.codeId, search.codedBy));
    parameters.codeId = search.codeId;
  }
  if (search.withoutGone) conditions.push('post.gone_at IS NULL');
  const isInFewThreads = search.threadId !== undefined || (search.boardId && isSmallBoard(project, search.boardId));
  let access = `INDEXED BY ${isInFewThreads ? 'posts_in_order' : 'posts_by_time'}`;
  if (search.afterId !== undefined && latestPostId(project) - search.afterId <= FEW_POSTS) access = 'NOT INDEXED';

  const query = parseQuery(search.query);
  if (query) {
    const { flags, fewIds } = findMatches(project, query.expression, search, isContinued);
    if (fewIds !== null && !query.isNegated) {
      conditions.push('post.id IN (SELECT value FROM json_each(@fewIds))');
      parameters.fewIds = fewIds;
      access = 'NOT INDEXED';
    } else {
      conditions.push(`substr(@flags, post.id + 1, 1) ${query.isNegated ? '<>' : '='} x'01'`);
      parameters.flags = flags;
    }
  }
  return { where: conditions.join(' AND '), parameters, score: scores.sql, source: `thread_posts AS post ${access}` };
}
