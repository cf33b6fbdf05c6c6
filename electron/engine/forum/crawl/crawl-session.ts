import type { CrawlNote, RequestLine } from '../../../../shared/forum.ts';
import { modelInUse } from '../../classifier/labels/model-in-use.ts';
import { type RequestReport, runCrawl } from '../../crawl/loop.ts';
import type { Source } from '../../sources/source.ts';
import { forumCounts } from '../../store/counts.ts';
import { getForum, loadSkippedLinks, saveSkippedLinks } from '../../store/forums.ts';
import { saveRun } from '../../store/runs.ts';
import { type CrawlContext, contextOf } from '../ingest/context.ts';
import { settleThreads } from '../ingest/settle-threads.ts';
import type { LinkTally } from '../read/skipped-links.ts';
import { missedThreads } from '../report/audit.ts';
import { applyHeldPages } from './apply-held.ts';
import { BreadthFirstPolicy } from './breadth-first-policy.ts';
import { PASSING_CAUSES } from './failures.ts';
import { type ForumLease, openPage, PRIORITY, routeOfEntry } from './queue.ts';
import { isYoungTemplate, relearnTemplate, repairTemplate, rereadIfDue } from './relearn.ts';
import { repairNavigation } from './repair.ts';
import { RulesPolicy } from './rules-policy.ts';
import { SiteCheck } from './site-check.ts';
import { boardsThatShifted } from './slipped-threads.ts';
import { type CrawlMode, seed, startChangesPass } from './start-run.ts';

/** In a crawl this old, threads may have been bumped past it, so it ends with a look at the top of each board. */
const LONG_RUN_MS = 10 * 60_000;

/** A long crawl learns its template again after so many requests, a quarter of an hour, and not only after days. */
const EARLY_REQUESTS = 1000;

/** A rate limiter that refuses one request in ten lets nearly every page through in so many more tries. */
const REFUSED_ROUNDS = 3;
/** So many pages that are all refused twice are shut, and not unlucky. */
const SHUT_PAGES = 5;

export interface CrawlForumOptions {
  /** `crawl` begins or resumes; `update` fetches what is new; `full-update` also finds edits and deletions. */
  mode: CrawlMode;
  /** The most requests to make now. */
  maxPages?: number;
  /** Whether the source sends a member's cookies. */
  isSignedIn?: boolean;
  /** Aborting pauses the crawl, and the abort's reason is thrown. */
  signal?: AbortSignal;
  onRequest?(line: RequestLine): void;
  onOffline?(isOffline: boolean): void;
}

export function lineOf({ lease, page, error, wasCached }: RequestReport, kind: string): RequestLine {
  const status = page?.status ?? (error as { status?: number } | undefined)?.status ?? null;
  const sizes = { bytes: page?.body.length ?? 0, elapsedMs: Math.round(page?.elapsedMs ?? 0) };
  return {
    at: Date.now(),
    url: lease.url,
    kind,
    status,
    ...sizes,
    wasCached,
    error: error?.message ?? null,
  };
}

/** One session of a run: drains the frontier, mends what it can, and drains it again. */
export class CrawlSession {
  readonly #source: Source;
  readonly #options: CrawlForumOptions;
  readonly #skipped: LinkTally;
  readonly #notes: CrawlNote[] = [];
  readonly #tried = new Set<string>();
  #context: CrawlContext;
  #requestsLeft: number;
  #mustRecheck: boolean;

  constructor(context: CrawlContext, isNewRun: boolean, source: Source, options: CrawlForumOptions) {
    this.#context = context;
    this.#source = source;
    this.#options = options;
    this.#skipped = loadSkippedLinks(context.project, context.forum.id);
    this.#requestsLeft = options.maxPages ?? Number.POSITIVE_INFINITY;
    this.#mustRecheck = !isNewRun && options.mode === 'update';
  }

