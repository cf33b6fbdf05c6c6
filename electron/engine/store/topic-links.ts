import type { TopicLink } from '../../../shared/topics.ts';
import { hostOf } from '../url/url.ts';
import type { Project } from './project.ts';

export const SEED_SCORE = 1;
export const REFUSED_SCORE = 0;

export interface QueuedLink extends TopicLink {
  key: string;
  /** Null for a seed. */
  fromUrl: string | null;
}

/** Adds a link or gives it its new score. A seed stays a seed, and a refusal stands unless the user seeds the URL. */
export function saveLink(project: Project, topicId: number, link: QueuedLink): void {
  project
    .sql(
      `INSERT INTO topic_links (key, topic_id, url, host, from_url, anchor, score, reason) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET score = excluded.score, reason = excluded.reason,
         from_url = iif(excluded.from_url IS NULL, NULL, from_url)
       WHERE excluded.score = ${SEED_SCORE} OR score NOT IN (${SEED_SCORE}, ${REFUSED_SCORE})`,
    )
    .run(link.key, topicId, link.url, hostOf(link.url), link.fromUrl, link.anchor, link.score, link.reason);
}

export interface LinkFilter {
  minScore: number;
  exceptHosts?: string[];
  exceptKeys?: string[];
}

export function bestLink(project: Project, topicId: number, filter: LinkFilter): QueuedLink | undefined {
  return project
    .sql<QueuedLink>(
      `SELECT key, url, from_url AS fromUrl, anchor, score, reason FROM topic_links
       WHERE topic_id = ? AND score >= ?
         AND host NOT IN (SELECT value FROM json_each(?)) AND key NOT IN (SELECT value FROM json_each(?))
       ORDER BY score DESC LIMIT 1`,
    )
    .get(topicId, filter.minScore, JSON.stringify(filter.exceptHosts ?? []), JSON.stringify(filter.exceptKeys ?? []));
}

/** Takes a fetched URL off every topic's lists. */
export function removeLink(project: Project, key: string): void {
  project.sql('DELETE FROM topic_links WHERE key = ?').run(key);
}

export function removeSeeds(project: Project, topicId: number): void {
  project.sql('DELETE FROM topic_links WHERE topic_id = ? AND from_url IS NULL').run(topicId);
}

/** Moves a URL to every topic's discarded list. */
export function refuseLink(project: Project, key: string, reason: string, mayRetry: boolean): void {
  project
    .sql(`UPDATE topic_links SET retry_score = iif(?, score, NULL), score = ${REFUSED_SCORE}, reason = ? WHERE key = ?`)
    .run(Number(mayRetry), reason, key);
}

export function retryLinks(project: Project, topicId: number): void {
  project
    .sql(
      `UPDATE topic_links SET score = retry_score, retry_score = NULL, reason = 'it failed last time'
       WHERE topic_id = ? AND score = ${REFUSED_SCORE} AND retry_score IS NOT NULL`,
    )
    .run(topicId);
}
