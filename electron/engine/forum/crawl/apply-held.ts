import { setImmediate as nextTurn } from 'node:timers/promises';
import { heldPages, releasePage } from '../../store/held-pages.ts';
import { findPageId, loadPage } from '../../store/pages.ts';
import type { CrawlContext } from '../ingest/context.ts';
import { stopIfChangingMuch } from '../ingest/hold.ts';
import { recordThreadPage } from '../ingest/record-thread.ts';
import { PageError } from '../read/page-error.ts';
import { PageReader } from '../read/read-page.ts';
import { routeOfEntry } from './queue.ts';

/** Stores the pages that change stored posts, unless together they change too much: then it throws a `StoppedError`. */
export async function applyHeldPages(context: CrawlContext, signal?: AbortSignal): Promise<void> {
  const { project, forum, frontier, router } = context;
  stopIfChangingMuch(context);
  const reader = new PageReader(router);
  for (const { id, entryId, isUnsure } of heldPages(project, forum.id)) {
    signal?.throwIfAborted();
    project.transaction(() => {
      const entry = frontier.byId(entryId);
      const page = loadPage(project, id, 'held_pages');
      releasePage(project, entryId);
      if (!entry) return;
      try {
        const occasion = findPageId(project, forum.id, entry.key) === undefined ? 'first' : 'again';
        recordThreadPage(context, {
          page,
          reading: reader.read(routeOfEntry(entry), page),
          occasion,
          isUnsure: isUnsure === 1,
        });
      } catch (error) {
        if (!(error instanceof PageError)) throw error;
        frontier.settle(entryId, { state: 'failed', runId: context.run.id, cause: error.fault, detail: error.message });
      }
    });
    await nextTurn();
  }
}
