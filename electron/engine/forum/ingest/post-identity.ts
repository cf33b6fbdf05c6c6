import type { Post } from '../../../../shared/page.ts';
import { digest } from '../../digest.ts';
import type { PostChange } from '../../store/held-pages.ts';
import { findPost, postsOnPage, postsWithKeyPrefix, postsWrittenAt, type StoredPost } from '../../store/posts.ts';
import type { Project } from '../../store/project.ts';

/** A text this long is not written twice by chance, as "bump" and "thanks" are. */
export const TELLING_TEXT_LENGTH = 40;
/** Enough of an opening post to know it by, and short enough that most edits leave it alone. */
const OPENING_TEXT_LENGTH = 100;

/** A post on a page, with its key and the stored post that it is, if any. */
export interface IdentifiedPost {
  post: Post;
  key: string;
  stored?: StoredPost;
  /** How the site has changed the stored post. */
  change?: PostChange;
  /** True if the stored content stays: this reading of it is not to be trusted. */
  isDoubted?: boolean;
}

export interface PageContext {
  forumId: number;
  /** Missing for a thread with nothing stored. */
  threadId: number | undefined;
  /** Missing for a page that is read for the first time. */
  pageId: number | undefined;
  runId: number;
}

export const keyOfSiteId = (sitePostId: string): string => `#${sitePostId}`;
export const KEY_WITHOUT_ID = '@';
const authorPrefix = (post: Post): string => `${KEY_WITHOUT_ID}${JSON.stringify(post.author)} `;
export const absoluteTime = (post: Pick<Post, 'postedAt'> & { timeIsRelative: boolean | number }): string | null =>
  post.timeIsRelative ? null : post.postedAt;

const keyStem = (post: Post, time: string | null): string => `${authorPrefix(post)}${time ?? ''} `;

/** By this a thread is known under a new URL. Null if the post has too little to tell it from another. */
export function openingKeyOf(post: Post): string | null {
  const mark = post.sitePostId ?? absoluteTime(post);
  return mark && digest(mark, post.author, post.text.slice(0, OPENING_TEXT_LENGTH));
}

/** The same for two pages only if they show the same posts. */
export const fingerprintOf = (posts: Post[]): string =>
  digest(...posts.flatMap((post) => [post.sitePostId, post.author, absoluteTime(post), post.text]));

export const isSameTime = (post: Post, stored: StoredPost): boolean =>
  absoluteTime(post) !== null && absoluteTime(post) === absoluteTime(stored);

/** Ways to recognise a post that has no id among its author's stored posts, the surest first. */
function likenessTests({ pageId, runId }: PageContext): ((post: Post, stored: StoredPost) => boolean)[] {
  const mayBeSameTime = (post: Post, stored: StoredPost): boolean =>
    absoluteTime(post) === null || absoluteTime(stored) === null;
  const isFromThisPage = (stored: StoredPost): boolean => stored.pageId === pageId;
  const mayHaveMoved = (post: Post, stored: StoredPost): boolean =>
    isFromThisPage(stored) ||
    stored.position === 1 ||
    stored.seenRunId < runId ||
    post.text.length >= TELLING_TEXT_LENGTH;
  return [
    (post, stored) => post.text === stored.text && isSameTime(post, stored) && mayHaveMoved(post, stored),
    (post, stored) => post.text === stored.text && mayBeSameTime(post, stored) && mayHaveMoved(post, stored),
    (post, stored) => isSameTime(post, stored) && isFromThisPage(stored),
  ];
}

/** Those of an author's stored posts that some new ones may be, or share a key with: with exact times, only a few. */
function candidatesFor(project: Project, { forumId, threadId }: PageContext, posts: Post[]): StoredPost[] {
  const [post] = posts;
  if (threadId === undefined || !post) return [];
  const [prefix, times] = [authorPrefix(post), new Set(posts.map(absoluteTime))];
  if (times.has(null)) return postsWithKeyPrefix(project, threadId, prefix);
  const found = [null, ...times].flatMap((time) => [
    ...postsWithKeyPrefix(project, threadId, keyStem(post, time)),
    // A post keeps its key when its time changes.
    ...(time ? postsWrittenAt(project, forumId, time, post.author) : []),
  ]);
  const own = found.filter((stored) => stored.threadId === threadId && stored.key.startsWith(prefix));
  return [...new Map(own.map((stored) => [stored.id, stored])).values()].sort((a, b) => a.position - b.position);
}

