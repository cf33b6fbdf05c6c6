import { amendEvidence, formerRecipe, getForum, setFormerRecipe } from '../../store/forums.ts';
import { dropMembersWithoutPosts } from '../../store/members.ts';
import { loadPage } from '../../store/pages.ts';
import { threadPages } from '../../store/posts.ts';
import type { Project } from '../../store/project.ts';
import { latestRun } from '../../store/runs.ts';
import { listThreadUrls, recountThreads } from '../../store/threads.ts';
import { type CrawlContext, contextOf } from '../ingest/context.ts';
import { recordThreadPage, type ThreadVisit } from '../ingest/record-thread.ts';
import { settleThreads } from '../ingest/settle-threads.ts';
import { dropStrayThreads } from '../ingest/strays.ts';
import { PageError } from '../read/page-error.ts';
import { BUSY_BACKLOG, readers } from '../read/readers.ts';
import { routeOfEntry } from './queue.ts';

/** Enough to keep all readers at work. */
const PAGES_A_TRANSACTION = 2 * BUSY_BACKLOG;

export interface ReextractOptions {
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
}

/** Null for a page that the rules no longer know, or that gives no posts. */
async function readStored(
  context: CrawlContext,
  { id, key }: { id: number; key: string },
): Promise<ThreadVisit | null> {
  const entry = context.frontier.find(key);
  if (!entry) return null;
  const page = loadPage(context.project, id);
  try {
    return { page, reading: await readers.read(context.router, routeOfEntry(entry), page), occasion: 'rereading' };
  } catch (error) {
    if (error instanceof PageError) return null;
    throw error;
  }
}

/** False if the page has left the queue since it was read, with a thread that an earlier page renamed or emptied. */
function record(context: CrawlContext, visit: ThreadVisit): boolean {
  const { route, mismatch } = visit.reading;
  const entry = context.frontier.find(route.key);
  if (!entry) return false;
  recordThreadPage(context, { ...visit, isUnsure: mismatch?.cause === 'off-template' });
  if ([entry.cause, mismatch?.cause].includes('off-template')) context.frontier.setMismatch(entry.id, mismatch);
  return true;
}

/** Reads the posts out of the stored pages again, by the forum's present recipe. A page that now gives none keeps its posts. */
export async function reextract(
  project: Project,
  forumId: number,
  { signal, onProgress }: ReextractOptions = {},
): Promise<{ pages: number; unreadable: number }> {
  const run = latestRun(project, forumId);
  if (!run) return { pages: 0, unreadable: 0 };
  const context = contextOf(project, getForum(project, forumId), run);
  if (formerRecipe(project, forumId, 'planned_by'))
    project.transaction(() => dropStrayThreads(context, listThreadUrls(project, forumId)));

  const pages = threadPages(project, forumId);
  const readFrom = (start: number): Promise<PromiseSettledResult<ThreadVisit | null>[]> =>
    Promise.allSettled(pages.slice(start, start + PAGES_A_TRANSACTION).map((page) => readStored(context, page)));
  let read = 0;
  // The next pages are read while these are stored.
  for (let start = 0, next = readFrom(0); start < pages.length; start += PAGES_A_TRANSACTION) {
    const results = await next;
    signal?.throwIfAborted();
    next = readFrom(start + PAGES_A_TRANSACTION);
    project.transaction(() => {
      for (const result of results) {
        if (result.status === 'rejected') throw result.reason;
        if (result.value && record(context, result.value)) read++;
      }
    });
    onProgress?.(Math.min(start + PAGES_A_TRANSACTION, pages.length), pages.length);
  }
  project.transaction(() => {
    recountThreads(project, forumId);
    amendEvidence(project, forumId, { isRereadDue: undefined });
    setFormerRecipe(project, forumId, 'read_by', null);
    settleThreads(project, forumId, run.id);
    dropMembersWithoutPosts(project, forumId);
  });
  return { pages: read, unreadable: pages.length - read };
}
