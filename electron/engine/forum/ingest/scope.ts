import { UsageError } from '../../../../shared/errors.ts';
import type { Scope } from '../../../../shared/forum.ts';
import type { Post } from '../../../../shared/page.ts';
import { HOUR_MS } from '../../../../shared/time.ts';
import type { Board } from '../../store/boards.ts';
import type { Route, Router } from '../recipe/router.ts';

/** A row's time may be a bare date, in another zone. */
const ROW_TIME_SLACK_MS = 36 * HOUR_MS;
/** Only a thread whose posts lie this far apart shows whether its row gives the first or the last one's time. */
const TELLING_SPAN_MS = HOUR_MS;
/** The lead in votes that settles it. */
const DECIDING_LEAD = 3;

const timesOf = (posts: Post[]): number[] => posts.flatMap(({ postedAt }) => (postedAt ? [Date.parse(postedAt)] : []));

function routesOf(router: Router, urls: string[] | undefined, what: 'board' | 'thread'): Route[] {
  return (urls ?? []).map((url) => {
    const route = router.route(url);
    if (route && (route.kind === 'thread') === (what === 'thread')) return route;
    throw new UsageError(`${url} is not a ${what} of this forum. ${router.explain(url)}`);
  });
}

/** Decides what a scope lets in, and which requests it saves. */
export class ScopeFilter {
  readonly boards: Route[];
  readonly threads: Route[];
  readonly hasDates: boolean;
  readonly #since: number;
  readonly #until: number;
  /** Above zero, rows show the time of a thread's last post; below, of its first. */
  #activityVotes = 0;

  constructor(scope: Scope, router: Router) {
    this.boards = routesOf(router, scope.boards, 'board');
    this.threads = routesOf(router, scope.threads, 'thread');
    this.hasDates = !!(scope.since || scope.until);
    this.#since = scope.since ? Date.parse(scope.since) : Number.NEGATIVE_INFINITY;
    this.#until = scope.until ? Date.parse(scope.until) : Number.POSITIVE_INFINITY;
  }

  get isWholeForum(): boolean {
    return this.boards.length + this.threads.length === 0;
  }

  /** Whether a board is wanted, given the line from it up to the top. */
  holdsBoard(line: Board[]): boolean {
    return this.isWholeForum || line.some(({ key }) => this.boards.some(({ listKey }) => listKey === key));
  }

  /** A post with no readable time is kept. */
  holdsPost({ postedAt }: Post): boolean {
    if (!this.hasDates || !postedAt) return true;
    return Date.parse(postedAt) >= this.#since && Date.parse(postedAt) < this.#until;
  }

  /** Compares the time in a thread's row with those of its first page. */
  learnFromThread(rowTime: number | null, posts: Post[]): void {
    if (!this.hasDates || rowTime === null) return;
    const times = timesOf(posts);
    const [first, last] = [Math.min(...times), Math.max(...times)];
    if (last - first >= TELLING_SPAN_MS)
      this.#activityVotes += Math.abs(rowTime - last) < Math.abs(rowTime - first) ? 1 : -1;
  }

  /** Whether a page that its list dates to `activeAt` is too old to hold a wanted post. */
  isTooOld(activeAt: number | null): boolean {
    return activeAt !== null && this.#activityVotes >= DECIDING_LEAD && activeAt + ROW_TIME_SLACK_MS < this.#since;
  }

  /** The pages of a thread that can hold wanted posts, as seen from one of them. An old thread is read from its end. */
  wantedFlips(own: Route, flips: Route[], posts: Post[]): Route[] {
    // Any page may repeat the opening post.
    const times = this.hasDates ? timesOf(posts.slice(own.page > 0 && posts.length > 1 ? 1 : 0)) : [];
    const isInOrder = times.length > 0 && times.every((time, i) => time >= (times[i - 1] ?? time));
    if (!isInOrder) return flips;
    const [oldest, newest] = [Math.min(...times), Math.max(...times)];
    const sorted = flips.toSorted((a, b) => a.page - b.page);
    const [before, after] = [
      sorted.filter(({ page }) => page < own.page),
      sorted.filter(({ page }) => page > own.page),
    ];
    const forwards = newest < this.#since ? after.slice(-1) : newest < this.#until ? after.slice(0, 1) : [];
    return [...(oldest >= this.#since ? before.slice(-1) : []), ...forwards];
  }
}
