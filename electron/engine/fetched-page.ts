import type { ReaderDates } from '../../shared/template.ts';

/** A whole, successful response. Plain data, so that it can be stored or sent to a worker. */
export interface FetchedPage {
  requestedUrl: string;
  /** Where the redirects ended. For a copy of a page, the address of the original. */
  url: string;
  status: number;
  /** Names in lower case; never `set-cookie`. */
  headers: Record<string, string>;
  /** The bytes, after transfer and content encodings are undone. */
  body: Uint8Array;
  /** The WHATWG name of the charset that gives `html` from `body`. */
  charset: string;
  html: string;
  /** The response's `Date` header, or else our clock, in milliseconds: what "2 hours ago" counts from. */
  servedAt: number;
  elapsedMs: number;
  /** Set where the page writes its dates otherwise than its forum's recipe says. */
  dates?: ReaderDates | undefined;
}
