import { foldForIndex } from '../text/index-terms.ts';
import type { Project } from './project.ts';

export interface IndexedPost {
  id: number;
  text: string;
  threadTitle: string | null;
  author: string | null;
}

/** Adds a post to the search index, or replaces its entry. Quickest with rising ids, many to a transaction. */
export function indexPost(project: Project, { id, text, threadTitle, author }: IndexedPost): void {
  project
    .sql('INSERT OR REPLACE INTO post_index (rowid, text, title, author) VALUES (?, ?, ?, ?)')
    .run(id, foldForIndex(text), foldForIndex(threadTitle ?? ''), foldForIndex(author ?? ''));
}

export function unindexPosts(project: Project, ids: Iterable<number>): void {
  const remove = project.sql('DELETE FROM post_index WHERE rowid = ?');
  for (const id of ids) remove.run(id);
}

/** Rewrites the index, which until then only marks removed posts and still holds their words. */
export function purgeIndex(project: Project): void {
  project.sql("INSERT INTO post_index (post_index) VALUES ('optimize')").run();
}
