import type { FoundForm, Site } from '../../../shared/discover.ts';
import type { Project } from './project.ts';

export interface SiteLink {
  key: string;
  url: string;
  anchor: string;
  /** `menu` links are explored for forms; `content` links are read only for the sites that they cite. */
  role: 'landing' | 'home' | 'menu' | 'content';
  depth: number;
  parentKey: string | null;
  state: 'waiting' | 'read' | 'failed' | 'retry';
  pageId: number | null;
  newForms: number;
}

export const SITE_COLUMNS =
  'id, name, url, from_url AS fromUrl, title, state, queue, rank, frequency, score, stop, problem';

export const loadSites = (project: Project, topicId: number): Site[] =>
  project.sql<Site>(`SELECT ${SITE_COLUMNS} FROM sites WHERE topic_id = ? ORDER BY id`).all(topicId);

/** Adds the site, or updates the topic's site of that name. Returns its id. */
export function saveSite(project: Project, topicId: number, site: Omit<Site, 'id'>): number {
  const { name, url, fromUrl, title, state, queue, rank, frequency, score, stop, problem } = site;
  return project
    .sql<number>(
      `INSERT INTO sites (topic_id, name, url, from_url, title, state, queue, rank, frequency, score, stop, problem)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET url = excluded.url, from_url = excluded.from_url, title = excluded.title,
         state = excluded.state, queue = excluded.queue, rank = excluded.rank, frequency = excluded.frequency,
         score = excluded.score, stop = excluded.stop, problem = excluded.problem
       RETURNING id`,
    )
    .pluck()
    .get(topicId, name, url, fromUrl, title, state, queue, rank, frequency, score, stop, problem) as number;
}

/** In the order found. Links that failed for a passing cause are waiting again. */
export function loadSiteLinks(project: Project, siteId: number): SiteLink[] {
  return project
    .sql<SiteLink>(
      `SELECT key, url, anchor, role, depth, parent_key AS parentKey, iif(state = 'retry', 'waiting', state) AS state,
         page_id AS pageId, new_forms AS newForms
       FROM site_links WHERE site_id = ? ORDER BY rowid`,
    )
    .all(siteId);
}

export function saveSiteLink(project: Project, siteId: number, link: SiteLink): void {
  const { key, url, anchor, role, depth, parentKey, state, pageId, newForms } = link;
  project
    .sql(
      `INSERT INTO site_links (site_id, key, url, anchor, role, depth, parent_key, state, page_id, new_forms)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET anchor = excluded.anchor, role = excluded.role, depth = excluded.depth,
         parent_key = excluded.parent_key, state = excluded.state, page_id = excluded.page_id, new_forms = excluded.new_forms`,
    )
    .run(siteId, key, url, anchor, role, depth, parentKey, state, pageId, newForms);
}

/** False if the site's catalogue has the form already. */
export function saveForm(
  project: Project,
  siteId: number,
  signature: string,
  form: Omit<FoundForm, 'topic' | 'site'>,
): boolean {
  const { changes } = project
    .sql(
      'INSERT OR IGNORE INTO site_forms (site_id, signature, page_url, action, method, fields) VALUES (?, ?, ?, ?, ?, ?)',
    )
    .run(siteId, signature, form.pageUrl, form.action, form.method, JSON.stringify(form.fields));
  return changes > 0;
}

export interface MetForum {
  siteId: number;
  pageUrl: string;
  title: string;
}

/** Notes the first forum page met on a site. */
export function saveMetForum(project: Project, forum: MetForum): void {
  project
    .sql("INSERT OR IGNORE INTO site_forums (site_id, page_url, state, title) VALUES (?, ?, 'pending', ?)")
    .run(forum.siteId, forum.pageUrl, forum.title);
}

/** The forums of relevant sites whose entry is yet to be found. */
export const pendingForums = (project: Project, topicId: number): MetForum[] =>
  project
    .sql<MetForum>(
      `SELECT site_id AS siteId, page_url AS pageUrl, forum.title FROM site_forums AS forum CROSS JOIN sites ON id = site_id
       WHERE forum.state = 'pending' AND topic_id = ? AND sites.state IN ('exploring', 'explored')`,
    )
    .all(topicId);

/** With no entry, the page turned out not to belong to a forum. */
export function settleForum(project: Project, siteId: number, entry: { url: string; title: string } | null): void {
  project
    .sql('UPDATE site_forums SET state = ?, entry_url = ?, title = ifnull(?, title) WHERE site_id = ?')
    .run(entry ? 'resolved' : 'rejected', entry?.url ?? null, entry?.title || null, siteId);
}

/** The next page of a query's results to read, or null if no more are worth reading. */
export function nextSearchPage(project: Project, topicId: number, query: string): number | null {
  const page = project
    .sql<number | null>('SELECT iif(is_spent, NULL, pages + 1) FROM site_searches WHERE topic_id = ? AND query = ?')
    .pluck()
    .get(topicId, query);
  return page === undefined ? 1 : page;
}

export function saveSearch(project: Project, topicId: number, query: string, pages: number, isSpent: boolean): void {
  project
    .sql('INSERT OR REPLACE INTO site_searches (topic_id, query, pages, is_spent) VALUES (?, ?, ?, ?)')
    .run(topicId, query, pages, Number(isSpent));
}
