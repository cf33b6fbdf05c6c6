import Database from 'better-sqlite3';
import { foldForIndex } from '../text/index-terms.ts';
import { phraseExpressions, type Query } from '../text/query.ts';
import type { Project } from './project.ts';

/**
 * The posts that a query's expression matches once `mask` has rewritten their words, found in a scratch index of the
 * posts that hold one of its phrases. A post counts only if some phrase is in it both before and after: otherwise
 * "user OR ann" would pick out the posts in which Ann was replaced.
 */
export function maskedMatches(project: Project, typed: string, query: Query, mask: (text: string) => string): number[] {
  const index = new Database('');
  try {
    index.exec("CREATE VIRTUAL TABLE masked USING fts5 (text, title, content = '', tokenize = 'ascii'); BEGIN");
    const add = index.prepare('INSERT INTO masked (rowid, text, title) VALUES (?, ?, ?)');
    const after = index.prepare<[string], number>('SELECT rowid FROM masked(?)').pluck();
    const before = project.sql<number>('SELECT rowid FROM post_index(?)').pluck();
    const phrases = phraseExpressions(typed);
    if (phrases.length === 0) return [];
    const holders = project.sql<{ id: number; text: string; title: string }>(
      `SELECT post.id, post.text, iif(position = 1, thread.title, '') AS title
       FROM thread_posts AS post JOIN threads AS thread ON thread.id = post.thread_id
       WHERE post.id IN (SELECT rowid FROM post_index(?))`,
    );
    for (const { id, text, title } of holders.iterate(phrases.join(' OR '))) {
      add.run(BigInt(id), foldForIndex(mask(text)), foldForIndex(mask(title)));
    }
    const counted = new Set(
      phrases.flatMap((phrase) => [...new Set(before.all(phrase)).intersection(new Set(after.all(phrase)))]),
    );
    return after.all(query.expression).filter((id) => counted.has(id));
  } finally {
    index.close();
  }
}
