import { LRUCache } from 'lru-cache';
import { listBoards } from '../store/boards.ts';
import { getForum } from '../store/forums.ts';
import { type TargetPost, targetsInThread, targetsWithSiteId } from '../store/link-targets.ts';
import { findPageId } from '../store/pages.ts';
import type { Project } from '../store/project.ts';
import { findThread } from '../store/threads.ts';
import { addressOf, plainHostOf } from '../url/address.ts';

/** What a forum's rules make of an address; null if it is no board or thread. */
export type RouteOf = (
  forumId: number,
  url: string,
) => { kind: string; listKey: string; key: string; page: number } | null;

/** What a link to the forum itself means. A field is missing where the project does not hold that. */
export interface Target {
  /** The post that it names, or the first of the further page that it names. */
  post?: TargetPost | undefined;
  threadId?: number | undefined;
  boardId?: number | undefined;
  pageId?: number | null | undefined;
  isHome?: boolean;
}

/** A number with the word before it, as in `p=12`, `#post-12`, `.msg12` and `/posts/12`. */
const NAMED_NUMBER = /(?<![a-z])([a-z_]{1,12})[=/.-]?(\d{1,15})(?!\d)/gi;
const POST_WORD = /^(?:pid|posts?|post_?id|msg|comments?|reply)$/i;
/** Of the threads that were last linked to. A longer thread counts as half of this, so that short ones leave it in. */
const MOST_CACHED_POSTS = 50_000;

/** One thread's posts, in order, and by each thing that a link may name. */
interface ThreadTargets {
  posts: TargetPost[];
  bySiteId: Map<string | null, TargetPost[]>;
  byFragment: Map<string, TargetPost[]>;
  byPage: Map<number | null | undefined, TargetPost[]>;
}

const namedNumbers = (text: string): { word: string; number: string }[] =>
  [...text.matchAll(NAMED_NUMBER)].map(([, word = '', number = '']) => ({ word: word.toLowerCase(), number }));
const spelling = (url: string): string => addressOf(url) + new URL(url).hash;

/** Finds the stored post, thread or board that an address leads to, however the site spells it. */
export class LinkTargets {
  readonly #project: Project;
  readonly #routeOf: RouteOf;
  readonly #forums = new Map<number, { host: string; boardIds: Map<string, number> }>();
  readonly #threads = new LRUCache<number, ThreadTargets>({
    maxSize: MOST_CACHED_POSTS,
    sizeCalculation: ({ posts }) => Math.min(posts.length + 1, MOST_CACHED_POSTS / 2),
  });

  constructor(project: Project, routeOf: RouteOf) {
    this.#project = project;
    this.#routeOf = routeOf;
  }

  postsOf(threadId: number): TargetPost[] {
    return this.#thread(threadId).posts;
  }

  #thread(id: number): ThreadTargets {
    let thread = this.#threads.get(id);
    if (!thread) {
      const posts = targetsInThread(this.#project, id);
      thread = {
        posts,
        bySiteId: Map.groupBy(posts, ({ sitePostId }) => sitePostId),
        byFragment: Map.groupBy(posts, ({ url }) => url.replace(/^[^#]*/, '')),
        byPage: Map.groupBy(posts, ({ pageId }) => pageId),
      };
      this.#threads.set(id, thread);
    }
    return thread;
  }

  /** Null for an address that is no post, thread or board of this forum. */
  find(forumId: number, url: string): Target | null {
    const { host, boardIds } = this.#forum(forumId);
    if (!URL.canParse(url) || plainHostOf(url) !== host) return null;
    const route = this.#routeOf(forumId, url);
    const pageId = route && findPageId(this.#project, forumId, route.key);
    if (route && route.kind !== 'thread')
      return { pageId, boardId: boardIds.get(route.listKey), isHome: route.kind === 'entry' };
    const threadId = route ? findThread(this.#project, forumId, route.listKey)?.id : undefined;
    const numbers = namedNumbers(spelling(url));
    const named = numbers.flatMap(({ word, number }) => {
      const posts = threadId
        ? (this.#thread(threadId).bySiteId.get(number) ?? [])
        : targetsWithSiteId(this.#project, forumId, number);
      // The site's own permalinks show which words stand before a post's number, and not a thread's or a page's.
      const isItsWord = (post: TargetPost): boolean =>
        (POST_WORD.test(word) && (!route || !!threadId)) ||
        namedNumbers(threadId ? new URL(post.url).hash : route ? '' : spelling(post.url)).some(
          (own) => own.word === word && own.number === number && (own.word.startsWith('p') || !!threadId),
        );
      return posts.length === 1 ? posts.filter(isItsWord) : [];
    });
    const post = named.at(-1) ?? this.#withPermalink(forumId, url, threadId);
    if (post) return { post, threadId: post.threadId, pageId: post.pageId };
    if (!route) return numbers.some(({ word }) => word === 'p' || POST_WORD.test(word)) ? {} : null;
    const first = threadId && route.page > 0 ? this.#thread(threadId).byPage.get(pageId)?.[0] : undefined;
    return { post: first, threadId, pageId };
  }

  /** The one post whose permalink is spelled just so. */
  #withPermalink(forumId: number, url: string, threadId: number | undefined): TargetPost | undefined {
    const wanted = spelling(url);
    const { hash } = new URL(url);
    if (threadId && !hash) return undefined;
    const candidates = threadId
      ? (this.#thread(threadId).byFragment.get(hash) ?? [])
      : [...new Set(wanted.match(/\d+/g))]
          .flatMap((id) => targetsWithSiteId(this.#project, forumId, id))
          .filter((post) => spelling(post.url) === wanted);
    return candidates.length === 1 ? candidates[0] : undefined;
  }

  #forum(id: number): { host: string; boardIds: Map<string, number> } {
    let forum = this.#forums.get(id);
    if (!forum) {
      const { entryUrl, startUrl } = getForum(this.#project, id);
      const boardIds = new Map(listBoards(this.#project, id).map((board) => [board.key, board.id]));
      forum = { host: plainHostOf(entryUrl ?? startUrl), boardIds };
      this.#forums.set(id, forum);
    }
    return forum;
  }
}
