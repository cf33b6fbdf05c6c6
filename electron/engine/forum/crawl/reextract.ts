import { setImmediate as nextTurn } from 'node:timers/promises';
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
import { PageReader } from '../read/read-page.ts';
import { routeOfEntry } from './queue.ts';

const PAGES_A_TRANSACTION = 16;

export interface ReextractOptions {
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
}

function record(context: CrawlContext, visit: ThreadVisit): void {
  const { route, mismatch } = visit.reading;
  recordThreadPage(context, { ...visit, isUnsure: mismatch?.cause === 'off-template' });
  const entry = context.frontier.find(route.key);
  if (entry && [entry.cause, mismatch?.cause].includes('off-template'))
    context.frontier.setMismatch(entry.id, mismatch);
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
  const reader = new PageReader(context.router);
  const pages = threadPages(project, forumId);
  let read = 0;
  for (let start = 0; start < pages.length; start += PAGES_A_TRANSACTION) {
    signal?.throwIfAborted();
    const visits: ThreadVisit[] = [];
    for (const { id, key } of pages.slice(start, start + PAGES_A_TRANSACTION)) {
      const entry = context.frontier.find(key);
      const page = loadPage(project, id);
      try {
        if (entry)
          visits.push({
            page,
            reading: reader.read(routeOfEntry(entry), page),
            occasion: 'rereading',
          });
      } catch (error) {
        if (!(error instanceof PageError)) throw error;
      }
    }
    project.transaction(() => {
      for (const visit of visits) record(context, visit);
    });
    read += visits.length;
    onProgress?.(Math.min(start + PAGES_A_TRANSACTION, pages.length), pages.length);
    await nextTurn();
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
