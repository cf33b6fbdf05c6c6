import { type PostRow, postFields } from '../../../shared/post-fields.ts';
import type { Search } from '../../../shared/search.ts';
import { fromColumn, POST_COLUMNS, postJoins } from './columns.ts';
import type { Project } from './project.ts';
import { filterFor } from './search-filter.ts';

/** An exported row, and the post's place among the project's own ids. */
export interface PlacedPost {
  row: PostRow;
  id: number;
  forumId: number;
  boardId: number | null;
  threadId: number;
  replyToId: number | null;
  pageId: number | null;
}

const selectPosts = (access: string, rest: string): string => `
  SELECT ${POST_COLUMNS}, post.id, post.forum_id, thread.board_id, post.thread_id, parent.id, post.page_id
  FROM thread_posts AS post ${access} ${postJoins('CROSS JOIN')} WHERE ${rest}`;

function toPost(values: unknown[]): PlacedPost {
  const row = Object.fromEntries(postFields.map(([name, field], at) => [name, fromColumn(values[at], field)]));
  const [id, forumId, boardId, threadId, replyToId, pageId] = values.slice(postFields.length);
  return { row, id, forumId, boardId, threadId, replyToId, pageId } as unknown as PlacedPost;
}

/** The matching posts, thread by thread and in order, read one at a time. */
export function* postsInOrder(project: Project, search: Search): Generator<PlacedPost> {
  const { where, parameters } = filterFor(project, search);
  const select = selectPosts('INDEXED BY posts_in_order', `${where} ORDER BY post.thread_id, post.position`);
  for (const values of project.sql<unknown[]>(select).raw().iterate(parameters)) yield toPost(values);
}

/** The matching posts that have earlier versions, in the same order. */
export function* revisedPosts(project: Project, search: Search): Generator<PlacedPost> {
  const { where, parameters } = filterFor(project, search);
  const select = selectPosts(
    '',
    `post.id IN (SELECT post_id FROM revisions) AND ${where} ORDER BY post.thread_id, post.position`,
  );
  for (const values of project.sql<unknown[]>(select).raw().iterate(parameters)) yield toPost(values);
}

export function postById(project: Project, id: number): PlacedPost | undefined {
  const values = project.sql<unknown[]>(selectPosts('', 'post.id = ?')).raw().get(id);
  return values && toPost(values);
}

/** A thread's posts from one position to another, both included. */
export function postsBetween(project: Project, threadId: number, first: number, last: number): PlacedPost[] {
  const select = selectPosts('', 'post.thread_id = ? AND post.position BETWEEN ? AND ? ORDER BY post.position');
  return project.sql<unknown[]>(select).raw().all(threadId, first, last).map(toPost);
}
