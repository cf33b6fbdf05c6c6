import type { Post } from '../../../../shared/page.ts';
import { deleteListing } from '../../store/listings.ts';
import { renumberPosts } from '../../store/positions.ts';
import {
  postsOfThread,
  postsWithSiteId,
  postsWrittenAt,
  reindexTitle,
  type StoredPost,
  transferPost,
} from '../../store/posts.ts';
import { notePlaces } from '../../store/revisions.ts';
import { deleteEmptyThread, saveThread, type Thread, threadById } from '../../store/threads.ts';
import type { CrawlContext } from './context.ts';
import { absoluteTime, type IdentifiedPost, isSameTime, TELLING_TEXT_LENGTH } from './post-identity.ts';

type Likeness = (post: Post, stored: StoredPost) => boolean;

const isSameWords: Likeness = (post, stored) => post.text === stored.text && post.author === stored.author;
export const haveOtherIds: Likeness = (post, stored) =>
  !!post.sitePostId && !!stored.sitePostId && post.sitePostId !== stored.sitePostId;

/** Ways to know a post among those that its page showed before, when its id, time or author is new. The surest first. */
const ON_PAGE_TESTS: Likeness[] = [
  (post, stored) => isSameWords(post, stored) && isSameTime(post, stored),
  (post, stored) => isSameWords(post, stored) && !haveOtherIds(post, stored),
  (post, stored) => post.text === stored.text && post.text.length >= TELLING_TEXT_LENGTH && !haveOtherIds(post, stored),
  (post, stored) => isSameTime(post, stored) && post.author === stored.author && !haveOtherIds(post, stored),
  (post, stored) => isSameTime(post, stored) && !post.sitePostId && (!post.author || !post.authorUrl),
];

/** A post keeps the site's id that a redesign no longer shows. */
export function adopt(item: IdentifiedPost, stored: StoredPost): void {
  item.stored = stored;
  if (item.post.sitePostId || !stored.sitePostId) return;
  item.post = { ...item.post, sitePostId: stored.sitePostId };
  item.key = stored.key;
}

/** Pairs the posts that are still unknown with those that have left their page. */
export function pairOnPage(posts: IdentifiedPost[], shownBefore: StoredPost[]): void {
  const known = new Set(posts.map(({ stored }) => stored?.id));
  const left = new Set(shownBefore.filter(({ id }) => !known.has(id)));
  const pair = (item: IdentifiedPost, stored: StoredPost | undefined): void => {
    if (stored && left.delete(stored)) adopt(item, stored);
  };
  for (const isSame of ON_PAGE_TESTS)
    for (const item of posts)
      if (!item.stored)
        pair(
          item,
          left.values().find((stored) => isSame(item.post, stored)),
        );
  // With neither ids nor exact times, an edited post is known only by its author and its place.
  for (const [at, item] of posts.entries()) {
    const [{ post }, stored] = [item, shownBefore[at]];
    if (!item.stored && !post.sitePostId && !absoluteTime(post) && stored?.author === post.author) pair(item, stored);
  }
}

/** The stored posts, in any thread, that a post may be. An id alone may be a number within its thread. */
export function twinsOf(
  { project, forum }: Pick<CrawlContext, 'project' | 'forum'>,
  post: Post,
  threadId?: number,
): StoredPost[] {
  const byId = post.sitePostId ? postsWithSiteId(project, forum.id, post.sitePostId) : [];
  const time = absoluteTime(post);
  const byTime = time ? postsWrittenAt(project, forum.id, time, post.author) : [];
  const isTelling = post.text.length >= TELLING_TEXT_LENGTH;
  return [
    ...byId.filter((stored) =>
      isSameTime(post, stored)
        ? post.text === stored.text || (post.author === stored.author && byId.length === 1)
        : isSameWords(post, stored) && (isTelling || byId.length === 1),
    ),
    // In another thread, the same words under another id are a copy; so may short ones be, where no ids are shown.
    ...byTime.filter(
      (stored) =>
        post.text === stored.text &&
        (stored.threadId === threadId ||
          (!haveOtherIds(post, stored) && (isTelling || (stored.postedAt !== null && byTime.length === 1)))),
    ),
  ];
}

/** Finds the posts that a merge, a split or a redesign has brought to this page. One that this run saw elsewhere is still there. */
export function pairAcrossForum(context: CrawlContext, threadId: number | undefined, posts: IdentifiedPost[]): void {
  const taken = new Set(posts.map(({ stored }) => stored?.id));
  for (const item of posts.filter(({ stored }) => !stored)) {
    const mayHaveCome = ({ id, seenRunId, threadId: from }: StoredPost): boolean =>
      !taken.has(id) &&
      (seenRunId < context.run.id || (from === threadId && item.post.text.length >= TELLING_TEXT_LENGTH));
    const stored = twinsOf(context, item.post, threadId).find(mayHaveCome);
    if (!stored) continue;
    taken.add(stored.id);
    adopt(item, stored);
  }
}

/** Brings a thread in line with the posts that are left to it. One that has none is forgotten. */
export function settleThread(
  { project, forum, frontier }: Pick<CrawlContext, 'project' | 'forum' | 'frontier'>,
  id: number,
): void {
  const thread = threadById(project, id) as Thread;
  const posts = postsOfThread(project, id);
  if (posts.length === 0) {
    frontier.dropList(thread.key);
    deleteListing(project, forum.id, thread.key);
    deleteEmptyThread(project, id);
    return;
  }
  renumberPosts(project, id);
  const times = posts.flatMap(({ postedAt }) => postedAt ?? []).sort();
  const [firstPostedAt = null, lastPostedAt = null] = [times[0], times.at(-1)];
  saveThread(project, {
    ...thread,
    postCount: posts.length,
    unlinkedPosts: thread.unlinkedPosts + 1,
    firstPostedAt,
    lastPostedAt,
  });
  reindexTitle(project, thread);
}

/** Takes the page's posts that other threads hold into this one, under the same exported ids. */
export function gatherPosts(context: CrawlContext, thread: Thread, posts: IdentifiedPost[]): void {
  const { project, run } = context;
  const sources = new Set<number>();
  for (const { stored, key } of posts) {
    if (!stored || stored.threadId === thread.id) continue;
    if (!sources.has(stored.threadId)) notePlaces(project, 'thread_id = @id', { id: stored.threadId, runId: run.id });
    sources.add(stored.threadId);
    transferPost(project, stored, thread, key);
  }
  for (const id of sources) settleThread(context, id);
}
