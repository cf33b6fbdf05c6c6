import { shareOf } from '../../numbers.ts';
import { findPager } from '../../page/pager/pager.ts';
import type { Page } from '../../page/parse.ts';
import { plainHostOf } from '../../url/address.ts';
import { Pattern } from '../recipe/pattern.ts';
import {
  busiestFirst,
  type Column,
  columnsOf,
  fillsPage,
  hasTitles,
  isProfiles,
  isRich,
  liesWithin,
  MOSTLY,
  type PlacedLink,
  placedLinks,
} from './columns.ts';
import type { Sample } from './gathering.ts';
import { isThread, showSame } from './page-kind.ts';
import type { Sampler } from './sampler.ts';

export type Kind = 'index' | 'thread' | 'other';

/** What a page lists. */
export interface Listing {
  boards: Column[];
  threads: Column[];
}

/** Entry, category, board, sub-board: lists of lists seldom go deeper before a thread turns up. */
const MAX_DEPTH = 3;
const MAX_COLUMNS_TRIED = 4;
const MAX_LONE_LINKS_TRIED = 3;
/** Beside a list that was found, a column this much lighter is a footnote, and not worth a request. */
const MIN_RELATIVE_WEIGHT = 0.1;
const ENOUGH_WITNESSES = 3;
const VOTES_TO_WIN = 2;
/** Leaves room for pages that fail, ask to sign in, or are empty. */
const MAX_PAGES_FOR_VOTE = 5;

/** The classifier is seldom wrong this far past its margin, so such a page is searched only if a list fills it. */
const SURELY_NO_INDEX = -1.5;

/** A board's short name must come before the long title of its last post, so heading a full row counts for most. */
const meritOf = (column: Column): number => column.weight * (column.leads ? (isRich(column) ? 10 : 2) : 1);

const isEmpty = ({ boards, threads }: Listing): boolean => boards.length + threads.length === 0;

/** Finds out what pages list, by letting the destinations of their columns vote. */
export class Explorer {
  readonly sampler: Sampler;
  /** What each page was taken for. */
  readonly kinds = new Map<Sample, Kind>();
  readonly #links = new Map<Sample, PlacedLink[]>();
  readonly #columns = new Map<Sample, Column[]>();
  readonly #listings = new Map<Sample, Listing>();
  /** The pages being searched. A link back to one of them leads up, not down. */
  readonly #open = new Set<Sample>();
  readonly #verdicts: { column: Column; pattern: Pattern; kind: Kind }[] = [];

  constructor(sampler: Sampler) {
    this.sampler = sampler;
  }

  addressOf(sample: Sample): string {
    return this.sampler.addressOf(sample.page.url);
  }

  linksOf(sample: Sample): PlacedLink[] {
    const links = this.#links.get(sample) ?? placedLinks(sample.page, (url) => this.sampler.addressOf(url));
    this.#links.set(sample, links);
    return links;
  }

  columnsOf(sample: Sample): Column[] {
    const columns = this.#columns.get(sample) ?? columnsOf(this.linksOf(sample));
    this.#columns.set(sample, columns);
    return columns;
  }

  isThread(sample: Sample, linkText = ''): boolean {
    const kind = this.kinds.get(sample);
    if (kind) return kind === 'thread';
    const pagesOf = (wanted: Kind): Page[] =>
      [...this.kinds].flatMap(([{ page }, its]) => (its === wanted ? page : []));
    const columns = this.columnsOf(sample).filter((column) => !this.isFurniture(sample, column));
    return isThread(sample, {
      address: this.addressOf(sample),
      columns,
      linkText,
      threads: pagesOf('thread'),
      lists: pagesOf('index'),
    });
  }

  /** Whether a column is part of the frame around the content: most other pages show the same links in the same place. */
  isFurniture(sample: Sample, column: Column): boolean {
    if (column.inMargin) return true;
    const others = this.sampler.samples.filter((other) => !showSame(other.page, sample.page));
    // A few lists may well have a list in common, such as a board's sub-boards on each of its pages.
    const noLists = others.filter((other) => (this.kinds.get(other) ?? other.guess.type) !== 'index');
    const repeats = (other: Sample): boolean => {
      const there = new Set(
        this.linksOf(other).flatMap((link) => (link.box.place === column.place ? link.address : [])),
      );
      return shareOf(column.links, (link) => there.has(link.address)) >= MOSTLY;
    };
    return (
      shareOf(noLists, repeats) >= MOSTLY || (others.length >= ENOUGH_WITNESSES && shareOf(others, repeats) >= MOSTLY)
    );
  }

  /** The boards and threads that a page lists. */
  async listingOf(sample: Sample, depth = 0): Promise<Listing> {
    const known = this.#listings.get(sample);
    if (known) return known;
    const listing: Listing = { boards: [], threads: [] };
    this.#listings.set(sample, listing);
    this.#open.add(sample);
    await this.#search(sample, listing, depth);
    this.#open.delete(sample);
    if (!isEmpty(listing) && !this.kinds.has(sample)) this.kinds.set(sample, 'index');
    return listing;
  }