  /** Resolves to the notes of a crawl that has ended, or to null at the page limit. */
  async run(): Promise<CrawlNote[] | null> {
    const hadWork = forumCounts(this.#context.project, this.#context.forum.id).waiting > 0;
    const stages = this.#context.forum.strategy === 'rules' ? this.#stages(hadWork) : [];
    try {
      await this.#drainEarly();
      if (!(await this.#drain())) return null;
      for await (const hasQueued of stages) if (hasQueued && !(await this.#drain())) return null;
      return this.#notes;
    } finally {
      const { project, forum, run } = this.#context;
      project.transaction(() => {
        saveRun(project, run);
        settleThreads(project, forum.id, run.id);
        saveSkippedLinks(project, forum.id, this.#skipped);
      });
    }
  }

  get context(): CrawlContext {
    return this.#context;
  }

  /** What is tried once the frontier is empty. Each step yields whether it has queued anything. */
  async *#stages(hadWork: boolean): AsyncGenerator<boolean> {
    const write = (step: () => boolean): boolean => this.#context.project.transaction(step);
    yield write(() => this.#context.frontier.retry('failed', PASSING_CAUSES) > 0);
    yield* this.#retryRefused();
    if (this.#requestsLeft > 0) await new SiteCheck(this.#context, this.#source).checkEmptyLists(this.#options.signal);
    while (await this.#repairRules()) yield true;
    yield await this.#relearn();
    yield this.#repairTemplate();
    // Pages that are read for the first time may show a pager.
    while (await this.#repairRules()) yield true;
    if (hadWork && this.#context.run.pass === 'all') yield write(() => this.#rereadShortBoards());
    const isLong = hadWork && Date.now() - Date.parse(this.#context.run.startedAt) > LONG_RUN_MS;
    if (this.#mustRecheck || (isLong && this.#context.run.pass === 'all')) {
      this.#context.project.transaction(() => startChangesPass(this.#context));
      yield true;
    }
    if (this.#context.run.pass === 'changes') yield write(() => this.#rereadShortThreads());
  }

  *#retryRefused(): Generator<boolean> {
    let before = '';
    for (let round = 0; round < REFUSED_ROUNDS; round++) {
      const { project, frontier } = this.#context;
      const ids = frontier.withCause('failed', 'refused').map(({ id }) => id);
      if (ids.length >= SHUT_PAGES && ids.join() === before) return;
      before = ids.join();
      yield project.transaction(() => frontier.retry('failed', ['refused']) > 0);
    }
  }

  /** Drains the start of a long crawl, and learns again from it. */
  async #drainEarly(): Promise<void> {
    while (this.#context.forum.strategy === 'rules' && isYoungTemplate(this.#context)) {
      const due = EARLY_REQUESTS - (this.#context.run.requests % EARLY_REQUESTS);
      if (due > this.#requestsLeft || (await this.#drain(due))) break;
      await this.#relearn();
    }
  }

  /** False if the limit was reached with URLs still waiting. */
  async #drain(maxRequests = this.#requestsLeft): Promise<boolean> {
    const context = this.#context;
    const siteCheck = new SiteCheck(context, this.#source);
    const policy =
      context.forum.strategy === 'rules'
        ? new RulesPolicy(context, siteCheck, this.#skipped)
        : new BreadthFirstPolicy(context, siteCheck);
    const { signal, onRequest, onOffline } = this.#options;
    const ending = await runCrawl<ForumLease, unknown>({
      project: context.project,
      source: this.#source,
      policy,
      signal,
      maxRequests,
      onOffline,
      onRequest: () => {
        context.run.requests++;
        this.#requestsLeft--;
      },
      onRequestDone: onRequest && ((report) => onRequest(lineOf(report, report.lease.entry.kind))),
    });
    if (policy.fatal) throw policy.fatal;
    this.#mustRecheck ||= policy instanceof RulesPolicy && policy.hasShifted && context.run.pass === 'all';
    const hasEnded = ending === 'done' || context.frontier.waiting(1).length === 0;
    if (hasEnded) await applyHeldPages(context, signal);
    return hasEnded;
  }

  #renewContext(): void {
    const { project, forum, run } = this.#context;
    this.#context = contextOf(project, getForum(project, forum.id), run);
  }

  async #repairRules(): Promise<boolean> {
    const { project, run, frontier } = this.#context;
    if (frontier.withCause('done', 'unmatched').length === 0 || this.#requestsLeft <= 0) return false;
    const [model, signal] = [await modelInUse(project), this.#options.signal];
    const options = { source: this.#source, model, signal, tried: this.#tried, notes: this.#notes };
    if (!(await repairNavigation(this.#context, options))) return false;
    run.pass = 'all';
    this.#renewContext();
    project.transaction(() => seed(this.#context));
    return true;
  }

  async #relearn(): Promise<boolean> {
    const { project, forum } = this.#context;
    relearnTemplate(this.#context);
    const notes = await rereadIfDue(project, forum.id, this.#options.signal);
    this.#notes.push(...notes);
    this.#renewContext();
    return notes.length > 0;
  }

  #repairTemplate(): boolean {
    const notes = this.#requestsLeft > 0 ? repairTemplate(this.#context) : [];
    this.#notes.push(...notes);
    this.#renewContext();
    return notes.length > 0;
  }

  /** A thread that was deleted meanwhile pulls the others up, and one may slip between two pages. */
  #rereadShortBoards(): boolean {
    const { frontier } = this.#context;
    const firstPages = boardsThatShifted(this.#context)
      .map((key) => frontier.pagesOf(key))
      .flatMap((pages) => (pages.length > 1 && pages[0]?.state === 'done' ? [pages[0]] : []));
    for (const first of firstPages) {
      frontier.rewindLists('site', first.listKey);
      openPage(frontier, routeOfEntry(first), { priority: PRIORITY.board });
    }
    return firstPages.length > 0;
  }

  /** Where replies are sorted by votes or nested, a new one need not be on the last page. */
  #rereadShortThreads(): boolean {
    const { frontier, run } = this.#context;
    let count = 0;
    for (const { listKey } of missedThreads(this.#context)) {
      const pages = frontier.pagesOf(listKey).filter(({ state }) => state === 'done');
      const older = pages.filter(({ runId }) => runId !== run.id);
      if (older.length < pages.length) for (const page of older) frontier.requeue(page);
      count += older.length < pages.length ? older.length : 0;
    }
    return count > 0;
  }
}
