import type { FetchedPage } from '../fetched-page.ts';

/** A URL that a policy has handed out, and that comes back through `commit`, `fail` or `release`. */
export interface Lease {
  url: string;
  /** The page that linked to it, for the private-address guard. */
  from?: string;
  /** See `FetchOptions`. */
  titles?: () => string[];
  capturedAt?: number;
}

/** What makes one kind of crawl differ from another. The loop owns fetching, limits, pausing and transactions. */
export interface CrawlPolicy<L extends Lease, Found> {
  /** The best waiting URL among those that `hasRoom` accepts, so that a slow host holds up no other. */
  lease(hasRoom: (url: string) => boolean): L | undefined;
  /** A copy that spares the request, such as a page read while learning. */
  cached?(lease: L): FetchedPage | undefined;
  /** Whether a redirect is worth following. */
  mayRedirect?(lease: L, target: string): boolean;
  /** What the page holds. Writes nothing. Throwing fails the lease; a `StoppedError` stops a crawl of one site. */
  read(lease: L, page: FetchedPage): Found | Promise<Found>;
  /** Stores the page, its content and its new links. Runs inside a transaction. */
  commit(lease: L, page: FetchedPage, found: Found): void;
  /** Records a URL that failed after its retries. Runs inside a transaction. */
  fail(lease: L, error: Error): void;
  /** Takes back a URL that was not dealt with, because the crawl is pausing or was stopped. */
  release(lease: L): void;
  /** Called when nothing is waiting or in flight. Resolves to true if it has queued more. */
  refill?(signal: AbortSignal): Promise<boolean>;
  /**
   * For a crawl of one site. Called after a run of failures, to tell broken pages from a site that has
   * stopped answering: throws a `StoppedError` for the latter, and those URLs are then released.
   */
  checkSite?(failures: Error[], signal: AbortSignal): Promise<void>;
}
