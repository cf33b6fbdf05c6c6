import type { CrawlPolicy } from '../../crawl/policy.ts';
import type { FetchedPage } from '../../fetched-page.ts';
import { mayAct } from '../../net/actions.ts';
import { textOf } from '../../page/dom.ts';
import { type Page, parsePage } from '../../page/parse.ts';
import { hostOf } from '../../url/url.ts';
import type { CrawlContext } from '../ingest/context.ts';
import { recordIndexPage } from '../ingest/record-index.ts';
import { recordThreadPage } from '../ingest/record-thread.ts';
import { PageError } from '../read/page-error.ts';
import type { PageReading } from '../read/read-page.ts';
import { PageReader } from '../read/read-page.ts';
import { fatalOf, outcomeOf } from './failures.ts';
import { entryOf, type ForumLease, LeaseQueue, plainEntry } from './queue.ts';
import type { SiteCheck } from './site-check.ts';

/** Links are followed this many steps from the last page of the path, which ends calendars and other endless mazes. */
const MAX_BARREN_STEPS = 4;

interface Found {
  reading: PageReading | null;
  links: string[];
}

function linksToFollow(page: Page): string[] {
  const host = hostOf(page.url);
  return page.links
    .filter(
      ({ url, element }) =>
        hostOf(url) === host && !/\bnofollow\b/i.test(element.attribs.rel ?? '') && !mayAct(url, textOf(element)),
    )
    .map(({ url }) => url);
}

/** The baseline: follows every link within the site. The recipe only tells which pages were worth fetching, and reads them. */
export class BreadthFirstPolicy implements CrawlPolicy<ForumLease, Found> {
  fatal: Error | undefined;
  readonly checkSite: SiteCheck['check'];
  readonly #context: CrawlContext;
  readonly #queue: LeaseQueue;
  readonly #reader: PageReader;

  constructor(context: CrawlContext, siteCheck: SiteCheck) {
    this.#context = context;
    this.#reader = new PageReader(context.router);
    this.#queue = new LeaseQueue(context.frontier, context.router.recipe.entryUrl);
    this.checkSite = (failures, signal) => siteCheck.check(failures, signal);
  }

  lease(hasRoom: (url: string) => boolean): ForumLease | undefined {
    return this.#queue.lease(hasRoom);
  }

  release(lease: ForumLease): void {
    this.#queue.release(lease);
  }

  mayRedirect({ entry }: ForumLease, target: string): boolean {
    return entry.foundOn === null || hostOf(target) === hostOf(entry.url);
  }

  async read(_lease: ForumLease, fetched: FetchedPage): Promise<Found> {
    const { router } = this.#context;
    const page = parsePage(fetched.html, fetched.url);
    const route = router.route(fetched.url);
    try {
      return { reading: route && this.#reader.read(route, fetched, page), links: linksToFollow(page) };
    } catch (error) {
      throw error instanceof PageError && error.fault === 'challenge' ? fatalOf(error, fetched.url) : error;
    }
  }

  commit(lease: ForumLease, page: FetchedPage, { reading, links }: Found): void {
    const { frontier, run, erased } = this.#context;
    const isNameless = (url: string): boolean => !erased || erased.address(url) === url;
    const isUseful = !!reading && this.#record(page, reading, lease.entry.id);
    const barren = isUseful ? 0 : lease.entry.barren + 1;
    if (isUseful) run.usefulRequests++;
    if (barren <= MAX_BARREN_STEPS)
      for (const url of new Set(links.filter(isNameless))) frontier.add(plainEntry(url, lease.entry.id, barren));
    this.#queue.settle(lease, { state: 'done', runId: run.id });
  }

  fail(lease: ForumLease, error: Error): void {
    this.#queue.settle(lease, outcomeOf(error, this.#context.run.id));
    if (lease.entry.foundOn === null) this.fatal = fatalOf(error, lease.url);
  }

  /** Stores a page of the path. False if this crawl has had it already, under another URL. */
  #record(page: FetchedPage, reading: PageReading, foundOn: number): boolean {
    const { frontier, run } = this.#context;
    frontier.add(entryOf(reading.route, 'done', { priority: 0, foundOn }));
    const entry = frontier.find(reading.route.key);
    if (!entry || entry.runId === run.id) return false;
    frontier.settle(entry.id, { state: 'done', runId: run.id });
    if (reading.route.kind !== 'thread') return !!recordIndexPage(this.#context, { page, reading, isCopy: false });
    return (
      recordThreadPage(this.#context, { page, reading, occasion: entry.runId === null ? 'first' : 'again' }) !==
      'repeat'
    );
  }
}
