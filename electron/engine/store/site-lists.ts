import {
  DEFAULT_CRITERIA,
  type DiscoveryCounts,
  type DiscoverySettings,
  type ListedSite,
} from '../../../shared/discover.ts';
import type { KeyedPage } from '../../../shared/ipc/channel.ts';
import type { ScoreCursor } from '../../../shared/topics.ts';
import type { Project } from './project.ts';
import { SITE_COLUMNS } from './sites.ts';
import { pageByScore } from './topic-lists.ts';

const IS_RELEVANT = "sites.state IN ('exploring', 'explored')";

export function discoveryCounts(project: Project, topicId: number): DiscoveryCounts {
  const among = (table: string): string =>
    `SELECT count(*) FROM sites JOIN ${table} AS found ON site_id = sites.id WHERE topic_id = @topicId`;
  return project
    .sql<DiscoveryCounts>(
      `SELECT count(*) AS sites, count(*) FILTER (WHERE state != 'waiting') AS visited,
         count(*) FILTER (WHERE ${IS_RELEVANT}) AS relevant,
         (${among('site_links')} AND found.state = 'read') AS pages,
         (${among('site_forms')} AND ${IS_RELEVANT}) AS forms,
         (${among('site_forums')} AND ${IS_RELEVANT} AND found.state = 'resolved') AS forums
       FROM sites WHERE topic_id = @topicId`,
    )
    .get({ topicId }) as DiscoveryCounts;
}

/** Relevant sites by score, then the unvisited by rank, then those that were off the topic or failed. */
export function listSites(
  project: Project,
  topicId: number,
  after: ScoreCursor | null,
): KeyedPage<ListedSite, ScoreCursor> {
  return pageByScore(
    project,
    `SELECT ${SITE_COLUMNS},
       (SELECT count(*) FROM site_links WHERE site_id = sites.id AND state = 'read') AS pages,
       (SELECT count(*) FROM site_forms WHERE site_id = sites.id) AS forms,
       2 * (${IS_RELEVANT}) - 2 * (state IN ('off-topic', 'failed')) + ifnull(score, rank) AS sortScore, id AS sortKey
     FROM sites WHERE topic_id = @topicId`,
    { topicId },
    after,
  );
}

export function loadDiscoverySettings(project: Project): DiscoverySettings {
  const saved = project.sql<string>('SELECT settings FROM discovery_settings').pluck().get();
  return saved ? JSON.parse(saved) : { criteria: DEFAULT_CRITERIA, searchUrl: null, isOwnSearch: false };
}

export function saveDiscoverySettings(project: Project, settings: DiscoverySettings): void {
  project.sql('INSERT OR REPLACE INTO discovery_settings (id, settings) VALUES (1, ?)').run(JSON.stringify(settings));
}