function identifyByLikeness(project: Project, context: PageContext, posts: IdentifiedPost[]): void {
  const byAuthor = new Map<string, StoredPost[]>();
  for (const [prefix, own] of Map.groupBy(
    posts.map(({ post }) => post),
    authorPrefix,
  ))
    byAuthor.set(prefix, candidatesFor(project, context, own));
  const taken = new Set<StoredPost | undefined>();
  for (const isAlike of likenessTests(context)) {
    for (const item of posts) {
      item.stored ??= byAuthor
        .get(authorPrefix(item.post))
        ?.find((stored) => !taken.has(stored) && isAlike(item.post, stored));
      taken.add(item.stored);
    }
  }

  const usedKeys = new Set([...byAuthor.values()].flat().map(({ key }) => key));
  for (const item of posts) {
    const stem = keyStem(item.post, absoluteTime(item.post));
    let ordinal = 1;
    while (usedKeys.has(stem + ordinal)) ordinal++;
    item.key = item.stored?.key ?? stem + ordinal;
    usedKeys.add(item.key);
  }
}

/** A post's key is the site's own id; failing that, its author, absolute time and an ordinal among equals. */
export function identifyPosts(project: Project, context: PageContext, posts: Post[]): IdentifiedPost[] {
  const identified: IdentifiedPost[] = [];
  const withoutId: IdentifiedPost[] = [];
  const onPage = new Map<string, Post>();
  for (const post of posts) {
    const key = keyOfSiteId(post.sitePostId ?? '');
    const twin = onPage.get(key);
    if (twin?.text === post.text) continue;
    const hasId = post.sitePostId !== null && !twin;
    const stored = hasId && context.threadId !== undefined ? findPost(project, context.threadId, key) : undefined;
    // An "id" that another page gave to another author's other words is only a number on the page.
    const isClash =
      !!stored && stored.pageId !== context.pageId && stored.author !== post.author && stored.text !== post.text;
    const item: IdentifiedPost = { post, key };
    if (hasId && !isClash) {
      item.stored = stored;
      onPage.set(key, post);
    } else withoutId.push(item);
    identified.push(item);
  }
  if (withoutId.length > 0) identifyByLikeness(project, context, withoutId);
  return identified;
}

/** Ways to know a post that another template read with more or less of the page, the surest first. */
const SAME_POST_TESTS: ((post: Post, stored: StoredPost) => boolean)[] = [
  (post, stored) => post.text === stored.text && post.author === stored.author,
  (post, stored) => post.text === stored.text,
  (post, stored) => !!post.postedAt && post.postedAt === stored.postedAt && post.author === stored.author,
  (post, stored) =>
    Math.min(post.text.length, stored.text.length) >= TELLING_TEXT_LENGTH &&
    (post.text.includes(stored.text) || stored.text.includes(post.text)),
];

/**
 * For a stored page that is read again by another template, which may give other ids, authors or texts:
 * pairs the posts that are still unknown with what was read from it before. Returns the stored posts that are left over.
 */
export function pairWithEarlierReading(
  project: Project,
  { threadId, pageId }: PageContext,
  pageOrder: number,
  posts: IdentifiedPost[],
): StoredPost[] {
  if (threadId === undefined || pageId === undefined) return [];
  const knownIds = new Set(posts.map(({ stored }) => stored?.id));
  const left = new Set(
    postsOnPage(project, threadId, pageId).filter(
      (stored) => stored.pageOrder >= pageOrder && !knownIds.has(stored.id),
    ),
  );
  const pair = (item: IdentifiedPost, stored: StoredPost | undefined): void => {
    if (stored && left.delete(stored)) item.stored = stored;
  };
  const unknown = (): IdentifiedPost[] => posts.filter(({ stored }) => !stored);
  for (const isSame of SAME_POST_TESTS)
    for (const item of unknown())
      pair(
        item,
        left.values().find((stored) => isSame(item.post, stored)),
      );
  if (unknown().length === left.size) for (const item of unknown()) pair(item, left.values().next().value);
  return [...left];
}
