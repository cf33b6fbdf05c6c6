import { forumCounts } from '../../store/counts.ts';
import { findListing, threadsListedLater } from '../../store/listings.ts';
import { findThread, saveThread } from '../../store/threads.ts';
import type { CrawlContext } from '../ingest/context.ts';
import { missedThreads } from '../report/audit.ts';
import { findReplyColumn } from '../report/stated-counts.ts';
import { refreshThread } from './plan-index.ts';

/** A cache serves an old page for a while. A reply that is still not there after this many updates is hidden. */
const MAX_VAIN_VISITS = 3;
/** Where more threads than this seem to lag, the rows count or date something else. A few are always looked into. */
const MAX_LAGGING = { share: 0.05, threads: 10 };

/** Queues the threads whose rows show a reply that is not stored, since a row that has not changed again would not. */
export function refreshThreadsBehind(context: CrawlContext): void {
  const { project, forum, router, scope, frontier } = context;
  if (scope.hasDates || router.recipe.threadPage === 'message') return;
  const later = new Set(threadsListedLater(project, forum.id));
  const isUndated = (key: string): boolean => {
    const facts = findListing(project, forum.id, key)?.facts;
    return !facts?.time || facts.timeIsRelative;
  };
  const keys = findReplyColumn(project, forum.id)
    ? missedThreads(context)
        .map(({ listKey }) => listKey)
        .filter((key) => later.has(key) || isUndated(key))
    : [...later];
  const threads = keys
    .flatMap((key) => findThread(project, forum.id, key) ?? [])
    .filter(({ vainVisits }) => vainVisits < MAX_VAIN_VISITS);
  if (threads.length > Math.max(MAX_LAGGING.threads, MAX_LAGGING.share * forumCounts(project, forum.id).threads))
    return;
  for (const thread of threads) {
    const route = router.route(thread.url);
    if (!route || frontier.find(route.key)?.state !== 'done') continue;
    saveThread(project, { ...thread, vainVisits: thread.vainVisits + 1 });
    refreshThread(context, route, null);
  }
}
