import type { Cursor, Hit, ListPage, Order } from '../../../shared/corpus.ts';
import type { Search } from '../../../shared/search.ts';
import { type PlacedPost, postById } from '../store/corpus-rows.ts';
import type { Project } from '../store/project.ts';
import { matchingIds } from '../store/search.ts';
import { excerptOf, findMarks } from '../text/highlight.ts';
import { parseQuery, type Query } from '../text/query.ts';

/** Several screens of the studio's list. */
const HITS_PER_PAGE = 50;

export function hitOf({ id, threadId, row }: PlacedPost, query: Query | null): Hit {
  const { position, forum, board, threadTitle, author, postedAt, language, sentiment } = row;
  const title = { text: threadTitle, marks: findMarks(threadTitle, query, 'title') };
  const excerpt = excerptOf(row.text, query);
  return { id, threadId, position, forum, board, title, excerpt, author, postedAt, language, sentiment };
}

export const postsWithIds = (project: Project, ids: number[]): PlacedPost[] =>
  ids.flatMap((id) => postById(project, id) ?? []);

/** One page of a search's results. */
export function searchPosts(project: Project, search: Search, order: Order, after: Cursor | null): ListPage<Hit> {
  const query = parseQuery(search.query);
  const { rows, next } = matchingIds(project, search, order, after, HITS_PER_PAGE);
  return { rows: postsWithIds(project, rows).map((post) => hitOf(post, query)), next };
}

/** All of a search's results, read a page at a time. */
export function* allMatches(project: Project, search: Search, order: Order): Generator<PlacedPost> {
  let after: Cursor | null = null;
  do {
    const page: ListPage<number> = matchingIds(project, search, order, after, 10 * HITS_PER_PAGE);
    yield* postsWithIds(project, page.rows);
    after = page.next;
  } while (after);
}
