import { deleteBoard, listBoards, unlistFromLostBoards } from '../../store/boards.ts';
import { claimCodings } from '../../store/code-upkeep.ts';
import { deletePost, postsOfThread, postsWithSiteId, postsWrittenAt, type StoredPost } from '../../store/posts.ts';
import { revisionCount } from '../../store/revisions.ts';
import { threadsOffQueue } from '../../store/threads.ts';
import type { CrawlContext } from './context.ts';
import { settleThread } from './moved-posts.ts';

type Context = Pick<CrawlContext, 'project' | 'forum' | 'router' | 'frontier'>;

/** Drops the posts that a rule which took too much stored a second time. A post that no other thread holds stays. */
export function dropStrayThreads(context: Context, among = threadsOffQueue(context.project, context.forum.id)): void {
  const { project, forum, router } = context;
  const strays = new Set(among.filter(({ url }) => router.route(url)?.kind !== 'thread').map(({ id }) => id));
  const properTwinOf = ({ sitePostId, postedAt, author, text }: StoredPost): StoredPost | undefined =>
    [
      ...(sitePostId ? postsWithSiteId(project, forum.id, sitePostId) : []),
      ...(postedAt ? postsWrittenAt(project, forum.id, postedAt, author) : []),
    ].find((twin) => !strays.has(twin.threadId) && twin.text === text && twin.author === author);
  for (const id of strays) {
    const copies = postsOfThread(project, id).flatMap((post) => {
      const twin = properTwinOf(post);
      return twin && revisionCount(project, post.id) === 0 ? [{ post, twin }] : [];
    });
    for (const { post, twin } of copies.reverse()) {
      claimCodings(project, twin, post.uid);
      deletePost(project, post.id);
    }
    if (copies.length > 0) settleThread(context, id);
  }
}

/** Forgets the URLs and boards that the rules no longer know. Their pages stay, so changing the rules back costs no request. */
export function dropStrays(context: Context): void {
  const { project, forum, router, frontier } = context;
  for (const { id, url, kind } of frontier.urls())
    if (kind !== 'other' && router.route(url)?.kind !== kind) frontier.drop(id);
  const boards = listBoards(project, forum.id).filter(({ url, key }) => router.route(url)?.listKey !== key);
  for (const board of boards) deleteBoard(project, forum.id, board);
  if (boards.length > 0) unlistFromLostBoards(project, forum.id);
  dropStrayThreads(context);
}
