import { DAY_MS } from '../../../../shared/time.ts';
import type { QueuedCapture } from '../../store/captures.ts';
import { pageServedAt } from '../../store/captures.ts';
import { findPageId } from '../../store/pages.ts';
import { postsWithSiteId } from '../../store/posts.ts';
import { threadById } from '../../store/threads.ts';
import { addressOf } from '../../url/address.ts';
import type { CrawlContext } from '../ingest/context.ts';
import type { PageReading } from '../read/read-page.ts';
import { idInUrl } from '../recipe/router.ts';

/** A kind of address is given up after so many pages that show no thread, if none has shown one. */
const MISSES = { local: 8, remote: 2 };
/** Those may have been errors, so it is tried again, ever more seldom. */
const RETRY_FACTOR = 16;
/** A number may equal an id by chance once. */
const SURE_COUNT = 2;

interface Kind {
  hits: number;
  misses: number;
  /** How many have come up since it was given up. */
  later: number;
  /** How often each of the address's numbers was the id of a post on the page, and of its thread. */
  postIds: number[];
  threadIds: number[];
  /** What comes before a thread's id in its key. */
  keyStart: string;
}

const isPowerOf = (base: number, count: number): boolean =>
  count === base || (count > base && isPowerOf(base, count / base));
const numbersIn = (url: string): string[] => addressOf(url).match(/\d+/g) ?? [];

/** Finds out which kinds of address outside the rules show threads, and which of those captures can add anything. */
export class OtherAddresses {
  readonly #context: CrawlContext;
  readonly #mostMisses: number;
  readonly #kinds = new Map<string, Kind>();

  constructor(context: CrawlContext, isRemote: boolean) {
    this.#context = context;
    this.#mostMisses = isRemote ? MISSES.remote : MISSES.local;
  }

  /** Until then, its captures are read one at a time. */
  isSettled = (shape: string): boolean => (this.#kinds.get(shape)?.hits ?? 0) >= SURE_COUNT;

  note(url: string, shape: string, reading: PageReading | null): void {
    const kind = this.#kinds.get(shape) ?? { hits: 0, misses: 0, later: 0, postIds: [], threadIds: [], keyStart: '' };
    this.#kinds.set(shape, kind);
    kind[reading ? 'hits' : 'misses']++;
    if (!reading) return;
    const threadId = idInUrl(reading.route);
    kind.keyStart = reading.route.listKey.slice(0, -threadId.length);
    for (const [at, number] of numbersIn(url).entries()) {
      kind.postIds[at] =
        (kind.postIds[at] ?? 0) + Number(reading.posts.some(({ sitePostId }) => sitePostId === number));
      kind.threadIds[at] = (kind.threadIds[at] ?? 0) + Number(number === threadId);
    }
  }

  /** True if its kind shows no threads, or what its address names is stored from a capture that is no older. */
  isNeedless({ url, shape, capturedAt }: QueuedCapture): boolean {
    const kind = this.#kinds.get(shape ?? '');
    if (kind?.hits === 0 && kind.misses >= this.#mostMisses) return !isPowerOf(RETRY_FACTOR, ++kind.later);
    if (!kind || kind.hits < SURE_COUNT) return false;
    const { project, forum, frontier } = this.#context;
    const idAt = (counts: number[]): string | undefined => numbersIn(url)[counts.lastIndexOf(kind.hits)];
    const isFresh = (time: number): boolean => time > capturedAt - DAY_MS;
    const [postId, threadId] = [idAt(kind.postIds), idAt(kind.threadIds)];
    if (postId) {
      const isInThread = (id: number): boolean =>
        !threadId || threadById(project, id)?.key === kind.keyStart + threadId;
      return postsWithSiteId(project, forum.id, postId).some(
        (post) => isFresh(Date.parse(post.fetchedAt)) && isInThread(post.threadId),
      );
    }
    const pages = frontier.pagesOf(kind.keyStart + threadId).map(({ key }) => findPageId(project, forum.id, key));
    return pages.length > 0 && pages.every((id) => id !== undefined && isFresh(pageServedAt(project, id)));
  }
}
