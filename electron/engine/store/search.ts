import { type Cursor, type ListPage, type Order, SEEDS } from '../../../shared/corpus.ts';
import type { Search } from '../../../shared/search.ts';
import { pageOfIds } from './corpus-paging.ts';
import type { Project } from './project.ts';
import { rankedIds } from './ranked-ids.ts';
import { filterFor } from './search-filter.ts';

export function matchingIds(
  project: Project,
  search: Search,
  order: Order,
  after: Cursor | null,
  size: number,
  seed: number = SEEDS.usual,
): ListPage<number> {
  if (order === 'relevance' || order === 'random') return rankedIds(project, search, { order, seed }, after, size);
  const filter = filterFor(project, search, after !== null);
  return pageOfIds(project, { ...filter, time: 'post.posted_at', id: 'post.id' }, order, after, size);
}

export function idsByThread(project: Project, search: Search): number[] {
  const { source, where, parameters } = filterFor(project, search);
  return project
    .sql<number>(`SELECT id FROM ${source} WHERE ${where} ORDER BY thread_id, position`)
    .pluck()
    .all(parameters);
}

export function countMatches(project: Project, search: Search): number {
  const { source, where, parameters } = filterFor(project, search);
  return project.sql<number>(`SELECT count(*) FROM ${source} WHERE ${where}`).pluck().get(parameters) as number;
}

export type PostFacts = [id: number, threadId: number, day: string | null, author: string | null, score: number | null];

/** What the charts need of each matching post. */
export function matchingFacts(project: Project, search: Search): Iterable<PostFacts> {
  const { source, where, parameters, score } = filterFor(project, search);
  return project
    .sql<PostFacts>(`SELECT id, thread_id, substr(posted_at, 1, 10), author, ${score} FROM ${source} WHERE ${where}`)
    .raw()
    .iterate(parameters);
}

/** How many posts match on each day, in order. */
export function matchesByDay(project: Project, search: Search): [day: string, posts: number][] {
  const { source, where, parameters } = filterFor(project, search);
  return project
    .sql<[string, number]>(
      `SELECT substr(posted_at, 1, 10), count(*) FROM ${source} WHERE posted_at NOT NULL AND ${where} GROUP BY 1 ORDER BY 1`,
    )
    .raw()
    .all(parameters);
}
