import { StoppedError } from '../../../../shared/errors.ts';
import { DAY_MS } from '../../../../shared/time.ts';
import type { CrawlPolicy, Lease } from '../../crawl/policy.ts';
import type { FetchedPage } from '../../fetched-page.ts';
import { asFatal, FetchError } from '../../net/errors.ts';
import type { Copy } from '../../sources/copy.ts';
import {
  deferCapture,
  isContentKnownAs,
  pageServedAt,
  type QueuedCapture,
  settleCapture,
  waitingCaptures,
} from '../../store/captures.ts';
import type { FrontierEntry } from '../../store/frontier.ts';
import { findListing } from '../../store/listings.ts';
import { findPageId } from '../../store/pages.ts';
import { findThread } from '../../store/threads.ts';
import { entryOf, PRIORITY } from '../crawl/queue.ts';
import type { CrawlContext } from '../ingest/context.ts';
import { recordIndexPage } from '../ingest/record-index.ts';
import { recordThreadPage } from '../ingest/record-thread.ts';
import { PageError } from '../read/page-error.ts';
import type { PageReading } from '../read/read-page.ts';
import { readers } from '../read/readers.ts';
import type { Route } from '../recipe/router.ts';
import { OtherAddresses } from './other-addresses.ts';

/** Lists name the boards that threads go into. Views for printing, which show least, only fill what is still missing. */
export const RANK = { entry: 0, index: 1, thread: 2, other: 3, plainView: 4 } as const;

const LEASE_BATCH = 256;
/** So many failures in a row that should pass mean that the archive is down. */
const OUTAGE_FAILURES = 4;

export interface CaptureLease extends Lease {
  capture: QueuedCapture;
  route: Route | null;
  /** Captures that share this are read one after another. */
  turn: string;
}

/** Reads a copy's captures in the order of their time, and not by following links. */
export class CapturePolicy implements CrawlPolicy<CaptureLease, PageReading | null> {
  readonly checkSite: CrawlPolicy<CaptureLease, null>['checkSite'];
  readonly #context: CrawlContext;
  readonly #learned: Map<string, FetchedPage>;
  readonly #others: OtherAddresses;
  readonly #leased = new Map<number, CaptureLease>();
  #next: QueuedCapture[] = [];

  /** `learned` are pages that are in hand. */
  constructor(context: CrawlContext, copy: Copy, learned: FetchedPage[]) {
    this.#context = context;
    this.#learned = new Map(learned.map((page) => [`${page.servedAt} ${page.url}`, page]));
    this.#others = new OtherAddresses(context, copy.isRemote);
    if (copy.isRemote) this.checkSite = async (failures) => stopIfDown(failures);
  }

  lease(hasRoom: (url: string) => boolean): CaptureLease | undefined {
    const { project, forum, router } = this.#context;
    for (;;) {
      if (this.#next.length === 0)
        this.#next = waitingCaptures(project, forum.id, LEASE_BATCH + this.#leased.size).filter(
          ({ id }) => !this.#leased.has(id),
        );
      const [capture] = this.#next;
      if (!capture) return undefined;
      const { url, capturedAt, shape, rank, digest } = capture;
      const route = shape === null ? router.route(url) : null;
      const turn = route?.key ?? (shape === null || this.#others.isSettled(shape) ? url : shape);
      const mustWait = this.#leased
        .values()
        .some((open) => open.turn === turn || open.capture.rank < rank || (digest && open.capture.digest === digest));
      if (mustWait || !hasRoom(url)) return undefined;
      this.#next.shift();
      if (this.#isNeedless(capture, route)) {
        settleCapture(project, capture.id, 'passed');
        continue;
      }
      const lease = { url, capturedAt, capture, route, turn };
      this.#leased.set(capture.id, lease);
      return lease;
    }
  }

  #isNeedless(capture: QueuedCapture, route: Route | null): boolean {
    const { project, forum, frontier, run } = this.#context;
    const { digest, capturedAt } = capture;
    if (digest && isContentKnownAs(project, forum.id, digest, 'empty')) return true;
    if (!route)
      return this.#others.isNeedless(capture) || (!!digest && isContentKnownAs(project, forum.id, digest, 'read'));
    if (route.kind === 'thread') return !this.#isWanted(route, null);
    const entry = frontier.find(route.key);
    const storedAt = this.#storedAt(route);
    return entry?.state === 'done' && (storedAt > capturedAt || (storedAt === capturedAt && entry.runId === run.id));
  }

