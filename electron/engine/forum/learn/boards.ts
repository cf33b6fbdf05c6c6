import { shareOf, sum } from '../../numbers.ts';
import { holds } from '../../page/boxes.ts';
import { isInTrail } from '../../page/trail.ts';
import { Pattern } from '../recipe/pattern.ts';
import { busiestFirst, type Column, type ColumnLink, isProfiles, isRich, liesWithin, weightOf } from './columns.ts';
import type { Listed } from './entry.ts';
import type { Explorer, Listing } from './explorer.ts';
import type { Sample } from './gathering.ts';
import { isHeadedBy, lookAlike, showSame } from './page-kind.ts';
import { lastPageOf } from './pager-links.ts';

/** The index pages of a forum's path, as far as they were sampled. */
export interface Boards {
  links: ColumnLink[];
  /** The one page, if any, between the entry and all the rest: its address is matched as it is. */
  hub: ColumnLink | null;
  /** True if the entry pages through the threads itself, and the boards are read for those that it leaves out. */
  isBesideHome: boolean;
  /** The pages read, the entry first, with what they list. */
  pages: Map<Sample, Listing>;
}

/** Enough boards to see thread URLs vary with the board, and to meet sub-boards. */
const BOARDS_TO_READ = 4;
const MAX_MENU_LINKS_TRIED = 6;
/** A row's text counts up to the length of a short description. */
const MAX_ROW_WEIGHT = 200;
/** A list that has this share of its threads in common with another is a view of it. Pinned threads stay under it. */
export const REPEATING_SHARE = 0.3;
/** Views of the same threads, which make a poor way to all of them. */
const VIEW_WORDS = /tag|unanswered|unread|popular|hot|top\b|trending|recent|activ|new\b|search|sort|order/i;

const rowWeight = (column: Column): number => sum(column.links.map(({ row }) => Math.min(row.text, MAX_ROW_WEIGHT)));

const threadsIn = (listing: Listing): string[] =>
  listing.threads.flatMap(({ links }) => links.map((link) => link.address));

class BoardWalk {
  readonly boards: Boards;
  readonly #explorer: Explorer;
  readonly #columns: Column[] = [];

  constructor(explorer: Explorer, entry: Listed) {
    this.#explorer = explorer;
    this.boards = { links: [], hub: null, isBesideHome: false, pages: new Map([[entry.sample, entry.listing]]) };
  }

