import type { Quote } from '../../../shared/page.ts';
import type { Search } from '../../../shared/search.ts';
import type { Project } from './project.ts';
import { filterFor } from './search-filter.ts';

/** A post as it is exported. The names and their order are an interface: see docs/exports.md. */
export interface PostRow {
  id: string;
  forum: string;
  forumUrl: string | null;
  board: string | null;
  threadId: string;
  threadTitle: string;
  threadUrl: string;
  position: number;
  replyTo: string | null;
  author: string | null;
  authorUrl: string | null;
  postedAt: string | null;
  postedText: string | null;
  text: string;
  quotes: Pick<Quote, 'author' | 'text'>[];
  language: string | null;
  sentiment: number | null;
  url: string;
  links: string[];
  images: string[];
  attachments: string[];
  html: string;
  fetchedAt: string;
  editedAt: string | null;
  goneAt: string | null;
}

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

const COLUMNS: Record<keyof PostRow, string> = {
  id: 'post.uid',
  forum: 'forum.name',
  forumUrl: 'forum.entry_url',
  board: 'thread.board',
  threadId: 'thread.uid',
  threadTitle: 'thread.title',
  threadUrl: 'thread.url',
  position: 'post.position',
  replyTo: 'parent.uid',
  author: 'post.author',
  authorUrl: 'post.author_url',
  postedAt: 'post.posted_at',
  postedText: 'post.posted_text',
  text: 'post.text',
  quotes: 'post.quotes',
  language: 'post.language',
  sentiment: 'post.sentiment',
  url: 'post.url',
  links: 'post.links',
  images: 'post.images',
  attachments: 'post.attachments',
  html: 'post.html',
  fetchedAt: 'post.fetched_at',
  editedAt: 'post.edited_at',
  goneAt: 'post.gone_at',
};
const FIELDS = Object.keys(COLUMNS);
const JSON_FIELDS = ['quotes', 'links', 'images', 'attachments'];

const selectPosts = (access: string, rest: string): string => `
  SELECT ${Object.values(COLUMNS).join(', ')},
    post.id, post.forum_id, thread.board_id, post.thread_id, parent.id, post.page_id
  FROM thread_posts AS post ${access}
  CROSS JOIN threads AS thread ON thread.id = post.thread_id
  CROSS JOIN forums AS forum ON forum.id = post.forum_id
  LEFT JOIN thread_posts AS parent ON parent.id = post.reply_to_id
  WHERE ${rest}`;

function toPost(values: unknown[]): PlacedPost {
  const row: Record<string, unknown> = Object.fromEntries(FIELDS.map((field, at) => [field, values[at]]));
  for (const field of JSON_FIELDS) row[field] = JSON.parse(row[field] as string);
  const [id, forumId, boardId, threadId, replyToId, pageId] = values.slice(FIELDS.length);
  return { row, id, forumId, boardId, threadId, replyToId, pageId } as unknown as PlacedPost;
}

/** The matching posts, thread by thread and in order, read one at a time. */
export function* postsInOrder(project: Project, search: Search): Generator<PlacedPost> {
  const { where, parameters } = filterFor(project, search);
  const select = selectPosts('INDEXED BY posts_in_order', `${where} ORDER BY post.thread_id, post.position`);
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
