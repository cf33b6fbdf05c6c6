import type { Hit } from '../../../shared/corpus.ts';
import { type PlacedPost, postById } from '../store/corpus-rows.ts';
import type { Project } from '../store/project.ts';
import { excerptOf, findMarks } from '../text/highlight.ts';
import type { Query } from '../text/query.ts';

export function hitOf({ id, threadId, row }: PlacedPost, query: Query | null): Hit {
  const { position, forum, board, threadTitle, author, postedAt, language, sentiment, url } = row;
  const title = { text: threadTitle, marks: findMarks(threadTitle, query, 'title') };
  const excerpt = excerptOf(row.text, query);
  return { id, threadId, position, forum, board, title, excerpt, author, postedAt, language, sentiment, url };
}

export const postsWithIds = (project: Project, ids: number[]): PlacedPost[] =>
  ids.flatMap((id) => postById(project, id) ?? []);
