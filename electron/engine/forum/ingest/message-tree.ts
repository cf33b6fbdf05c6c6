import type { Forum } from '../../../../shared/forum.ts';
import type { Post } from '../../../../shared/page.ts';
import { digest } from '../../digest.ts';
import { findListing } from '../../store/listings.ts';
import {
  deleteMessages,
  detachMessages,
  findMessage,
  type Message,
  messageById,
  nameMessagePost,
  placeMessage,
  rehomePost,
  repliesOf,
  saveMessage,
} from '../../store/messages.ts';
import { findPageId } from '../../store/pages.ts';
import { movePost, postsOfThread, type StoredPost } from '../../store/posts.ts';
import type { Project } from '../../store/project.ts';
import {
  deleteEmptyThread,
  findThread,
  insertThread,
  isThreadIdTaken,
  saveThread,
  type Thread,
} from '../../store/threads.ts';
import type { ListRow } from '../lists/list-rows.ts';
import type { Route } from '../recipe/router.ts';
import { keyOfSiteId } from './post-identity.ts';

import { linkRepliesIfDue } from './replies.ts';

interface Store {
  project: Project;
  forum: Forum;
}

type Root = Pick<Message, 'key' | 'url'>;

/** A message's address is its id: its page is full of links to its neighbours, whose ids a template may take. */
const siteIdOf = (key: string): string => key.slice(key.indexOf(':') + 1);

export function newThread({ project, forum }: Store, { key, url }: Root): Thread {
  let uid = `t${digest(forum.site, key)}`;
  // A renamed thread keeps the id that its former address gave it.
  while (isThreadIdTaken(project, uid)) uid = `t${digest(uid)}`;
  return insertThread(project, { uid, forumId: forum.id, key, url });
}

/** The message and those above it. */
function lineOf(project: Project, message: Message): Message[] {
  const line: Message[] = [];
  for (let at: Message | undefined = message; at; at = messageById(project, at.parentId)) line.push(at);
  return line;
}

function inTreeOrder(project: Project, root: Message): Message[] {
  const [tree, pending]: [Message[], Message[]] = [[], [root]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    tree.push(next);
    pending.push(...repliesOf(project, next.id).reverse());
  }
  return tree;
}

/** Numbers a thread's posts anew after some came or went. */
function renumber({ project, forum }: Store, key: string): void {
  const thread = findThread(project, forum.id, key) as Thread;
  const posts = postsOfThread(project, thread.id).sort((a, b) => a.pageOrder - b.pageOrder);
  if (posts.length === 0) return void deleteEmptyThread(project, thread.id);
  for (const [at, post] of posts.entries()) movePost(project, thread, post, { ...post, position: at + 1 });
  const times = posts.flatMap(({ postedAt }) => postedAt ?? []).sort();
  thread.postCount = posts.length;
  [thread.firstPostedAt, thread.lastPostedAt] = [times[0] ?? null, times.at(-1) ?? null];
  linkRepliesIfDue(project, thread, posts.length);
  saveThread(project, thread);
}

/** Places a tree's messages, and brings the posts that are stored for them into its root's thread. */
function arrangeTree(store: Store, root: Message): void {
  const { project, forum } = store;
  const holders = new Map<string, { thread: Thread; byPage: Map<number | null, StoredPost[]> }>();
  const stored = inTreeOrder(project, root).flatMap((message, place) => {
    const key = messageById(project, message.rootId)?.key ?? message.key;
    placeMessage(project, message.id, root.id, place);
    const thread = holders.has(key) ? undefined : findThread(project, forum.id, key);
    if (thread)
      holders.set(key, {
        thread,
        byPage: Map.groupBy(postsOfThread(project, thread.id), (one) => one.pageId),
      });
    const posts = holders.get(key)?.byPage.get(findPageId(project, forum.id, `${message.key}#0`) ?? 0);
    return posts ? { message, place, posts } : [];
  });
  const [former] = holders.values();
  if (!former || stored.length === 0) return;

  const thread = findThread(project, forum.id, root.key) ?? newThread(store, root);
  if (!thread.title) {
    const title = findListing(project, forum.id, root.key)?.title ?? former.thread.title;
    saveThread(project, { ...thread, title, board: former.thread.board, boardId: former.thread.boardId });
  }
  for (const { posts, place } of stored) for (const { id } of posts) rehomePost(project, id, thread.id, place);
  for (const { message, posts } of stored) {
    const [sitePostId, parent] = [siteIdOf(message.key), messageById(project, message.parentId)];
    const parentSitePostId = parent ? siteIdOf(parent.key) : null;
    nameMessagePost(project, posts[0]?.id ?? 0, { key: keyOfSiteId(sitePostId), sitePostId, parentSitePostId });
  }
  for (const key of new Set([root.key, ...holders.keys()])) renumber(store, key);
}

/**
 * Notes how a list nests its messages. A reply keeps its parent where a list shows it on its own, as one by date does,
 * or a page that starts in the middle of a tree. So the trees are the same whichever list is read first.
 */
export function recordTrees(store: Store, rows: ListRow[], listPage: number): void {
  const { project, forum } = store;
  const changed: Message[] = [];
  for (const [at, { route, parentKey }] of rows.entries()) {
    const known = findMessage(project, forum.id, route.listKey);
    const parent = parentKey ? findMessage(project, forum.id, parentKey) : undefined;
    const isCircle = known && parent && lineOf(project, parent).some(({ id }) => id === known.id);
    if (known && (!parent || isCircle)) continue;
    const hung = {
      key: route.listKey,
      url: route.url,
      parentId: parent?.id ?? null,
      rank: listPage + at / rows.length,
    };
    if (known?.parentId !== hung.parentId || known.rank !== hung.rank)
      changed.push(saveMessage(project, forum.id, hung));
  }
  const roots = changed.map(
    (message) => lineOf(project, messageById(project, message.id) as Message).at(-1) as Message,
  );
  for (const root of new Map(roots.map((one) => [one.id, one])).values()) arrangeTree(store, root);
}

/** Makes each message a thread again, for a recipe that no longer has trees. */
export function dissolveTrees(store: Store): void {
  for (const message of detachMessages(store.project, store.forum.id)) arrangeTree(store, message);
  deleteMessages(store.project, store.forum.id);
}

/** The thread that a message's page belongs to, its place there, and its post with its own id and its parent's. */
export function hangMessage(
  { project, forum }: Store,
  route: Route,
  posts: Post[],
): { root: Root; pageOrder: number; posts: Post[] } {
  const message = findMessage(project, forum.id, route.listKey);
  const [root, parent] = [message?.rootId, message?.parentId].map((id) => messageById(project, id ?? null));
  const own = { sitePostId: siteIdOf(route.listKey), parentSitePostId: parent ? siteIdOf(parent.key) : null };
  return {
    root: root ?? { key: route.listKey, url: route.url },
    pageOrder: message?.place ?? 0,
    posts: posts.map((post, at) => ({
      ...post,
      ...(at === 0 ? own : { sitePostId: null }),
      url: route.url,
      isOpening: false,
    })),
  };
}