  /** A thread whose board is not known yet is wanted until its page tells. */
  #isWanted({ listKey }: Route, reading: PageReading | null): boolean {
    const { project, forum, scope, boards } = this.#context;
    if (scope.isWholeForum || scope.threads.some((thread) => thread.listKey === listKey)) return true;
    const board = reading?.ownBoard
      ? boards.recordFromTrail(reading.ownBoard)
      : boards.byId(findListing(project, forum.id, listKey)?.boardId);
    return scope.boards.length > 0 && (!reading || scope.holdsBoard(boards.lineOf(board)));
  }

  /** NaN if no copy of the page is stored. */
  #storedAt({ key }: Route): number {
    const { project, forum } = this.#context;
    const pageId = findPageId(project, forum.id, key);
    return pageId === undefined ? Number.NaN : pageServedAt(project, pageId);
  }

  cached({ url, capturedAt }: CaptureLease): FetchedPage | undefined {
    return this.#learned.get(`${capturedAt} ${url}`);
  }

  /** Null for a parked page, an error, or any other that holds nothing of the forum's. */
  async read({ route }: CaptureLease, page: FetchedPage): Promise<PageReading | null> {
    const { router } = this.#context;
    const landed = route && router.route(page.url);
    try {
      return await readers.read(router, landed?.kind === 'thread' ? null : landed, page);
    } catch (error) {
      if (error instanceof PageError) return null;
      throw error;
    }
  }

  commit(lease: CaptureLease, page: FetchedPage, reading: PageReading | null): void {
    const { project, forum } = this.#context;
    const { id, shape, rank, url } = lease.capture;
    this.release(lease);
    if (shape !== null) this.#others.note(url, shape, reading);
    if (!reading) {
      settleCapture(project, id, 'empty');
      if (lease.route) this.#expect(lease.route);
      return;
    }
    const isPlainView =
      shape !== null && reading.mismatch?.cause === 'off-template' && reading.posts.some((post) => !post.sitePostId);
    const isNeedless = isPlainView && findThread(project, forum.id, reading.route.listKey);
    if (isNeedless || (reading.route.kind === 'thread' && !this.#isWanted(reading.route, reading)))
      settleCapture(project, id, 'passed');
    else if (isPlainView && rank < RANK.plainView) deferCapture(project, id, RANK.plainView);
    else this.#store(lease, page, reading);
  }

  #store(lease: CaptureLease, page: FetchedPage, reading: PageReading): void {
    const { project, run } = this.#context;
    const { id, shape } = lease.capture;
    settleCapture(project, id, 'read');
    if (Number.isNaN(this.#storedAt(reading.route)) && !this.cached(lease)) run.usefulRequests++;
    if (reading.route.kind === 'thread') this.#commitThread(page, reading, shape !== null);
    else recordIndexPage(this.#context, { page, reading, isCopy: true });
    this.#settle(reading, this.#storedAt(reading.route) === page.servedAt);
  }

  #commitThread(page: FetchedPage, reading: PageReading, isOtherAddress: boolean): void {
    const storedAt = this.#storedAt(reading.route);
    const isUnsure = reading.mismatch?.cause === 'off-template';
    // A page under its own address is the better one to keep.
    const capture = storedAt + (isOtherAddress ? DAY_MS : 0) >= page.servedAt ? 'older' : 'latest';
    recordThreadPage(this.#context, {
      page,
      reading,
      occasion: Number.isNaN(storedAt) ? 'first' : 'again',
      isUnsure,
      capture,
    });
  }

  /** Notes a page that the forum had, so that it shows as a gap unless a capture gives it. */
  #expect(route: Route): void {
    this.#context.frontier.add(entryOf(route, 'later', { priority: PRIORITY.thread }));
  }

  #settle(reading: PageReading, isStored: boolean): void {
    const { frontier, forum, run } = this.#context;
    const { route, flips, boards, threads, mismatch } = reading;
    this.#expect(route);
    const entry = frontier.find(route.key) as FrontierEntry;
    // A site that is still there is asked for the page all the same, unless it has failed to give it.
    const state = forum.settings.isClosed || entry.state === 'failed' ? 'done' : entry.state;
    if (state !== entry.state || entry.runId === null) frontier.settle(entry.id, { state, runId: run.id });
    if (isStored) frontier.setMismatch(entry.id, mismatch?.cause === 'off-template' ? mismatch : null);
    if (!forum.settings.isClosed) return;
    for (const row of [...boards, ...threads])
      if (row.isListed && (row.route.kind !== 'thread' || this.#isWanted(row.route, null))) this.#expect(row.route);
    for (const flip of flips) this.#expect(flip);
  }

  fail(lease: CaptureLease, error: Error): void {
    this.release(lease);
    settleCapture(this.#context.project, lease.capture.id, 'failed', error.message);
    if (lease.route && this.#context.forum.settings.isClosed) this.#expect(lease.route);
  }

  release({ capture }: CaptureLease): void {
    this.#leased.delete(capture.id);
  }
}

function stopIfDown(failures: Error[]): void {
  const passing = failures.filter((error) => error instanceof FetchError && error.isTransient);
  const fatal = passing.length >= OUTAGE_FAILURES && asFatal(passing[0]);
  if (fatal instanceof StoppedError) throw fatal;
}
