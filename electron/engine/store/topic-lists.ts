import {
  FRONTIER_FROM,
  RELEVANT_FROM,
  type TopicCounts,
  type TopicLink,
  type TopicPage,
} from '../../../shared/topics.ts';
import type { Project } from './project.ts';

const EXCERPT_LENGTH = 240;

export function topicCounts(project: Project, topicId: number): TopicCounts {
  return project
    .sql<TopicCounts>(
      `SELECT count(*) FILTER (WHERE is_own) AS fetched,
         count(*) FILTER (WHERE is_own AND score >= ${RELEVANT_FROM}) AS harvested,
         count(*) FILTER (WHERE score >= ${RELEVANT_FROM}) AS kept,
         (SELECT count(*) FROM topic_links WHERE topic_id = @topicId AND score >= ${FRONTIER_FROM}) AS waiting,
         (SELECT count(*) FROM topic_links WHERE topic_id = @topicId AND score < ${FRONTIER_FROM}) AS discarded
       FROM topic_pages WHERE topic_id = @topicId`,
    )
    .get({ topicId }) as TopicCounts;
}

/** The harvest rate so far, at up to `points` moments of the crawl. */
export function harvestCurve(project: Project, topicId: number, points: number): number[] {
  return project
    .sql<number>(
      `SELECT 1.0 * sum(relevant) OVER so_far / sum(pages) OVER so_far FROM (
         SELECT step, count(*) AS pages, sum(score >= ${RELEVANT_FROM}) AS relevant FROM (
           SELECT score, ntile(?) OVER (ORDER BY page_id) AS step FROM topic_pages WHERE topic_id = ? AND is_own)
         GROUP BY step)
       WINDOW so_far AS (ORDER BY step)`,
    )
    .pluck()
    .all(points, topicId);
}

export interface PageFilter {
  isKept: boolean;
  /** An FTS5 expression. */
  match: string | null;
  limit: number;
}

/** Best first. */
export function listTopicPages(project: Project, topicId: number, filter: PageFilter): TopicPage[] {
  const matching = filter.match === null ? '' : 'AND id IN (SELECT rowid FROM web_page_index(@match))';
  return project
    .sql<Omit<TopicPage, 'mark'> & { mark: number | null }>(
      `SELECT id, url, title, substr(text, 1, ${EXCERPT_LENGTH}) AS excerpt, score, mark
       FROM topic_pages JOIN web_pages ON id = page_id
       WHERE topic_id = @topicId AND score ${filter.isKept ? '>=' : '<'} ${RELEVANT_FROM} ${matching}
       ORDER BY score DESC LIMIT @limit`,
    )
    .all({ topicId, match: filter.match, limit: filter.limit })
    .map((row) => ({ ...row, mark: row.mark === null ? null : row.mark === 1 }));
}

export function listFrontier(project: Project, topicId: number, limit: number): TopicLink[] {
  return project
    .sql<TopicLink>(
      `SELECT url, anchor, score, reason FROM topic_links WHERE topic_id = ? AND score >= ${FRONTIER_FROM}
       ORDER BY score DESC LIMIT ?`,
    )
    .all(topicId, limit);
}

/** Links that failed or were refused come first, then the nearest misses. */
export function listDiscarded(project: Project, topicId: number, limit: number): TopicLink[] {
  return project
    .sql<TopicLink>(
      `SELECT url, anchor, score, reason FROM topic_links WHERE topic_id = ? AND score < ${FRONTIER_FROM}
       ORDER BY score > 0, score DESC LIMIT ?`,
    )
    .all(topicId, limit);
}
