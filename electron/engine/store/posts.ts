import type { Post } from '../../../shared/page.ts';
import { postFields, type ReadFields } from '../../../shared/post-fields.ts';
import { assessText } from '../text/assess.ts';
import { claimCodings, forgetPredictions } from './code-upkeep.ts';
import { columnOf, selectList, toColumn } from './columns.ts';
import { eraseFilesOfPost } from './files.ts';
import { saveMemberOf } from './members.ts';
import type { Project } from './project.ts';
import { isReply, unlinkPost } from './replies.ts';
import { indexPost, unindexPosts } from './search-index.ts';
import type { Thread } from './threads.ts';

/** An opening post in markup of its own comes before every page, whichever page shows it. */
export const OPENING_ORDER = -1;
/** For a post that has come from another thread, until its page gives it a place. */
const UNPLACED = -2;

/** What is needed to recognise a stored post and to keep it in order. */
export interface StoredPost {
  id: number;
  uid: string;
  threadId: number;
  key: string;
  sitePostId: string | null;
  pageId: number | null;
  /** The earlier page that shows its text, where the latest copy does not. */
  earlierPageId: number | null;
  pageOrder: number;
  position: number;
  author: string | null;
  postedAt: string | null;
  timeIsRelative: 0 | 1;
  text: string;
  /** As JSON. */
  quotes: string;
  /** How many links, pictures and attachments it has. */
  files: number;
  fetchedAt: string;
  goneAt: string | null;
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

const SELECT_ALL = `SELECT ${selectList('id uid threadId key sitePostId pageId earlierPageId pageOrder position author postedAt timeIsRelative text quotes fetchedAt goneAt runId seenRunId'.split(' '))},
  json_array_length(links) + json_array_length(images) + json_array_length(attachments) AS files FROM thread_posts`;
const SELECT = `${SELECT_ALL} WHERE thread_id = ?`;

/** A site that numbers each thread's posts anew has one such post in every thread, and a few tell that as well as all. */
export const MOST_NAMESAKES = 20;

export const postsWithSiteId = (project: Project, forumId: number, sitePostId: string): StoredPost[] =>
  project
    .sql<StoredPost>(`${SELECT_ALL} WHERE forum_id = ? AND site_post_id = ? LIMIT ${MOST_NAMESAKES}`)
    .all(forumId, sitePostId);

export const postsWrittenAt = (
  project: Project,
  forumId: number,
  postedAt: string,
  author: string | null,
): StoredPost[] =>
  project
    .sql<StoredPost>(`${SELECT_ALL} INDEXED BY posts_by_time WHERE posted_at = ? AND forum_id = ? AND author IS ?`)
    .all(postedAt, forumId, author);

export const hasMoved = (project: Project, uid: string): boolean =>
  !!project.sql('SELECT 1 FROM moved_ids WHERE uid = ?').get(uid);

function reserveId(project: Project, forumId: number, uid: string): void {
  project.sql('INSERT OR IGNORE INTO moved_ids VALUES (?, ?)').run(uid, forumId);
}

export const findPost = (project: Project, threadId: number, key: string): StoredPost | undefined =>
  project.sql<StoredPost>(`${SELECT} AND key = ?`).get(threadId, key);

export const postsWithKeyPrefix = (project: Project, threadId: number, prefix: string): StoredPost[] =>
  project
    .sql<StoredPost>(`${SELECT} AND key >= ? AND key < ? || char(0x10ffff) ORDER BY +position`)
    .all(threadId, prefix, prefix);

/** From one position up to, and without, another. */
export const postsAt = (project: Project, threadId: number, start: number, end: number): StoredPost[] =>
  project.sql<StoredPost>(`${SELECT} AND position >= ? AND position < ? ORDER BY position`).all(threadId, start, end);

export const postsOfThread = (project: Project, threadId: number): StoredPost[] =>
  postsAt(project, threadId, 1, Number.MAX_SAFE_INTEGER);

/** The thread's posts that were last read from a page, in order. */
export const postsOnPage = (project: Project, threadId: number, pageId: number): StoredPost[] =>
  project
    .sql<StoredPost>(`${SELECT_ALL} WHERE page_id = ? AND +thread_id = ? AND position > 0 ORDER BY +position`)
    .all(pageId, threadId);

const READ_FIELDS = postFields.filter(([, field]) => !field.at);
const CONTENT_COLUMNS = `key, site_post_id, time_is_relative, seen_run_id, member_id, cited, ${READ_FIELDS.map(([name]) => columnOf(name))}`;
const NOT_SHOWN = { likes: null, accepted: false, siteEditedAt: null, custom: {} };
const CONTENT_SLOTS = CONTENT_COLUMNS.replace(/\w+/g, '?');

function contentOf(project: Project, thread: Thread, { post, key, pageUrl, fetchedAt, runId }: Sighting): unknown[] {
  const quotes = post.quotes.map(({ author, text }) => ({ author, text }));
  const read: ReadFields = {
    ...NOT_SHOWN,
    ...post,
    ...(post.assessed ?? assessText(post.text)),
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
export function indexInThread(project: Project, thread: Thread, { id, position, text, author }: IndexedFields): void {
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
  indexInThread(project, thread, { ...sighting.post, id: Number(lastInsertRowid), position });
  claimCodings(project, { id: Number(lastInsertRowid), uid });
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
         earlier_page_id = NULL, gone_at = iif(?, gone_at, NULL) WHERE id = ?`,
    )
    .run(...contentOf(project, thread, sighting), editedAt, Number(sighting.isRereading), stored.id);
  if (stored.key !== sighting.key) reserveId(project, thread.forumId, stored.uid);
  if (stored.text !== sighting.post.text) forgetPredictions(project, stored.id);
  if (stored.text !== sighting.post.text || stored.author !== sighting.post.author)
    indexInThread(project, thread, { ...stored, ...sighting.post });
}

/** Notes a sighting that leaves the post's content as it is. */
export function markSeen(
  project: Project,
  post: Pick<StoredPost, 'id' | 'seenRunId' | 'goneAt' | 'earlierPageId'>,
): void {
  project
    .sql('UPDATE thread_posts SET seen_run_id = ?, gone_at = ?, earlier_page_id = ? WHERE id = ?')
    .run(post.seenRunId, post.goneAt, post.earlierPageId, post.id);
}

/** Hands a post to another thread, which is then to give it its place. It leaves a gap. */
export function transferPost(project: Project, stored: StoredPost, to: Thread, key: string): void {
  project
    .sql('UPDATE thread_posts SET thread_id = ?, key = ?, position = 0, page_order = ? WHERE id = ?')
    .run(to.id, key, UNPLACED, stored.id);
  reserveId(project, to.forumId, stored.uid);
}

/** Indexes a renamed thread under its new title. */
export function reindexTitle(project: Project, thread: Thread): void {
  const opening = project.sql<StoredPost>(`${SELECT} AND position = 1`).get(thread.id);
  if (opening) indexInThread(project, thread, opening);
}

export function movePost(project: Project, thread: Thread, post: IndexedFields, place: PostPlace): void {
  const { pageId, pageOrder, position } = place;
  project
    .sql('UPDATE thread_posts SET page_id = ?, page_order = ?, position = ? WHERE id = ?')
    .run(pageId, pageOrder, position, post.id);
  if ((post.position === 1) !== (position === 1)) indexInThread(project, thread, { ...post, position });
}

/** It leaves a gap in its thread's positions, so that many can go at the cost of one renumbering. */
export function deletePost(project: Project, id: number): void {
  unindexPosts(project, [id]);
  unlinkPost(project, id);

  project.sql('DELETE FROM revisions WHERE post_id = ?').run(id);
  eraseFilesOfPost(project, id);
  forgetPredictions(project, id);
  project.sql('DELETE FROM thread_posts WHERE id = ?').run(id);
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
