import type { Post } from '../../../shared/page.ts';
import { postFields, type ReadFields } from '../../../shared/post-fields.ts';
import { assessText } from '../text/assess.ts';
import { columnOf, toColumn } from './columns.ts';
import { saveMemberOf } from './members.ts';
import type { Project } from './project.ts';
import { isReply, unlinkPost } from './replies.ts';
import { indexPost, unindexPosts } from './search-index.ts';
import type { Thread } from './threads.ts';

/** What is needed to recognise a stored post and to keep it in order. */
export interface StoredPost {
  id: number;
  key: string;
  pageId: number | null;
  pageOrder: number;
  position: number;
  author: string | null;
  postedAt: string | null;
  timeIsRelative: 0 | 1;
  text: string;
  runId: number;
  seenRunId: number;
}

/** A post, and where and when it was read. */
export interface Sighting {
  post: Post;
  key: string;
  pageUrl: string;
  fetchedAt: string;
  runId: number;
  /** True when a stored page is read again: a changed text is then no edit, and a post that is gone stays so. */
  isRereading: boolean;
}

type IndexedFields = Pick<StoredPost, 'id' | 'position' | 'text' | 'author'>;
export type PostPlace = Pick<StoredPost, 'pageId' | 'pageOrder' | 'position'>;

const SELECT = `SELECT id, key, page_id AS pageId, page_order AS pageOrder, position, author, posted_at AS postedAt,
  time_is_relative AS timeIsRelative, text, run_id AS runId, seen_run_id AS seenRunId FROM thread_posts WHERE thread_id = ?`;

export const findPost = (project: Project, threadId: number, key: string): StoredPost | undefined =>
  project.sql<StoredPost>(`${SELECT} AND key = ?`).get(threadId, key);

export const postsWithKeyPrefix = (project: Project, threadId: number, prefix: string): StoredPost[] =>
  project
    .sql<StoredPost>(`${SELECT} AND key >= ? AND key < ? || char(0x10ffff) ORDER BY +position`)
    .all(threadId, prefix, prefix);

/** The thread's posts from a page on, in order. Walks from the end, so that a long thread costs no more than a short one. */
export function postsFrom(project: Project, threadId: number, pageOrder: number): StoredPost[] {
  const posts: StoredPost[] = [];
  for (const post of project.sql<StoredPost>(`${SELECT} ORDER BY position DESC`).iterate(threadId)) {
    if (post.pageOrder < pageOrder) break;
    posts.push(post);
  }
  return posts.reverse();
}

const READ_FIELDS = postFields.filter(([, field]) => !field.at);
const CONTENT_COLUMNS = `key, site_post_id, time_is_relative, seen_run_id, member_id, cited, ${READ_FIELDS.map(([name]) => columnOf(name))}`;
const NOT_SHOWN = { likes: null, accepted: false, siteEditedAt: null, custom: {} };
const CONTENT_SLOTS = CONTENT_COLUMNS.replace(/\w+/g, '?');

function contentOf(project: Project, thread: Thread, { post, key, pageUrl, fetchedAt, runId }: Sighting): unknown[] {
  const quotes = post.quotes.map(({ author, text }) => ({ author, text }));
  const read: ReadFields = {
    ...NOT_SHOWN,
    ...post,
    ...assessText(post.text),
    quotes,
    fetchedAt,
    url: post.url ?? pageUrl,
  };
  const values = READ_FIELDS.map(([name, field]) => toColumn(read[name as keyof ReadFields], field));
  const memberId = saveMemberOf(project, thread.forumId, post, pageUrl);
  const cited = isReply(post) ? [post.parentSitePostId, ...post.quotes.map(({ sitePostId }) => sitePostId)] : [];
  return [key, post.sitePostId, Number(post.timeIsRelative), runId, memberId, JSON.stringify(cited), ...values];
}

/** Only the opening post is indexed with the title, so that a word of it finds the thread once. */
function index(project: Project, thread: Thread, { id, position, text, author }: IndexedFields): void {
  indexPost(project, { id, text, author, threadTitle: position === 1 ? thread.title : null });
}

export function insertPost(
  project: Project,
  thread: Thread,
  uid: string,
  place: PostPlace,
  sighting: Sighting,
): number {
  const { pageId, pageOrder, position } = place;
  const { lastInsertRowid } = project
    .sql(
      `INSERT INTO thread_posts (uid, forum_id, thread_id, page_id, page_order, position, run_id, ${CONTENT_COLUMNS})
       VALUES (?, ?, ?, ?, ?, ?, ?, ${CONTENT_SLOTS})`,
    )
    .run(
      uid,
      thread.forumId,
      thread.id,
      pageId,
      pageOrder,
      position,
      sighting.runId,
      ...contentOf(project, thread, sighting),
    );
  index(project, thread, { ...sighting.post, id: Number(lastInsertRowid), position });
  return Number(lastInsertRowid);
}

/** Brings a stored post up to date with a new sighting. */
export function refreshPost(
  project: Project,
  thread: Thread,
  stored: StoredPost,
  sighting: Sighting,
  editedAt: string | null,
): void {
  project
    .sql(
      `UPDATE thread_posts SET (${CONTENT_COLUMNS}) = (${CONTENT_SLOTS}), edited_at = ifnull(?, edited_at),
         gone_at = iif(?, gone_at, NULL) WHERE id = ?`,
    )
    .run(...contentOf(project, thread, sighting), editedAt, Number(sighting.isRereading), stored.id);
  if (stored.text !== sighting.post.text || stored.author !== sighting.post.author)
    index(project, thread, { ...stored, ...sighting.post });
}

/** Indexes a renamed thread under its new title. */
export function reindexTitle(project: Project, thread: Thread): void {
  const opening = project.sql<StoredPost>(`${SELECT} AND position = 1`).get(thread.id);
  if (opening) index(project, thread, opening);
}

export function movePost(project: Project, thread: Thread, post: IndexedFields, place: PostPlace): void {
  const { pageId, pageOrder, position } = place;
  project
    .sql('UPDATE thread_posts SET page_id = ?, page_order = ?, position = ? WHERE id = ?')
    .run(pageId, pageOrder, position, post.id);
  if ((post.position === 1) !== (position === 1)) index(project, thread, { ...post, position });
}

/** Deletes a post and closes the gap in its thread. */
export function deletePost(project: Project, threadId: number, id: number): void {
  unindexPosts(project, [id]);
  unlinkPost(project, id);
  const position = project.sql<number>('DELETE FROM thread_posts WHERE id = ? RETURNING position').pluck().get(id);
  project
    .sql('UPDATE thread_posts SET position = position - 1 WHERE thread_id = ? AND position > ?')
    .run(threadId, position);
}

/** The stored pages that posts were read from, or that were crawled as thread pages. */
export function threadPages(project: Project, forumId: number): { id: number; key: string }[] {
  return project
    .sql<{ id: number; key: string }>(
      `SELECT id, key FROM pages WHERE ifnull(forum_id, 0) = @forumId AND kind = 'thread' AND (
         id IN (SELECT page_id FROM thread_posts WHERE forum_id = @forumId)
         OR key IN (SELECT key FROM frontier WHERE forum_id = @forumId AND state = 'done')) ORDER BY id`,
    )
    .all({ forumId });
}
