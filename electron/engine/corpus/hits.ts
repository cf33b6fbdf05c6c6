import type { Hit, ShownScore } from '../../../shared/corpus.ts';
import type { Search } from '../../../shared/search.ts';
import { type PlacedPost, postById } from '../store/corpus-rows.ts';
import type { Project } from '../store/project.ts';
import { scoreSource } from '../store/score-source.ts';
import { excerptOf, findMarks } from '../text/highlight.ts';
import { parseQuery, type Query } from '../text/query.ts';
import { shownScore } from './shown-score.ts';

export function hitOf({ id, threadId, row }: PlacedPost, query: Query | null, score: ShownScore): Hit {
  const { position, forum, board, threadTitle, author, postedAt, language, url } = row;
  const title = { text: threadTitle, marks: findMarks(threadTitle, query, 'title') };
  const excerpt = excerptOf(score.sentence ?? row.text, query);
  return { id, threadId, position, forum, board, title, excerpt, author, postedAt, language, url, ...score };
}

/** Makes the hits of one search, with the scores that it counts. */
export function hitMaker(project: Project, search: Search): (post: PlacedPost) => Hit {
  const [query, source] = [parseQuery(search.query), scoreSource(project, search)];
  return (post) => hitOf(post, query, shownScore(project, post, source));
}

export const postsWithIds = (project: Project, ids: number[]): PlacedPost[] =>
  ids.flatMap((id) => postById(project, id) ?? []);
