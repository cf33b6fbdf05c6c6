import type { ListedThread, ThreadSample } from '../../page/posts/sample.ts';
import { findListing } from '../../store/listings.ts';
import { loadPage } from '../../store/pages.ts';
import type { StoredThreadPage } from '../../store/samples.ts';
import type { CrawlContext } from '../ingest/context.ts';
import { listedThread } from '../lists/thread-samples.ts';
import { parsedSample, type StoredSample } from '../read/glance.ts';

/** A tree takes some twenty times its page's size, and samples are held together. */
const MAX_SAMPLED_BYTES = 12 * 2 ** 20;

/** Loads stored thread pages, and gives each its row. Of very large pages, it takes only the first few. */
export function loadSamples({ project, forum, boards }: CrawlContext, pages: StoredThreadPage[]): StoredSample[] {
  const rows = new Map<string, ListedThread | undefined>();
  for (const { listKey } of pages) {
    const row = findListing(project, forum.id, listKey);
    rows.set(listKey, row && listedThread(row.title, boards.byId(row.boardId)?.title || null, row.facts, row.seenAt));
  }
  const samples: StoredSample[] = [];
  let bytes = 0;
  for (const { pageId, listKey } of pages) {
    if (bytes > MAX_SAMPLED_BYTES) break;
    const { html, url, servedAt, dates } = loadPage(project, pageId);
    bytes += html.length;
    samples.push({ html, url, servedAt, dates, listed: rows.get(listKey) });
  }
  return samples;
}

export const storedSamples = (context: CrawlContext, pages: StoredThreadPage[]): ThreadSample[] =>
  loadSamples(context, pages).map((sample) => parsedSample(context.router, sample));
