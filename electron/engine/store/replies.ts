import type { Post } from '../../../shared/page.ts';
import type { PostRow } from '../../../shared/post-fields.ts';
import type { RepliedTo } from '../../../shared/reading.ts';
import type { Project } from './project.ts';

/** What a quote is compared with. */
export interface QuotablePost {
  id: number;
  author: string | null;
  text: string;
}

/** A post that sits under another or quotes some. */
export interface CitingPost {
  id: number;
  parentSitePostId: string | null;
  quotes: (PostRow['quotes'][number] & { sitePostId: string | null })[];
}

export const isReply = ({ parentSitePostId, quotes }: Post): boolean => !!parentSitePostId || quotes.length > 0;

export function citingPosts(project: Project, threadId: number): CitingPost[] {
  return project
    .sql<{ id: number; cited: string; quotes: string }>(
      "SELECT id, cited, quotes FROM thread_posts WHERE thread_id = ? AND cited <> '[]'",
    )
    .all(threadId)
    .map(({ id, cited, quotes }) => {
      const [parentSitePostId = null, ...ids]: (string | null)[] = JSON.parse(cited);
      const stored: PostRow['quotes'] = JSON.parse(quotes);
      return { id, parentSitePostId, quotes: stored.map((quote, at) => ({ ...quote, sitePostId: ids[at] ?? null })) };
    });
}

export const quotablePosts = (project: Project, threadId: number): Iterable<QuotablePost & { key: string }> =>
  project
    .sql<QuotablePost & { key: string }>(
      'SELECT id, key, author, text FROM thread_posts WHERE thread_id = ? ORDER BY position',
    )
    .iterate(threadId);

/** The forum's one post with this id. None if there are more, since the site then numbers each thread anew. */
export function onlyPostWithSiteId(project: Project, forumId: number, sitePostId: string): QuotablePost | undefined {
  const found = project
    .sql<QuotablePost>('SELECT id, author, text FROM thread_posts WHERE forum_id = ? AND site_post_id = ? LIMIT 2')
    .all(forumId, sitePostId);
  return found.length === 1 ? found[0] : undefined;
}

/** For each post, the post that it sits under and then the one behind each of its quotes, where they are known. */
export type ReplyLinks = Map<number, (number | undefined)[]>;

/** Replaces a thread's links, but for those of posts that format 1 read. */
export function saveReplies(project: Project, threadId: number, links: ReplyLinks, outsideIds: Set<string>): void {
  const linked = project
    .sql<[number, number]>(
      'SELECT id, reply_to_id FROM thread_posts WHERE thread_id = ? AND reply_to_id NOT NULL AND cited NOT NULL',
    )
    .raw()
    .all(threadId);
  const firstBefore = new Map(linked);
  for (const id of new Set([...firstBefore.keys(), ...links.keys()])) {
    const targets = links.get(id) ?? [];
    project.sql('DELETE FROM replies WHERE post_id = ?').run(id);
    for (const [quote, target] of targets.entries())
      if (target) project.sql('INSERT INTO replies VALUES (?, ?, ?)').run(id, quote, target);
    const first = targets.find(Boolean);
    if (first !== firstBefore.get(id))
      project.sql('UPDATE thread_posts SET reply_to_id = ? WHERE id = ?').run(first ?? null, id);
  }
  project.sql('DELETE FROM outside_quotes WHERE thread_id = ?').run(threadId);
  for (const id of outsideIds) project.sql('INSERT INTO outside_quotes VALUES (?, ?)').run(threadId, id);
}

/** Takes out the links from and to a post that is being deleted, and has the threads that led to it linked again. */
export function unlinkPost(project: Project, id: number): void {
  const citing = 'SELECT post_id FROM replies WHERE reply_to_id = @id';
  project
    .sql(
      `UPDATE threads SET unlinked_posts = unlinked_posts + 1
       WHERE id IN (SELECT thread_id FROM thread_posts WHERE id IN (${citing}))`,
    )
    .run({ id });
  project
    .sql(
      `UPDATE thread_posts SET reply_to_id =
         (SELECT reply_to_id FROM replies WHERE post_id = thread_posts.id AND reply_to_id <> @id ORDER BY quote)
       WHERE id IN (${citing})`,
    )
    .run({ id });
  project.sql('DELETE FROM replies WHERE post_id = @id OR reply_to_id = @id').run({ id });
}

/** The threads with posts that are not linked yet, and those that quote a post which this run read in another thread. */
export const threadsToLink = (project: Project, forumId: number, runId: number): number[] =>
  project
    .sql<number>(
      `SELECT id FROM threads WHERE forum_id = @forumId AND (unlinked_posts > 0 OR EXISTS (
         SELECT 1 FROM outside_quotes AS quote WHERE thread_id = threads.id AND EXISTS (
           SELECT 1 FROM thread_posts WHERE forum_id = @forumId AND site_post_id = quote.site_post_id AND seen_run_id = @runId)))`,
    )
    .pluck()
    .all({ forumId, runId });

export function markLinked(project: Project, threadId: number): void {
  project.sql('UPDATE threads SET unlinked_posts = 0 WHERE id = ?').run(threadId);
}

export const repliedTo = (project: Project, postId: number): RepliedTo[] =>
  project
    .sql<RepliedTo>(
      `SELECT quote, thread_id AS threadId, position, author FROM replies
       JOIN thread_posts ON id = replies.reply_to_id WHERE post_id = ? ORDER BY quote`,
    )
    .all(postId);