  /** What a column's links lead to. */
  async kindOfColumn(from: Sample, column: Column, depth = 0): Promise<Kind> {
    const known = this.#verdictOn(column);
    if (known) return known;
    const votes = { thread: 0, index: 0, other: 0 };
    for (const link of busiestFirst(column.links).slice(0, MAX_PAGES_FOR_VOTE)) {
      const kind = await this.kindOfLink(from, link, depth);
      if (kind) votes[kind]++;
      // Empty boards and threads of one line look like nothing, so it takes more to dismiss a promising column.
      const toDismiss = VOTES_TO_WIN + Number(column.leads) + votes.thread + votes.index;
      if (Math.max(votes.thread, votes.index) >= VOTES_TO_WIN || votes.other >= toDismiss) break;
    }
    const best = votes.index >= votes.thread ? 'index' : 'thread';
    // A bare list of short links may be a menu, in which one item leads to the forum.
    const mayBeMenu = !isRich(column) && !hasTitles(column);
    const needed = Math.min(mayBeMenu ? column.links.length : Math.max(votes.other, 1), VOTES_TO_WIN);
    const kind = votes[best] >= needed ? best : 'other';
    if (votes[kind] > 0) this.#verdicts.push({ column, pattern: new Pattern(column.pattern), kind });
    return kind;
  }

  /** What one link leads to; null if the page cannot be read. */
  async kindOfLink(from: Sample, link: PlacedLink, depth = 0): Promise<Kind | null> {
    const sample = await this.sampler.read(link.url);
    if (!sample) return null;
    const isAbove = [from, ...this.#open].some((other) => showSame(sample.page, other.page));
    if (isAbove || plainHostOf(sample.page.url) !== plainHostOf(from.page.url)) return 'other';
    if (this.isThread(sample, link.text)) this.kinds.set(sample, 'thread');
    else if (depth < MAX_DEPTH && this.#mayList(sample)) await this.listingOf(sample, depth + 1);
    return this.kinds.get(sample) ?? 'other';
  }

  #mayList(sample: Sample): boolean {
    const isList = (column: Column): boolean =>
      column.leads && column.links.length > 1 && fillsPage(column, sample.page);
    return sample.guess.scores.index > SURELY_NO_INDEX || this.columnsOf(sample).some(isList);
  }

  #verdictOn(column: Column): Kind | undefined {
    return this.#verdicts.find(
      (known) =>
        (!known.column.isLoose || known.column.place === column.place) &&
        shareOf(column.links, (link) => known.pattern.match(link.address)) >= MOSTLY,
    )?.kind;
  }

  /** Tries a page's lists, and then ever less likely links, until something is found. */
  async #search(sample: Sample, listing: Listing, depth: number): Promise<void> {
    const columns = this.columnsOf(sample)
      .filter((column) => !isProfiles(column))
      .sort((a, b) => meritOf(b) - meritOf(a));
    const isMain = (column: Column): boolean => !this.isFurniture(sample, column);
    const lists = columns.filter((column) => column.links.length > 1);
    // Once threads are known by their URLs, a board that shows none is empty: its odd links are not worth a request.
    const isSearching = depth === 0 || !this.#verdicts.some(({ kind }) => kind === 'thread');
    const isPromising = (column: Column): boolean =>
      isSearching || hasTitles(column) || isRich(column) || this.#verdictOn(column) !== undefined;
    await this.#tryColumns(
      sample,
      lists.filter((column) => isPromising(column) && isMain(column)),
      listing,
      depth,
      MAX_COLUMNS_TRIED,
    );

    const mayBeIndex = !isEmpty(listing) || (isSearching && sample.guess.type === 'index');
    // The threads just read may show that their list was a side bar.
    listing.threads = listing.threads.filter(isMain);
    if (!isEmpty(listing)) return;
    const lone = columns.filter((column) => column.links.length === 1 && isMain(column));
    const loneTries = isSearching && (depth === 0 || mayBeIndex) ? MAX_LONE_LINKS_TRIED : 0;
    const fallbacks: [Column[], number][] = [
      [lone.filter((column) => column.leads && isRich(column)), loneTries],
      // A list may only seem to be furniture: some sites repeat a board's list under each of its threads.
      [lists.filter((column) => mayBeIndex && !isMain(column) && fillsPage(column, sample.page)), 1],
      [lone, loneTries],
    ];
    for (const [some, most] of fallbacks)
      if (isEmpty(listing)) await this.#tryColumns(sample, some, listing, depth, most);
  }

  async #tryColumns(sample: Sample, columns: Column[], listing: Listing, depth: number, most: number): Promise<void> {
    let tried = 0;
    for (const column of columns) {
      const found = [...listing.boards, ...listing.threads];
      const isInRows = found.some((outer) => liesWithin(column, outer));
      // A list of threads has a pager or leads its rows; a column of last posts has neither.
      const isInThreadRows = listing.threads.some(
        (outer) => liesWithin(column, outer) && (outer.leads || findPager(sample.page).links.length > 0),
      );
      if (isInThreadRows || (isInRows && !column.leads)) continue;
      if (found.length > 0 && this.isFurniture(sample, column)) continue;
      if (!this.#verdictOn(column)) {
        // Beside a list that was found, only sub-boards in its rows or another real list are worth a request.
        const isSlight = found.some((other) => column.weight < MIN_RELATIVE_WEIGHT * other.weight);
        const isAnotherList = !isSlight && (isRich(column) || hasTitles(column));
        if (tried >= most || (found.length > 0 && !(column.leads && (isInRows || isAnotherList)))) continue;
        tried++;
      }
      const kind = await this.kindOfColumn(sample, column, depth);
      if (kind === 'thread') listing.threads.push(column);
      if (kind !== 'index') continue;
      listing.boards.push(column);
      // The threads in a board's row are its last posts.
      listing.threads = listing.threads.filter((threads) => !liesWithin(threads, column));
    }
  }
}
