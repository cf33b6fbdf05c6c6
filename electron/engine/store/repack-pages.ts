import type { FetchedPage } from '../fetched-page.ts';
import { loadPage, PAGE_COLUMNS, PAGE_SLOTS, packPage } from './pages.ts';
import type { Project } from './project.ts';

/** With what gives the id of the page that each row is a copy of. */
const PAGE_TABLES = [
  ['pages', 'id'],
  ['earlier_pages', 'page_id'],
  ['held_pages', 'NULL'],
] as const;

/**
 * Passes every copy of a forum's pages through `change`, and compresses it against a new dictionary, since the old one
 * is a page as it was.
 */
export function repackPages(
  project: Project,
  forumId: number,
  change: (page: FetchedPage, place: { kind: string; pageId: number | null }) => FetchedPage,
): void {
  project.sql("UPDATE page_dictionaries SET kind = 'old ' || kind WHERE forum_id = ?").run(forumId);
  for (const [table, pageId] of PAGE_TABLES) {
    const rows = project.sql<{ id: number; kind: string; pageId: number | null }>(
      `SELECT id, kind, ${pageId} AS pageId FROM ${table} WHERE forum_id = ?`,
    );
    const update = project.sql(`UPDATE ${table} SET (${PAGE_COLUMNS}) = (${PAGE_SLOTS}) WHERE id = ?`);
    for (const { id, ...place } of rows.all(forumId)) {
      const page = change(loadPage(project, id, table), place);
      update.run(...packPage(project, { forumId, key: '', kind: place.kind }, page), id);
    }
  }
  project.sql("DELETE FROM page_dictionaries WHERE forum_id = ? AND kind GLOB 'old *'").run(forumId);
}
