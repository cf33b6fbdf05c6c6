import type { KeyedPage } from '../../../shared/ipc/channel.ts';
import {
  FRONTIER_FROM,
  type LinkList,
  RELEVANT_FROM,
  type ScoreCursor,
  type TopicCounts,
  type TopicLink,
  type TopicPage,
} from '../../../shared/topics.ts';
import { excerptOf } from '../text/highlight.ts';
import { parseQuery } from '../text/query.ts';
import type { Project } from './project.ts';
import { andPageMatches, IS_NO_REPEAT } from './web-pages.ts';

const ROWS_A_PAGE = 100;

const IN_LIST: Record<LinkList, string> = {
  frontier: `score >= ${FRONTIER_FROM}`,
  discarded: `score > 0 AND score < ${FRONTIER_FROM}`,
  refused: 'score = 0',
};

/** One page of the rows of `select`, highest first. They must have a `sortScore` and a unique `sortKey`. */
export function pageByScore<Row>(
  project: Project,
  select: string,
  values: object,
  after: ScoreCursor | null,
): KeyedPage<Row, ScoreCursor> {
  const rows = project
    .sql<Row & { sortScore: number; sortKey: ScoreCursor['key'] }>(
      `SELECT * FROM (${select}) ${after ? 'WHERE (sortScore, sortKey) < (@score, @key)' : ''}
       ORDER BY sortScore DESC, sortKey DESC LIMIT ${ROWS_A_PAGE}`,
    )
    .all({ ...values, ...after });
  const last = rows[ROWS_A_PAGE - 1];
  return { rows, next: last ? { score: last.sortScore, key: last.sortKey } : null };
}

export function topicCounts(project: Project, topicId: number): TopicCounts {
  return project
    .sql<TopicCounts>(
      `SELECT count(*) FILTER (WHERE is_own) AS fetched,
         count(*) FILTER (WHERE is_own AND score >= ${RELEVANT_FROM}) AS harvested,
         count(*) FILTER (WHERE score >= ${RELEVANT_FROM} AND ${IS_NO_REPEAT}) AS kept,
         (SELECT count(*) FROM topic_links WHERE topic_id = @topicId AND score >= ${FRONTIER_FROM}) AS waiting,
         (SELECT count(*) FROM topic_links WHERE topic_id = @topicId AND score < ${FRONTIER_FROM}) AS discarded
       FROM topic_pages AS judged WHERE topic_id = @topicId`,
    )
    .get({ topicId }) as TopicCounts;
}

/** The harvest rate so far, at up to `points` moments of the crawl. */
export function harvestCurve(project: Project, topicId: number, points: number): number[] {
  return project
    .sql<number>(
      `SELECT 1.0 * sum(relevant) OVER so_far / sum(pages) OVER so_far FROM (
         SELECT step, count(*) AS pages, sum(score >= ${RELEVANT_FROM}) AS relevant FROM (
           SELECT score, ntile(CAST(? AS INTEGER)) OVER (ORDER BY page_id) AS step
           FROM topic_pages WHERE topic_id = ? AND is_own)
         GROUP BY step)
       WINDOW so_far AS (ORDER BY step)`,
    )
    .pluck()
    .all(points, topicId);
}

/** The pages that a topic kept, or those that it set aside, best first. */
export function listTopicPages(
  project: Project,
  { topicId, isKept, query: typed }: { topicId: number; isKept: boolean; query?: string },
  after: ScoreCursor | null,
): KeyedPage<TopicPage, ScoreCursor> {
  const query = parseQuery(typed);
  const { rows, next } = pageByScore<Omit<TopicPage, 'mark' | 'excerpt'> & { mark: number | null; text: string }>(
    project,
    `SELECT id, url, title, text, score, mark, score AS sortScore, page_id AS sortKey
     FROM topic_pages AS judged JOIN web_pages ON id = page_id
     WHERE topic_id = @topicId AND ${IS_NO_REPEAT} AND score ${isKept ? '>=' : '<'} ${RELEVANT_FROM}
       ${andPageMatches('id', query)}`,
    { topicId, match: query?.expression },
    after,
  );
  const pages = rows.map(({ id, url, title, text, score, mark }) => {
    // The text mostly opens with the headline, which the title has said.
    const headline = text.slice(0, text.indexOf('\n') + 1);
    const body = title.includes(headline.trim()) ? text.slice(headline.length) : text;
    return { id, url, title, score, excerpt: excerptOf(body, query), mark: mark === null ? null : mark === 1 };
  });
  return { rows: pages, next };
}

export const listTopicLinks = (
  project: Project,
  topicId: number,
  list: LinkList,
  after: ScoreCursor | null,
): KeyedPage<TopicLink, ScoreCursor> =>
  pageByScore(
    project,
    `SELECT url, anchor, score, reason, score AS sortScore, key AS sortKey FROM topic_links
     WHERE topic_id = @topicId AND ${IN_LIST[list]}`,
    { topicId },
    after,
  );
