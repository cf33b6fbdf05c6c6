import type { MainText } from '../../../shared/topics.ts';
import { digest } from '../digest.ts';
import { foldForIndex } from '../text/index-terms.ts';
import type { Query } from '../text/query.ts';
import type { Project } from './project.ts';

export interface WebPage extends MainText {
  id: number;
  key: string;
  url: string;
}

/** `citedSites` are the other sites that the page links to. */
export function saveWebPage(project: Project, page: WebPage, citedSites: Iterable<string>): void {
  project
    .sql('INSERT OR REPLACE INTO web_pages (id, key, url, title, text, links) VALUES (?, ?, ?, ?, ?, ?)')
    .run(page.id, page.key, page.url, page.title, page.text, JSON.stringify(page.links));
  project
    .sql('INSERT OR REPLACE INTO web_page_index (rowid, text, title) VALUES (?, ?, ?)')
    .run(page.id, foldForIndex(page.text), foldForIndex(page.title));
  if (page.text)
    project.sql('REPLACE INTO web_texts (page_id, digest) VALUES (?, ?)').run(page.id, digest(page.title, page.text));
  const cite = project.sql('INSERT OR IGNORE INTO web_citations (site, page_id) VALUES (?, ?)');
  for (const site of citedSites) cite.run(site, page.id);
}

/**
 * SQL that is true for a row `judged` of `topic_pages` unless the topic met the same title and text earlier, under
 * another URL. A page that the user marked always counts.
 */
export const IS_NO_REPEAT = `(judged.mark NOT NULL OR NOT EXISTS (
  SELECT 1 FROM web_texts AS own
  CROSS JOIN web_texts AS same ON same.digest = own.digest AND same.page_id < own.page_id
  CROSS JOIN topic_pages AS earlier ON earlier.topic_id = judged.topic_id AND earlier.page_id = same.page_id
  WHERE own.page_id = judged.page_id))`;

export function loadWebPage(project: Project, id: number): WebPage {
  const row = project
    .sql<Omit<WebPage, 'links'> & { links: string }>(
      'SELECT id, key, url, title, text, links FROM web_pages WHERE id = ?',
    )
    .get(id);
  if (!row) throw new Error(`The project holds no web page ${id}.`);
  return { ...row, links: JSON.parse(row.links) };
}

export const webPageId = (project: Project, key: string): number | undefined =>
  project.sql<number>('SELECT id FROM web_pages WHERE key = ?').pluck().get(key);

/** The latest pages of other sites that link to a site. */
export const pagesCiting = (project: Project, site: string, limit: number): number[] =>
  project
    .sql<number>('SELECT page_id FROM web_citations WHERE site = ? ORDER BY page_id DESC LIMIT ?')
    .pluck()
    .all(site, limit);

export function saveRedirect(project: Project, key: string, url: string): void {
  project.sql('INSERT OR REPLACE INTO web_redirects (key, url) VALUES (?, ?)').run(key, url);
}

export const redirectOf = (project: Project, key: string): string | undefined =>
  project.sql<string>('SELECT url FROM web_redirects WHERE key = ?').pluck().get(key);

/** Removes the pages that no topic and no site refers to any more, and every trace of their words. */
export function removeUnusedWebPages(project: Project): void {
  const unused = `SELECT id FROM web_pages WHERE id NOT IN (SELECT page_id FROM topic_pages)
    AND id NOT IN (SELECT page_id FROM site_links WHERE page_id IS NOT NULL)`;
  project.sql(`DELETE FROM web_page_index WHERE rowid IN (${unused})`).run();
  project.sql(`DELETE FROM web_citations WHERE page_id IN (${unused})`).run();
  project.sql(`DELETE FROM web_texts WHERE page_id IN (${unused})`).run();
  project.sql(`DELETE FROM pages WHERE id IN (${unused})`).run();
  project.sql(`DELETE FROM web_pages WHERE id IN (${unused})`).run();
  project.sql("INSERT INTO web_page_index (web_page_index) VALUES ('optimize')").run();
}

/** What to add to a WHERE, so that the page with this id must match. The query's expression is bound as `@match`. */
export const andPageMatches = (id: string, query: Query | null): string =>
  query ? `AND ${id} ${query.isNegated ? 'NOT IN' : 'IN'} (SELECT rowid FROM web_page_index(@match))` : '';
