import type { FoundForm, FoundForum } from '../../../shared/discover.ts';
import { RELEVANT_FROM } from '../../../shared/topics.ts';
import type { Query } from '../text/query.ts';
import type { Project } from './project.ts';
import { andPageMatches, IS_NO_REPEAT } from './web-pages.ts';

export interface TopicPageRow {
  topic: string;
  url: string;
  title: string;
  score: number;
  /** True if the user marked it as relevant. */
  marked: boolean;
  fetchedAt: string;
  text: string;
}

/** The pages kept as relevant, best first within each topic. A page that serves two topics has two rows. */
export function* topicPageRows(project: Project, query: Query | null = null): Generator<TopicPageRow> {
  const rows = project.sql<Omit<TopicPageRow, 'marked'> & { marked: number }>(
    `SELECT topic.name AS topic, web.url, web.title, round(judged.score, 3) AS score, judged.mark IS NOT NULL AS marked,
       raw.fetched_at AS fetchedAt, web.text
     FROM topic_pages AS judged
     JOIN topics AS topic ON topic.id = judged.topic_id
     JOIN web_pages AS web ON web.id = judged.page_id
     JOIN pages AS raw ON raw.id = web.id
     WHERE judged.score >= ${RELEVANT_FROM} AND ${IS_NO_REPEAT} ${andPageMatches('web.id', query)}
     ORDER BY judged.topic_id, judged.score DESC`,
  );
  for (const row of rows.iterate({ match: query?.expression })) yield { ...row, marked: row.marked === 1 };
}

const ON_RELEVANT_SITES = `
  JOIN sites AS site ON site.id = found.site_id JOIN topics AS topic ON topic.id = site.topic_id
  WHERE site.state IN ('exploring', 'explored') AND topic.id = ifnull(?, topic.id)`;

/** The searchable forms on relevant sites, of one topic or of all. */
export function* formRows(project: Project, topicId: number | null = null): Generator<FoundForm> {
  const rows = project.sql<Omit<FoundForm, 'fields'> & { fields: string }>(
    `SELECT topic.name AS topic, site.name AS site, found.page_url AS pageUrl, found.action, found.method, found.fields
     FROM site_forms AS found ${ON_RELEVANT_SITES} ORDER BY topic.id, found.id`,
  );
  for (const row of rows.iterate(topicId)) yield { ...row, fields: JSON.parse(row.fields) };
}

/** The forums on relevant sites, of one topic or of all. */
export function foundForumRows(project: Project, topicId: number | null = null): IterableIterator<FoundForum> {
  return project
    .sql<FoundForum>(
      `SELECT topic.name AS topic, site.name AS site, found.title, found.entry_url AS entryUrl, found.page_url AS pageUrl
       FROM site_forums AS found ${ON_RELEVANT_SITES} AND found.state = 'resolved'
       ORDER BY topic.id, site.score DESC`,
    )
    .iterate(topicId);
}
