import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { StoppedError } from '../../../shared/errors.ts';
import type { FetchedPage } from '../fetched-page.ts';
import { FetchError } from '../net/errors.ts';
import type { Source } from '../sources/source.ts';
import type { Project } from '../store/project.ts';
import { hostOf } from '../url/url.ts';
import type { CrawlPolicy, Lease } from './policy.ts';

/** Pages held in memory between lease and commit. */
const DEFAULT_MAX_IN_FLIGHT = 32;
/** Pages share a transaction, which is far cheaper; a killed process fetches at most one batch again. */
const DEFAULT_BATCH = { pages: 48, ms: 100 };
/** Fewer failures in a row than this are ordinary broken pages. The site is checked again at each doubling. */
const SUSPICIOUS_FAILURES = 4;
const OFFLINE_RETRY_MS = 3000;

export interface RequestReport<L extends Lease = Lease> {
  lease: L;
  page?: FetchedPage;
  error?: Error;
  /** True if the policy had a copy, and no request was made. */
  wasCached: boolean;
}

export interface CrawlOptions<L extends Lease, Found> {
  project: Project;
  source: Source;
  policy: CrawlPolicy<L, Found>;
  /** Aborting pauses the crawl: what was read is committed, and the abort's reason is thrown. */
  signal?: AbortSignal;
  /** Counts every request but robots.txt, redirects and retries included. */
  maxRequests?: number;
  maxInFlight?: number;
  /** A transaction is due after so many pages, or so long. */
  batch?: typeof DEFAULT_BATCH;
  onRequest?(url: string): void;
  onRequestDone?(report: RequestReport<L>): void;
  onOffline?(isOffline: boolean): void;
}

class BudgetSpent extends Error {}

/** Leases, fetches, reads and commits, until the policy has nothing left or the budget is spent. */
export function runCrawl<L extends Lease, Found>(options: CrawlOptions<L, Found>): Promise<'done' | 'limit'> {
  return new CrawlLoop(options).run();
}

class CrawlLoop<L extends Lease, Found> {
  readonly #options: CrawlOptions<L, Found>;
  readonly #policy: CrawlPolicy<L, Found>;
  readonly #stopper = new AbortController();
  readonly #signal: AbortSignal;
  readonly #fetchingByHost = new Map<string, number>();
  #inFlight = 0;
  #requests = 0;
  /** Leases that will need a request and have not made it yet. */
  #reserved = 0;
  #writes: (() => void)[] = [];
  #firstWriteAt = 0;
  /** The failures since the last success, held back until it is clear that the site is not to blame. */
  #suspects: { lease: L; error: Error }[] = [];
  #suspectLimit = SUSPICIOUS_FAILURES;
  #isOffline = false;
  #wake: () => void = () => {};

