import type { ChangeKind } from '../../../shared/ledger.ts';
import type { FetchedPage } from '../fetched-page.ts';
import { PAGE_COLUMNS, PAGE_SLOTS, packPage } from './pages.ts';
import type { Project } from './project.ts';

export interface PostChange {
  /** `gone`: the site shows a stub in its place. */
  kind: ChangeKind | 'gone';
  /** What it has in common with others of its kind: the words that were put in, or the former author. */
  mark: string | null;
  /** True if next to nothing of the former text is left. */
  isWhole?: boolean;
}

/** A page that would change stored posts, and waits for its run's changes to be judged together. */
export interface HeldPage {
  id: number;
  entryId: number;
  url: string;
  /** How many stored posts it shows, changed or not. */
  knownPosts: number;
  isUnsure: 0 | 1;
  changes: PostChange[];
}

export function holdPage(
  project: Project,
  forumId: number,
  held: Omit<HeldPage, 'id' | 'url'>,
  page: FetchedPage,
): void {
  project
    .sql(
      `REPLACE INTO held_pages (forum_id, entry_id, known_posts, is_unsure, changes, ${PAGE_COLUMNS}) VALUES (?, ?, ?, ?, ?, ${PAGE_SLOTS})`,
    )
    .run(
      forumId,
      held.entryId,
      held.knownPosts,
      held.isUnsure,
      JSON.stringify(held.changes),
      ...packPage(project, { forumId, key: '', kind: 'thread' }, page),
    );
}

export const heldPages = (project: Project, forumId: number): HeldPage[] =>
  project
    .sql<Omit<HeldPage, 'changes'> & { changes: string }>(
      `SELECT id, entry_id AS entryId, url, known_posts AS knownPosts, is_unsure AS isUnsure, changes
       FROM held_pages WHERE forum_id = ? ORDER BY id`,
    )
    .all(forumId)
    .map((row) => ({ ...row, changes: JSON.parse(row.changes) }));

export function releasePage(project: Project, entryId: number): void {
  project.sql('DELETE FROM held_pages WHERE entry_id = ?').run(entryId);
}

/** Forgets the held pages, and queues them, so that the site is asked again. */
export function dropHeldPages(project: Project, forumId: number): void {
  project
    .sql(
      "UPDATE frontier SET state = 'waiting', source = 'site' WHERE id IN (SELECT entry_id FROM held_pages WHERE forum_id = ?)",
    )
    .run(forumId);
  project.sql('DELETE FROM held_pages WHERE forum_id = ?').run(forumId);
}