  /** Takes a page's lists of boards, and goes down through those of their pages that have been read. */
  async takeFrom(sample: Sample, listing: Listing): Promise<void> {
    this.boards.pages.set(sample, listing);
    for (const column of listing.boards.toSorted((a, b) => rowWeight(b) - rowWeight(a))) {
      // A page on the path that lists no threads is there for its boards, whatever their URLs.
      const isOnlyWay =
        this.#columns.length === 0 ||
        (listing.threads.length === 0 && !listing.boards.some((other) => this.#columns.includes(other)));
      if (isOnlyWay || this.#isLikeKnown(column) || (await this.#addsBoards(column))) await this.take(column);
    }
    // A board with a URL of its own kind, alone among the rows of a list.
    for (const column of this.#explorer.columnsOf(sample)) {
      const isAmongBoards = listing.boards.some(
        (known) => known.place === column.place && this.#columns.includes(known),
      );
      if (listing.boards.includes(column) || !isAmongBoards || !column.leads) continue;
      if (this.#isMatched(column) || (await this.#explorer.kindOfColumn(sample, column)) === 'index')
        await this.take(column);
    }
  }

  async take(column: Column): Promise<void> {
    this.#columns.push(column);
    this.boards.links.push(...column.links);
    for (const link of column.links) await this.#enter(this.#explorer.sampler.known(link.url));
  }

  async readMore(): Promise<void> {
    const withThreads = (): number =>
      [...this.boards.pages.values()].filter(({ threads }) => threads.length > 0).length;
    for (const link of busiestFirst(this.boards.links).slice(0, 2 * BOARDS_TO_READ)) {
      if (withThreads() < BOARDS_TO_READ) await this.#enter(await this.#explorer.sampler.read(link.url));
    }
  }

  async #enter(sample: Sample | null): Promise<void> {
    if (!sample || this.boards.pages.has(sample)) return;
    await this.takeFrom(sample, await this.#explorer.listingOf(sample, 1));
  }

  #isMatched(column: Column): boolean {
    return this.#columns.some(
      ({ pattern, isLoose }) => !isLoose && column.links.every((link) => new Pattern(pattern).match(link.address)),
    );
  }

  #isLikeKnown(column: Column): boolean {
    return this.#isMatched(column) || this.#columns.some((known) => known.place === column.place);
  }

  /** Whether a further list holds categories or boards, rather than tags, sort orders or other views of known threads. */
  async #addsBoards(column: Column): Promise<boolean> {
    const link = column.links.find(({ url }) => this.#explorer.sampler.known(url)) ?? column.links[0];
    const sample = link && (await this.#explorer.sampler.read(link.url));
    if (!link || !sample) return false;
    const listing = await this.#explorer.listingOf(sample, 1);
    if (listing.threads.length === 0) return listing.boards.length > 0;
    const known = new Set([...this.boards.pages].flatMap(([other, its]) => (other === sample ? [] : threadsIn(its))));
    const isView =
      VIEW_WORDS.test(column.pattern) ||
      shareOf(threadsIn(listing), (address) => known.has(address)) >= REPEATING_SHARE;
    return !isView && isHeadedBy(sample.page, link.text);
  }
}

/** For an entry that shows only the latest threads: the page in its menu that lists them all, or lists the boards. */
async function fullerListing(
  explorer: Explorer,
  entry: Listed,
): Promise<{ link: ColumnLink; sample: Sample; listing: Listing } | null> {
  const isPlain = (link: ColumnLink): boolean =>
    !/\d/.test(link.address.slice(explorer.addressOf(entry.sample).lastIndexOf('/')));
  const inRows = entry.listing.threads.flatMap(({ links }) => links.map(({ row }) => row));
  const isInMenu = (link: ColumnLink): boolean =>
    isPlain(link) && !link.isProfile && !VIEW_WORDS.test(link.address) && !inRows.some((row) => holds(row, link.box));
  const links = explorer
    .columnsOf(entry.sample)
    .flatMap((column) => column.links)
    .filter(isInMenu)
    .sort((a, b) => a.box.index - b.box.index);
  for (const link of links.slice(0, MAX_MENU_LINKS_TRIED)) {
    const sample = await explorer.sampler.read(link.url);
    if (!sample || showSame(sample.page, entry.sample.page, 1)) continue;
    if (sample.guess.type !== 'index' && !lookAlike(sample.page, entry.sample.page)) continue;
    const listing = await explorer.listingOf(sample, 1);
    if (
      listing.threads.length > 0 ? lastPageOf(sample.page) > lastPageOf(entry.sample.page) : listing.boards.some(isRich)
    )
      return { link, sample, listing };
  }
  return null;
}

/** Samples the way from the entry down to the lists of threads, leaving out listings that only repeat it. */
export async function sampleBoards(explorer: Explorer, entry: Listed): Promise<Boards> {
  const walk = new BoardWalk(explorer, entry);
  const { boards, threads } = entry.listing;
  const main = boards.filter((column) => !explorer.isFurniture(entry.sample, column));
  const listsEveryThread = threads.length > 0 && lastPageOf(entry.sample.page) > 0;
  if (listsEveryThread && !main.some(isRich)) {
    await takeCategories(explorer, entry, walk);
    return walk.boards;
  }
  const fuller = weightOf(threads) > weightOf(main) && !main.some(isRich) ? await fullerListing(explorer, entry) : null;
  if (fuller) {
    walk.boards.hub = fuller.link;
    if (fuller.listing.threads.length > 0) walk.boards.pages.set(fuller.sample, fuller.listing);
    else await walk.takeFrom(fuller.sample, fuller.listing);
  } else if (threads.length === 0 || main.length > 0) await walk.takeFrom(entry.sample, entry.listing);
  else await takeMenu(explorer, entry, walk);
  await walk.readMore();
  return walk.boards;
}

/**
 * A home that pages through the threads may still leave out some that their category shows, such as its pinned ones.
 * The sign is a category that has, above a thread on the home's first page, one that is not there.
 */
async function takeCategories(explorer: Explorer, entry: Listed, walk: BoardWalk): Promise<void> {
  const threads = [...explorer.kinds].flatMap(([sample, kind]) => (kind === 'thread' ? sample : []));
  const steps = new Set(
    threads
      .flatMap((thread) => explorer.linksOf(thread))
      .flatMap(({ box, address }) => (isInTrail(box) ? address : [])),
  );
  const labels = explorer
    .columnsOf(entry.sample)
    .filter(
      (column) =>
        !isProfiles(column) && entry.listing.threads.some((list) => list !== column && liesWithin(column, list)),
    );
  const categories = labels.filter(({ place }) =>
    labels.some((other) => other.place === place && other.links.some(({ address }) => steps.has(address))),
  );
  const links = categories.flatMap((column) => column.links);
  const link = links.find(({ url }) => explorer.sampler.known(url)) ?? links[0];
  const sample = link && (await explorer.sampler.read(link.url));
  if (!sample) return;
  const onHome = new Set(threadsIn(entry.listing));
  const shown = threadsIn(await explorer.listingOf(sample, 1)).map((address) => onHome.has(address));
  if (!shown.slice(0, Math.max(shown.lastIndexOf(true), 0)).includes(false)) return;

  walk.boards.isBesideHome = true;
  for (const column of categories) await walk.take(column);
  // A quiet category has no thread on the home, and only their directory leads to it.
  const directory = await fullerListing(explorer, entry);
  if (directory?.listing.threads.length === 0) {
    walk.boards.hub = directory.link;
    await walk.takeFrom(directory.sample, directory.listing);
  }
  await walk.readMore();
}

/** The last resort: boards that only a side bar, or the labels in the threads' rows, lead to. */
async function takeMenu(explorer: Explorer, entry: Listed, walk: BoardWalk): Promise<void> {
  const columns = explorer
    .columnsOf(entry.sample)
    .filter(
      (column) =>
        column.links.length > 1 &&
        !entry.listing.threads.includes(column) &&
        !VIEW_WORDS.test(column.pattern) &&
        !isProfiles(column),
    );
  for (const column of columns.slice(0, 3)) {
    if ((await explorer.kindOfColumn(entry.sample, column)) === 'index') return walk.take(column);
  }
}
