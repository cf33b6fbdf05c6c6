import type { CrawlPolicy } from '../../crawl/policy.ts';
import { digest } from '../../digest.ts';
import type { FetchedPage } from '../../fetched-page.ts';
import { FetchError } from '../../net/errors.ts';
import { pastAccessOf } from '../../store/access.ts';
import { listsThreads } from '../../store/boards.ts';
import { saveSkippedLinks } from '../../store/forums.ts';
import type { FrontierEntry, Outcome } from '../../store/frontier.ts';
import { releasePage } from '../../store/held-pages.ts';
import { findLanding, findListing, saveLanding } from '../../store/listings.ts';
import { findPageId, loadPage } from '../../store/pages.ts';
import { hostOf, siteOf } from '../../url/url.ts';
import type { CrawlContext } from '../ingest/context.ts';
import { stopIfChangingMuch } from '../ingest/hold.ts';
import { pageOrderOf, pagesGoBack } from '../ingest/page-order.ts';
import { fingerprintOf } from '../ingest/post-identity.ts';
import { recordIndexPage } from '../ingest/record-index.ts';
import { recordThreadPage } from '../ingest/record-thread.ts';
import type { ListRow } from '../lists/list-rows.ts';
import { PageError } from '../read/page-error.ts';
import { isEmptyList, type PageReading } from '../read/read-page.ts';
import { readers } from '../read/readers.ts';
import { type LinkTally, mergeTally } from '../read/skipped-links.ts';
import type { Route } from '../recipe/router.ts';
import { findReplyColumn } from '../report/stated-counts.ts';
import { causeOf, fatalOf, outcomeOf } from './failures.ts';
import { IndexPlanner } from './plan-index.ts';
import { entryOf, type ForumLease, LeaseQueue, openPage, PRIORITY, routeOfEntry } from './queue.ts';
import type { SiteCheck } from './site-check.ts';

/** The skipped links are saved this often, so that the studio shows them in mid-crawl and a kill loses few. */
const TALLY_SAVE_MS = 1000;

/** Learning and crawling may lie days apart. Within this time, a thread has seldom grown. */
const COPY_FRESH_MS = 3600_000;

/** The held pages are judged after so many thread pages and at each doubling, so that a banned run does not go on for days. */
const FIRST_JUDGED_PAGES = 200;

const REPEAT = {
  state: 'skipped',
  cause: 'repeat',
  detail: 'It shows only what another page of its list shows.',
} as const;

/** Follows only what the recipe's rules match: entry, boards, threads and their further pages. */
export class RulesPolicy implements CrawlPolicy<ForumLease, PageReading> {
  /** Whether a list was seen to shift while it was being read. */
  hasShifted = false;
  /** Set if the forum's home could not be had. */
  fatal: Error | undefined;
  readonly checkSite: SiteCheck['check'];
  readonly #context: CrawlContext;
  readonly #queue: LeaseQueue;
  readonly #planner: IndexPlanner;
  readonly #skipped: LinkTally;
  readonly #replyPlace: string | undefined;
  readonly #staleUntil: number;
  #nextTallySaveAt = 0;
  #threadPages = 0;
  #nextJudgedAt = FIRST_JUDGED_PAGES;

  constructor(context: CrawlContext, siteCheck: SiteCheck, skipped: LinkTally) {
    this.#context = context;
    this.#queue = new LeaseQueue(context.frontier, context.router.recipe.entryUrl);
    this.#planner = new IndexPlanner(context);
    this.#skipped = skipped;
    this.#staleUntil = pastAccessOf(context.project, context.forum.id).staleUntil;
    this.#replyPlace = findReplyColumn(context.project, context.forum.id)?.place;
    this.checkSite = (failures, signal) => siteCheck.check(failures, signal);
  }

