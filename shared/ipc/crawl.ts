import * as z from 'zod';
import type { FailedFile, FileCounts, FileEstimate } from '../files.ts';
import type { BoardProgress, CrawlEstimate, FailedPage, RequestLine, SkippedLinks, UrlVerdict } from '../forum.ts';
import { command, type KeyedPage, query, returns, rowId } from './channel.ts';
import { oneForum } from './forums.ts';

const scope = z
  .object({
    boards: z.array(z.string()),
    threads: z.array(z.string()),
    since: z.iso.datetime(),
    until: z.iso.datetime(),
  })
  .partial();

/** The forum's totals at one moment. */
export interface CrawlSample {
  at: number;
  posts: number;
  pages: number;
}

/** The pasted address, if it is a single thread or board. */
export interface Pasted {
  kind: 'thread' | 'board';
  url: string;
}

export type NumberedRequest = Omit<RequestLine, 'elapsedMs'> & { id: number; elapsedMs: number | null };

/** Enough to scroll back through; the frontier remembers what became of every URL. */
export const LOGGED_REQUESTS = 200;

export const crawlChannels = {
  /** A running crawl goes on with the new scope. */
  'crawl.setScope': command(oneForum.extend({ scope }), returns()),
  /** Pauses, and gives up the queue. What is stored stays. */
  'crawl.stop': command(oneForum, returns()),
  'crawl.retry': command(oneForum, returns()),
  /** Since the project was opened, the newest first. */
  'crawl.requests': command(oneForum, returns<NumberedRequest[]>()),
  /** Those that brought the latest stored pages. */
  'crawl.storedRequests': query(oneForum, returns<NumberedRequest[]>()),
  'crawl.history': command(oneForum, returns<CrawlSample[]>()),
  'crawl.estimate': query(
    oneForum.extend({ scope, delaySeconds: z.number().min(0), maxPages: z.number().nullable() }),
    returns<CrawlEstimate | null>(),
  ),
  'crawl.estimateFiles': query(oneForum.extend({ pagesLeft: z.number().min(0) }), returns<FileEstimate | null>()),
  'crawl.files': query(oneForum, returns<FileCounts>()),
  'crawl.failedFiles': query(oneForum.extend({ after: rowId.nullable() }), returns<KeyedPage<FailedFile, number>>()),
  'crawl.pasted': query(oneForum, returns<Pasted | null>()),
  'crawl.boards': query(oneForum, returns<BoardProgress[]>()),
  'crawl.skipped': query(oneForum, returns<SkippedLinks[]>()),
  'crawl.failures': query(oneForum.extend({ after: rowId.nullable() }), returns<KeyedPage<FailedPage, number>>()),
  'crawl.why': query(oneForum.extend({ address: z.string() }), returns<UrlVerdict & { url: string }>()),
};
