import { StoppedError } from '../../../../shared/errors.ts';
import { signInStop } from '../../net/errors.ts';
import type { Source } from '../../sources/source.ts';
import { latestPageIds, loadPage } from '../../store/pages.ts';
import type { CrawlContext } from '../ingest/context.ts';
import { isEmptyList } from '../read/read-page.ts';
import { readers } from '../read/readers.ts';
import type { Route } from '../recipe/router.ts';
import { causeOf, fatalOf } from './failures.ts';
import { routeOfEntry } from './queue.ts';

/** Causes that tell of one page, not of the site, unless there are several in a row. */
const PAGE_CAUSES = ['not-found', 'too-large', 'redirects', 'unreadable', 'no-posts'];
const FEW_FAILURES = 4;
/** More than one, since one may be among the broken pages. */
const PROBED_THREADS = 2;
/** One closed board may come first; this many walls with no thread read yet mean that all are closed. */
const MAX_WALLS_BEFORE_ANY_THREAD = 40;

/** Tells broken pages from a site that has gone down or ended the session, by asking again for a page that worked. */
export class SiteCheck {
  readonly #context: CrawlContext;
  readonly #source: Source;
  #walls = 0;

  constructor(context: CrawlContext, source: Source) {
    this.#context = context;
    this.#source = source;
  }

  async check(failures: Error[], signal: AbortSignal): Promise<void> {
    const { project, forum, router } = this.#context;
    const causes = failures.map(causeOf);
    if (failures.length < FEW_FAILURES && causes.every((cause) => PAGE_CAUSES.includes(cause))) return;

    const threads = latestPageIds(project, forum.id, 'thread', PROBED_THREADS).flatMap(
      (id) => router.route(loadPage(project, id).url) ?? [],
    );
    this.#walls += causes.filter((cause) => cause === 'sign-in').length;
    if (threads.length === 0 && this.#walls >= MAX_WALLS_BEFORE_ANY_THREAD) throw signInStop(router.recipe.entryUrl);

    let threadFailure: Error | null = null;
    for (const thread of threads) {
      threadFailure = await this.#failureOf(thread, signal);
      if (!threadFailure) return;
    }
    // The threads may have been deleted since; only the home page's failure is final in every case.
    if (threadFailure instanceof StoppedError) throw threadFailure;
    const entryFailure = await this.#failureOf(router.route(router.recipe.entryUrl) as Route, signal);
    if (entryFailure) throw entryFailure;
  }

  /** A site may answer a banned reader with empty lists. A list whose first page had rows tells that from a list's end. */
  async checkEmptyLists(signal?: AbortSignal): Promise<void> {
    const { frontier, router, run } = this.#context;
    const empty = [...frontier.withCause('failed', 'empty-list'), ...frontier.withCause('skipped', 'empty-page')];
    const listKey = empty.findLast(({ page, runId }) => page > 0 && runId === run.id)?.listKey;
    const first = listKey === undefined ? undefined : frontier.pagesOf(listKey)[0];
    if (first?.state !== 'done') return;
    try {
      const page = await this.#source.fetchPage(first.url, { signal, onRequest: () => void run.requests++ });
      if (!isEmptyList(await readers.read(router, routeOfEntry(first), page))) return;
    } catch (error) {
      signal?.throwIfAborted();
      throw fatalOf(error as Error, first.url);
    }
    throw new StoppedError(
      'site-down',
      first.url,
      `The site’s lists have turned empty, such as ${first.url}, as they may under a ban. Try again later, at a slower pace.`,
    );
  }

  async #failureOf(route: Route, signal: AbortSignal): Promise<Error | null> {
    const { router, run } = this.#context;
    try {
      const page = await this.#source.fetchPage(route.url, { signal, onRequest: () => void run.requests++ });
      await readers.read(router, route, page);
      return null;
    } catch (error) {
      signal.throwIfAborted();
      return fatalOf(error as Error, route.url);
    }
  }
}