  constructor(options: CrawlOptions<L, Found>) {
    this.#options = options;
    this.#policy = options.policy;
    this.#signal = AbortSignal.any([this.#stopper.signal, ...(options.signal ? [options.signal] : [])]);
    // Every request in flight listens to it.
    setMaxListeners(0, this.#signal);
  }

  async run(): Promise<'done' | 'limit'> {
    try {
      for (;;) {
        this.#signal.throwIfAborted();
        if (this.#suspects.length >= this.#suspectLimit) await this.#judgeSuspects();
        const isStarved = this.#fill();
        const { pages, ms } = this.#options.batch ?? DEFAULT_BATCH;
        const isDue = this.#writes.length >= pages || performance.now() - this.#firstWriteAt >= ms;
        if (this.#writes.length > 0 && (isStarved || isDue || this.#inFlight === 0)) this.#flush();
        else if (this.#inFlight > 0) await this.#nextEvent();
        else if (this.#suspects.length > 0) await this.#judgeSuspects();
        else if (!this.#hasBudget()) return 'limit';
        else if (!(await this.#policy.refill?.(this.#signal))) return 'done';
      }
    } catch (error) {
      this.#stopper.abort(error);
      while (this.#inFlight > 0) await this.#nextEvent();
      for (const { lease } of this.#suspects) this.#policy.release(lease);
      this.#flush();
      throw this.#signal.reason;
    }
  }

  #hasBudget(): boolean {
    return this.#requests + this.#reserved < (this.#options.maxRequests ?? Number.POSITIVE_INFINITY);
  }

  /** Starts as many leases as there is room for. True if there was room, but nothing was waiting. */
  #fill(): boolean {
    let wasRefused = false;
    const hasRoom = (url: string): boolean => {
      const isFree = (this.#fetchingByHost.get(hostOf(url)) ?? 0) < (this.#options.source.slotsFor?.(url) ?? Infinity);
      wasRefused ||= !isFree;
      return isFree;
    };
    while (this.#inFlight < (this.#options.maxInFlight ?? DEFAULT_MAX_IN_FLIGHT) && this.#hasBudget()) {
      const lease = this.#policy.lease(hasRoom);
      if (!lease) return !wasRefused;
      this.#inFlight++;
      this.#visit(lease)
        .catch((error: unknown) => this.#stopper.abort(error))
        .finally(() => {
          this.#inFlight--;
          this.#wake();
        });
    }
    return false;
  }

  /** Resolves on a later turn of the event loop, so that sockets and messages are served even among cached pages. */
  #nextEvent(): Promise<void> {
    return new Promise((resolve) => {
      const timer = this.#writes.length > 0 ? setTimeout(resolve, DEFAULT_BATCH.ms) : undefined;
      this.#wake = () => {
        clearTimeout(timer);
        this.#wake = () => {};
        setImmediate(resolve);
      };
    });
  }

  async #visit(lease: L): Promise<void> {
    const cached = this.#policy.cached?.(lease);
    let page = cached;
    try {
      page ??= await this.#fetch(lease);
      this.#accept(lease, page, await this.#policy.read(lease, page), !!cached);
    } catch (thrown) {
      const error = thrown instanceof Error ? thrown : new Error(String(thrown));
      // Among many sites, no single one ends the crawl.
      if (error instanceof StoppedError && this.#policy.checkSite) this.#stopper.abort(error);
      if (this.#signal.aborted || error instanceof BudgetSpent) return this.#policy.release(lease);
      if (this.#policy.checkSite && !isOurOwnChoice(error)) this.#suspects.push({ lease, error });
      else this.#write(() => this.#policy.fail(lease, error));
      this.#options.onRequestDone?.({ lease, page, error, wasCached: !!cached });
    }
  }

  #accept(lease: L, page: FetchedPage, found: Found, wasCached: boolean): void {
    if (!wasCached) {
      this.#failSuspects(this.#suspects.length);
      this.#suspectLimit = SUSPICIOUS_FAILURES;
    }
    this.#write(() => this.#policy.commit(lease, page, found));
    this.#options.onRequestDone?.({ lease, page, wasCached });
  }

  async #fetch(lease: L): Promise<FetchedPage> {
    const host = hostOf(lease.url);
    this.#fetchingByHost.set(host, (this.#fetchingByHost.get(host) ?? 0) + 1);
    let isReserved = true;
    this.#reserved++;
    const onRequest = (url: string): void => {
      if (isReserved) this.#reserved--;
      else if (!this.#hasBudget()) throw new BudgetSpent();
      isReserved = false;
      this.#requests++;
      this.#options.onRequest?.(url);
    };
    try {
      return await this.#fetchWhenOnline(lease, onRequest);
    } finally {
      if (isReserved) this.#reserved--;
      const left = (this.#fetchingByHost.get(host) ?? 1) - 1;
      if (left > 0) this.#fetchingByHost.set(host, left);
      else this.#fetchingByHost.delete(host);
      this.#wake();
    }
  }

  async #fetchWhenOnline(lease: L, onRequest: (url: string) => void): Promise<FetchedPage> {
    const mayRedirect = (target: string): boolean => this.#policy.mayRedirect?.(lease, target) ?? true;
    for (;;) {
      try {
        const { from, titles, capturedAt } = lease;
        const request = { signal: this.#signal, from, titles, capturedAt, onRequest, mayRedirect };
        const page = await this.#options.source.fetchPage(lease.url, request);
        this.#setOffline(false);
        return page;
      } catch (error) {
        if (!(error instanceof FetchError && error.kind === 'offline')) throw error;
        this.#setOffline(true);
        await sleep(OFFLINE_RETRY_MS, undefined, { signal: this.#signal });
      }
    }
  }

  #setOffline(isOffline: boolean): void {
    if (isOffline !== this.#isOffline) this.#options.onOffline?.(isOffline);
    this.#isOffline = isOffline;
  }

  async #judgeSuspects(): Promise<void> {
    const judged = [...this.#suspects];
    if (this.#hasBudget()) {
      await this.#policy.checkSite?.(
        judged.map(({ error }) => error),
        this.#signal,
      );
    }
    this.#failSuspects(this.#suspects.filter((suspect) => judged.includes(suspect)).length);
    this.#suspectLimit *= 2;
  }

  #failSuspects(count: number): void {
    for (const { lease, error } of this.#suspects.splice(0, count)) this.#write(() => this.#policy.fail(lease, error));
  }

  #write(write: () => void): void {
    if (this.#writes.length === 0) this.#firstWriteAt = performance.now();
    this.#writes.push(write);
  }

  #flush(): void {
    const writes = this.#writes;
    this.#writes = [];
    if (writes.length === 0) return;
    this.#options.project.transaction(() => {
      for (const write of writes) write();
    });
  }
}

/** A URL that the crawler itself declined, which says nothing about the site's health. */
export const isOurOwnChoice = (error: Error): boolean =>
  error instanceof FetchError &&
  ['robots', 'acts', 'private-address', 'redirect-refused', 'not-html', 'bad-url'].includes(error.kind);
