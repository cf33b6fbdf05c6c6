import type { SavedSearch, Saving } from '../../../shared/watching.ts';
import type { Project } from './project.ts';
import { latestPostId } from './search-filter.ts';

type Row = Omit<SavedSearch, 'search' | 'compared' | 'notifies'> & {
  search: string;
  compared: string;
  notifies: number;
};

/** The deleted ones too. */
export function allSavedSearches(project: Project): SavedSearch[] {
  return project
    .sql<Row>(
      `SELECT name, search, compared, notifies, read_up_to AS readUpTo, deleted_at AS deletedAt
       FROM saved_searches ORDER BY name COLLATE NOCASE`,
    )
    .all()
    .map((row) => ({
      ...row,
      search: JSON.parse(row.search),
      compared: JSON.parse(row.compared),
      notifies: !!row.notifies,
    }));
}

export const savedSearches = (project: Project): SavedSearch[] =>
  allSavedSearches(project).filter(({ deletedAt }) => deletedAt === null);

/** A new search starts with nothing unread. One that replaces another of its name keeps that one's place in the reading. */
export function storeSearch(project: Project, { name, search, compared, notifies }: Saving): void {
  const old = savedSearches(project).find((saved) => saved.name === name);
  project
    .sql('INSERT OR REPLACE INTO saved_searches (name, search, compared, notifies, read_up_to) VALUES (?, ?, ?, ?, ?)')
    .run(
      name,
      JSON.stringify({ ...search, afterId: undefined, byModel: undefined }),
      JSON.stringify(compared ?? old?.compared ?? []),
      Number(notifies ?? old?.notifies ?? false),
      old?.readUpTo ?? latestPostId(project),
    );
}

export function storeReading(project: Project, name: string, upTo: number): void {
  project.sql('UPDATE saved_searches SET read_up_to = max(read_up_to, ?) WHERE name = ?').run(upTo, name);
}

/** Null restores it. */
export function storeDeletion(project: Project, name: string, deletedAt: string | null): void {
  project.sql('UPDATE saved_searches SET deleted_at = ? WHERE name = ?').run(deletedAt, name);
}

/** For good. */
export function eraseSearch(project: Project, name: string): void {
  project.sql('DELETE FROM saved_searches WHERE name = ?').run(name);
}