  lease(hasRoom: (url: string) => boolean): ForumLease | undefined {
    const { scope, run, project } = this.#context;
    for (;;) {
      const lease = this.#queue.lease(hasRoom);
      if (!lease) return undefined;
      if (!scope.isTooOld(lease.entry.activeAt)) return { ...lease, titles: () => this.#titlesOf(lease.entry) };
      const detail = 'Its list shows no activity within the chosen dates.';
      if (this.#queue.releaseIfDropped(lease)) continue;
      project.transaction(() => this.#queue.settle(lease, { state: 'skipped', runId: run.id, cause: 'dates', detail }));
    }
  }

  release(lease: ForumLease): void {
    this.#queue.release(lease);
  }

  cached(lease: ForumLease): FetchedPage | undefined {
    const { project, forum, router } = this.#context;
    const pageId = lease.entry.source === 'copy' ? findPageId(project, forum.id, lease.entry.key) : undefined;
    const copy = pageId === undefined ? undefined : loadPage(project, pageId);
    // A copy from before the forum moved holds links that the rules no longer know.
    lease.isCopy =
      !!copy && copy.servedAt > this.#staleUntil && !!router.route(copy.url) && !this.#isOutdated(lease.entry, copy);
    return lease.isCopy ? copy : undefined;
  }

  mayRedirect({ entry }: ForumLease, target: string): boolean {
    const { router, frontier, run } = this.#context;
    const route = router.route(target);
    if (entry.kind === 'entry' || route?.key === entry.key) return true;
    if (!route) return this.#staysWithForum(entry.url, target);
    if (this.#isOtherName(entry, route)) return true;
    const known = frontier.find(route.key);
    return !(known?.state === 'done' && known.runId === run.id);
  }

  async read({ entry }: ForumLease, page: FetchedPage): Promise<PageReading> {
    const { router } = this.#context;
    if (this.#threadPages >= this.#nextJudgedAt) {
      this.#nextJudgedAt *= 2;
      stopIfChangingMuch(this.#context);
    }
    // The home page may have moved to another host, and every queued URL was accepted as the forum's.
    router.addHost(entry.kind === 'entry' ? page.url : entry.url);
    const landed = entry.kind === 'entry' ? null : router.route(page.url);
    if (landed && entry.kind === 'thread' && landed.kind !== 'thread') {
      throw new FetchError('http', entry.url, `The thread is gone: its address leads to ${page.url}.`, { status: 410 });
    }
    try {
      const reading = await readers.read(router, landed ?? routeOfEntry(entry), page);
      if (isEmptyList(reading) && this.#shouldHaveRows(reading.route)) throw new PageError('empty-list');
      return reading;
    } catch (error) {
      throw error instanceof PageError && error.fault === 'challenge' ? fatalOf(error, entry.url) : error;
    }
  }

  commit(lease: ForumLease, page: FetchedPage, reading: PageReading): void {
    if (this.#queue.releaseIfDropped(lease)) return;
    const { frontier, run } = this.#context;
    const entry = this.#entryReached(lease, reading.route);
    const outcome = (reading.route.kind === 'thread' ? this.#commitThread : this.#commitIndex).call(
      this,
      { ...lease, entry },
      page,
      reading,
    );
    frontier.settle(entry.id, { runId: run.id, ...outcome });
    this.#queue.release(lease);
    if (outcome.state !== 'done') return;
    if (!lease.isCopy && (entry.runId !== run.id || entry.state !== 'done')) run.usefulRequests++;
    if (entry.runId === null) this.#tally(reading.links);
  }

  #tally(links: PageReading['links']): void {
    mergeTally(this.#skipped, this.#context.erased?.data(links) ?? links);
    if (performance.now() < this.#nextTallySaveAt) return;
    this.#nextTallySaveAt = performance.now() + TALLY_SAVE_MS;
    saveSkippedLinks(this.#context.project, this.#context.forum.id, this.#skipped);
  }

  fail(lease: ForumLease, error: Error): void {
    if (this.#queue.releaseIfDropped(lease)) return;
    const { entry } = lease;
    const { run, project, forum } = this.#context;
    const hasShrunk =
      entry.page > 0 &&
      ['not-found', 'redirect-refused'].includes(causeOf(error)) &&
      findPageId(project, forum.id, entry.key) !== undefined;
    this.#queue.settle(
      lease,
      hasShrunk ? { ...REPEAT, runId: run.id, detail: 'Its list no longer has this page.' } : outcomeOf(error, run.id),
    );
    if (entry.kind === 'entry') this.fatal = fatalOf(error, entry.url);
    else if (entry.kind === 'thread') this.#stepBack(entry);
    else if (run.pass === 'all' && !hasShrunk) this.#planner.stepOver(entry);
  }

  /** Only a row with a time or several counts vouches for its title: a menu's "Log out" may match a loose rule too. */
  #titlesOf({ listKey }: FrontierEntry): string[] {
    const { project, forum, boards } = this.#context;
    const own = findListing(project, forum.id, listKey);
    const above = boards.lineOf(boards.byId(own?.boardId)).map(({ key }) => findListing(project, forum.id, key));
    return [own, ...above].flatMap((row) =>
      row && (row.facts.time !== null || Object.keys(row.facts.numbers).length > 1) ? row.title : [],
    );
  }

  /** Whether a thread's link leads on to its address in another form, rather than to another thread. */
  #isOtherName(entry: FrontierEntry, landed: Route): boolean {
    const isFirstPage = entry.kind === 'thread' && landed.kind === 'thread' && entry.page === 0;
    return isFirstPage && landed.listKey !== entry.listKey && !this.#context.router.isSameForm(entry.url, landed.url);
  }

  /** Rows with the addresses that they are known to lead to. */
  #withLandings(rows: ListRow[]): ListRow[] {
    const { project, forum, router } = this.#context;
    return rows.map((row) => {
      const url = findLanding(project, forum.id, row.route.listKey);
      return { ...row, route: (url && router.route(url)) || row.route };
    });
  }

  /** Updates go by a thread's row, so no update would find what a copy from long before that row lacks. */
  #isOutdated({ kind, runId, listKey }: FrontierEntry, copy: FetchedPage): boolean {
    if (kind !== 'thread' || runId !== null) return false;
    const listing = findListing(this.#context.project, this.#context.forum.id, listKey);
    return !!listing && listing.seenAt - copy.servedAt > COPY_FRESH_MS;
  }

  /** Some boards are only links to other sites. A forum that has moved keeps its paths. */
  #staysWithForum(from: string, target: string): boolean {
    const { router } = this.#context;
    const { pathname, search } = new URL(target);
    const hasMoved = hostOf(target) !== hostOf(from) && !!router.route(new URL(from).origin + pathname + search);
    if (hasMoved && pathname + search !== '/') router.addHost(target);
    return !!router.route(target) || hostOf(target) === hostOf(from) || siteOf(target) === siteOf(from);
  }

  /** Where the forum says that there is something, or there was, an empty list is most likely an error or a ban. */
  #shouldHaveRows(route: Route): boolean {
    const { project, forum, frontier } = this.#context;
    if (route.page > 0)
      return frontier.pagesOf(route.listKey).some(({ page, runId }) => page > route.page && runId === null);
    if (listsThreads(project, forum.id, route.listKey)) return true;
    const stated = Object.values(findListing(project, forum.id, route.listKey)?.facts.numbers ?? {});
    return stated.length > 1 && stated.every((count) => count > 0);
  }

  /** The entry of the page that a lease ended at, which a redirect may have made another. */
  #entryReached({ entry }: ForumLease, route: Route): FrontierEntry {
    if (route.key === entry.key) return entry;
    const { frontier, run, project, forum } = this.#context;
    if (this.#isOtherName(entry, route)) saveLanding(project, forum.id, entry.listKey, route);
    frontier.settle(entry.id, {
      state: 'skipped',
      runId: run.id,
      cause: 'redirect-refused',
      detail: `It redirects to ${route.url}.`,
    });
    frontier.add(entryOf(route, 'done', { priority: entry.priority, foundOn: entry.foundOn }));
    return frontier.find(route.key) as FrontierEntry;
  }

  #commitThread({ entry, isCopy }: ForumLease, page: FetchedPage, reading: PageReading): Omit<Outcome, 'runId'> {
    const { frontier, scope, project, forum } = this.#context;
    // Stored posts give a repeated page away, unless dates keep them out, or they have no ids and may be written twice.
    const needsFingerprint = scope.hasDates || reading.posts.some(({ sitePostId }) => sitePostId === null);
    const fingerprint = needsFingerprint ? fingerprintOf(reading.posts) : undefined;
    const mayRepeat = scope.hasDates || entry.page > 0;
    if (fingerprint && mayRepeat && frontier.hasTwin(entry, fingerprint)) return REPEAT;
    const wasRead = entry.runId !== null && findPageId(project, forum.id, entry.key) !== undefined;
    const occasion = !wasRead ? 'first' : isCopy ? 'rereading' : 'again';
    const isUnsure = reading.mismatch?.cause === 'off-template' && (isCopy || entry.cause !== 'off-template');
    if (entry.runId !== null) releasePage(project, entry.id);
    const outcome = recordThreadPage(this.#context, { page, reading, occasion, isUnsure, holdAs: entry.id });
    this.#threadPages++;
    if (outcome === 'repeat') return REPEAT;
    if (outcome === 'unsettled' && occasion === 'again') this.#stepBack(entry);

    const flips = scope.wantedFlips(reading.route, reading.flips, reading.posts);
    for (const route of flips.toSorted((a, b) => this.#orderOf(a) - this.#orderOf(b))) {
      const priority = this.#isOutOfTurn(route, entry) ? PRIORITY.outOfTurn : PRIORITY.threadPage;
      openPage(frontier, route, { priority, foundOn: entry.id });
      // What only repeated the last page may have posts of its own by now.
      const known = occasion === 'again' && route.page > entry.page ? frontier.find(route.key) : undefined;
      if (known?.cause === 'repeat') frontier.requeue(known);
    }
    return { state: 'done', fingerprint, ...reading.mismatch };
  }

  #orderOf({ page }: { page: number }): number {
    return pageOrderOf(this.#context.router.recipe, page);
  }

  /** Each page that is stored renumbers the posts after it, so a thread is walked on from its start, and not back from its end. */
  #isOutOfTurn(route: Route, from: FrontierEntry): boolean {
    const { scope, frontier } = this.#context;
    const order = this.#orderOf(route);
    if (scope.hasDates || order >= this.#orderOf(from)) return false;
    return frontier.endPages(route.listKey).some((page) => this.#orderOf({ page }) < order);
  }

  #commitIndex({ entry, isCopy }: ForumLease, page: FetchedPage, read: PageReading): Omit<Outcome, 'runId'> {
    const { frontier } = this.#context;
    // Pagers point past the end of their lists too, so this is no failure. Nor is it final.
    if (entry.page > 0 && isEmptyList(read))
      return { state: 'skipped', cause: 'empty-page', detail: 'The page lists nothing.' };
    const reading = { ...read, threads: this.#withLandings(read.threads) };
    const listed = [...reading.boards, ...reading.threads].filter(({ isListed }) => isListed);
    const fingerprint = digest(...listed.map(({ route }) => route.listKey));
    if (
      entry.page > 0 &&
      frontier.hasTwin(entry, fingerprint) &&
      reading.threads.every(({ route }) => frontier.find(route.key))
    ) {
      this.#planner.stepOver(entry);
      return REPEAT;
    }
    const index = recordIndexPage(this.#context, { page, reading, isCopy, replyPlace: this.#replyPlace });
    this.hasShifted ||= index.hasShifted;
    this.#planner.follow(entry, index, reading.flips);
    return { state: 'done', fingerprint, ...reading.mismatch };
  }

  /** An update that finds no known post at a thread's end reads the page before, where new posts may have shifted to. */
  #stepBack(entry: FrontierEntry): void {
    const { frontier, run, router } = this.#context;
    if (run.pass !== 'changes') return;
    const previous = frontier.nearestRead(entry, pagesGoBack(router.recipe) ? 'after' : 'before');
    if (previous && previous.runId !== run.id) frontier.requeue(previous);
  }
}
