import type { FetchedPage } from '../fetched-page.ts';
import type { FetchOptions, FileHead, FileOptions } from '../net/fetcher.ts';

/** Where pages come from: all that learning and the crawls know of an origin. A `Fetcher` is the live web's. */
export interface Source {
  /** Throws a `FetchError` for this page, or a `StoppedError` if no more are to be had. */
  fetchPage(url: string, options?: FetchOptions): Promise<FetchedPage>;
  /** Streams a file of any type into `options.open`, and throws as `fetchPage` does. Without it, a source has no files. */
  fetchFile?(url: string, options: FileOptions): Promise<FileHead>;
  /** For a source that limits how many pages of one host are asked for at once. */
  slotsFor?(url: string): number;
  /** For a source that keeps away from local addresses: the user typed this one. */
  allow?(url: string): void;
}
