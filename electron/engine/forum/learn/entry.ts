import { asFatal } from '../../net/errors.ts';
import { textOf } from '../../page/dom.ts';
import { isInTrail } from '../../page/trail.ts';
import { Pattern } from '../recipe/pattern.ts';
import { ownUrls } from './aliases.ts';
import { type Column, isRich, type PlacedLink, weightOf } from './columns.ts';
import type { Explorer, Listing } from './explorer.ts';
import type { Sample } from './gathering.ts';
import { folderForm, foldersAbove, framedUrls, type HomeLink, homeLinks, siteLinks } from './home-links.ts';
import { showSame } from './page-kind.ts';
import { lastPageOf } from './pager-links.ts';

export interface Listed {
  sample: Sample;
  listing: Listing;
}

export interface Entry {
  url: string;
  /** Why it is the entry, in a sentence. */
  reason: string;
}

interface Candidate extends Listed {
  /** Whether pages link to it as they do to a home. */
  isHomeLike: boolean;
}

const MAX_HOME_LINKS = 5;
/** How many other links to try from a page that shows no way to a forum. */
const MAX_BLIND_LINKS = 10;
/** Each round climbs from the best page so far, and a forum is only so deep. */
const MAX_ROUNDS = 3;
/** Two full pages of one site's threads weigh about the same; a box of the latest few weighs far less. */
const PAGE_OF_THREADS = 0.6;

const addressesIn = (columns: Column[]): Set<string> =>
  new Set(columns.flatMap((column) => column.links.map((link) => link.address)));

const matchesAny = (columns: Column[], address: string): boolean =>
  columns.some((column) => new Pattern(column.pattern).match(address));

/** Searches for the forum's home: of the pages that others point up to, the one that lists the most boards. */
class EntrySearch {
  readonly #explorer: Explorer;
  readonly #start: Sample;
  readonly #candidates: Candidate[] = [];
  readonly #framesTried = new Set<string>();

  constructor(explorer: Explorer, start: Sample) {
    this.#explorer = explorer;
    this.#start = start;
  }

  async run(): Promise<Candidate | undefined> {
    const start = this.#start;
    await this.#climbFrom(start);
    if (!this.#hasBoards()) await this.#consider(start, false);
    if (!this.#hasBoards()) await this.#enterFrames(start);
    if (!this.#best()) await this.#wander();
    const climbed = new Set([start]);
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const best = this.#best()?.sample;
      if (!best || climbed.has(best)) break;
      climbed.add(best);
      await this.#climbFrom(best);
    }
    const best = this.#best();
    if (best && this.#seemsWhole(best)) return best;
    const folders = foldersAbove((best?.sample ?? start).page.url).slice(0, MAX_HOME_LINKS);
    await this.#tryAll(folders.map((url) => ({ url, isLikely: true })));
    return this.#best();
  }

  /** One page of threads with no way on may be only a part, such as one month of an archive. */
  #seemsWhole({ sample, listing, isHomeLike }: Candidate): boolean {
    return isHomeLike && (listing.boards.length > 0 || lastPageOf(sample.page) > 0);
  }

  #hasBoards(): boolean {
    const best = this.#best();
    return (
      best?.isHomeLike === true &&
      best.listing.boards.some((column) => best.listing.threads.length === 0 || isRich(column)) &&
      this.#leadsToStart(best)
    );
  }

  #climbFrom(sample: Sample): Promise<void> {
    return this.#tryAll(
      homeLinks(sample.page, (url) => this.#explorer.sampler.withoutSession(url)).slice(0, MAX_HOME_LINKS),
    );
  }

  async #tryAll(links: HomeLink[]): Promise<void> {
    const { sampler } = this.#explorer;
    for (const { url, isLikely } of links) {
      if (!isLikely && this.#hasBoards()) continue;
      const key = folderForm(sampler.keyOf(url));
      const same = this.#candidates.find(({ sample }) => folderForm(sampler.keyOf(sample.page.url)) === key);
      if (same) same.isHomeLike = true;
      if (same || this.#isListedBoard(sampler.addressOf(url))) continue;
      const sample = await sampler.read(url);
      const failure = sampler.failureOf(url);
      // Settling for a lesser page would quietly lose most of the forum.
      if (failure?.isTransient && !this.#hasBoards() && (isLikely || !this.#best())) throw asFatal(failure);
      if (sample) await this.#consider(sample, true);
      if (sample && !this.#hasBoards()) await this.#enterFrames(sample);
    }
  }

  /** A site may show its forum, or any page of it, in a frame. */
  async #enterFrames({ page }: Sample): Promise<void> {
    for (const url of framedUrls(page).slice(0, MAX_HOME_LINKS)) {
      if (this.#framesTried.has(url)) continue;
      this.#framesTried.add(url);
      const sample = await this.#explorer.sampler.read(url);
      if (!sample) continue;
      if (this.#explorer.isThread(sample)) await this.#climbFrom(sample);
      else await this.#consider(sample, true);
      await this.#enterFrames(sample);
    }
  }

  /** Tries a page's other links, the short ones first, until one leads into a forum. */
  async #wander(): Promise<void> {
    const { sampler } = this.#explorer;
    const links = siteLinks(this.#start.page).filter((link) => textOf(link.element) !== '');
    const shapes = Map.groupBy(links, (link) => sampler.keyOf(link.url).replace(/\d+/g, '0'));
    const urls = [...shapes.values()].map((same) => same[0]?.url ?? '');
    for (const url of urls.sort((a, b) => a.length - b.length).slice(0, MAX_BLIND_LINKS)) {
      const sample = await sampler.read(url);
      if (!sample || sample === this.#start) continue;
      if (sample.guess.type === 'other') await this.#enterFrames(sample);
      else if (this.#explorer.isThread(sample)) await this.#climbFrom(sample);
      else await this.#consider(sample, false);
      if (this.#best()) return;
    }
  }

  async #consider(sample: Sample, isHomeLike: boolean): Promise<void> {
    if (this.#explorer.kinds.get(sample) === 'thread') return;
    if (this.#candidates.some((known) => showSame(known.sample.page, sample.page))) return;
    // With a home in hand, only a page that looks like a list is worth the requests to test it.
    const best = this.#best();
    if (best && this.#seemsWhole(best) && this.#leadsToStart(best) && sample.guess.type !== 'index') return;
    const listing = await this.#explorer.listingOf(sample);
    if (listing.boards.length + listing.threads.length > 0) this.#candidates.push({ sample, listing, isHomeLike });
  }

  /** A board is not the entry, however many sub-boards it has. One link alone may be a portal's link to the forum. */
  #isListedBoard(address: string, except?: Candidate): boolean {
    return this.#candidates.some((other) => {
      const boards = addressesIn(other.listing.boards);
      const tight = other.listing.boards.filter((column) => !column.isLoose && column.links.length > 1);
      return other !== except && boards.size > 1 && (boards.has(address) || matchesAny(tight, address));
    });
  }

  /** A site may have a blog and a forum. The one wanted is the one that the starting thread is in. */
  #leadsToStart({ listing }: Candidate): boolean {
    const explorer = this.#explorer;
    if (explorer.kinds.get(this.#start) !== 'thread') return true;
    const isItsBoard = ({ address, box }: PlacedLink): boolean =>
      listing.boards.some(
        (column) => (!column.isLoose || !box.inMargin || isInTrail(box)) && matchesAny([column], address),
      );
    // A permalink has an address of another shape than the rows' links, but its page names its own.
    const ownAddresses = ownUrls(this.#start.page).map((url) => explorer.sampler.addressOf(url));
    return (
      ownAddresses.some((address) => matchesAny(listing.threads, address)) ||
      explorer.linksOf(this.#start).some(isItsBoard)
    );
  }

  /** A page is a mere board if one above it lists threads of the same kind, and at least as many pages of them. */
  #isPartOfList({ sample, listing }: Candidate): boolean {
    if (listing.boards.some(isRich) && weightOf(listing.boards) > weightOf(listing.threads)) return false;
    const addresses = this.#explorer.linksOf(sample).map((link) => link.address);
    const lastPage = lastPageOf(sample.page);
    return this.#candidates.some(
      (other) =>
        folderForm(sample.page.url).startsWith(`${folderForm(other.sample.page.url)}/`) &&
        addresses.some((address) => matchesAny(other.listing.threads, address)) &&
        weightOf(other.listing.threads) >= PAGE_OF_THREADS * weightOf(listing.threads) &&
        lastPageOf(other.sample.page) >= lastPage,
    );
  }

  #best(): Candidate | undefined {
    const merits = (candidate: Candidate): number[] => {
      const { sample, listing, isHomeLike } = candidate;
      // Beside a list of threads, a bare list of links is a filter for it.
      const boards = listing.boards.filter(
        (column) => !this.#explorer.isFurniture(sample, column) && (listing.threads.length === 0 || isRich(column)),
      );
      return [
        Number(!this.#isListedBoard(this.#explorer.addressOf(sample), candidate) && !this.#isPartOfList(candidate)),
        Number(this.#leadsToStart(candidate)),
        Number(isHomeLike),
        addressesIn(boards).size,
        // A frame beside the forum's own may hold a bare menu of the same boards.
        Number(boards.some(isRich)),
        lastPageOf(sample.page),
      ];
    };
    const rated = this.#candidates.map((candidate) => ({ candidate, merits: merits(candidate) }));
    const compare = (a: number[], b: number[]): number => b.map((merit, at) => merit - (a[at] ?? 0)).find(Boolean) ?? 0;
    return rated.sort((a, b) => compare(a.merits, b.merits))[0]?.candidate;
  }
}

/** Null if no page near the start lists boards or threads. */
export async function searchEntry(explorer: Explorer, start: Sample): Promise<Entry | null> {
  // A page whose address names nothing is no thread, whatever it looks like, and may be the home itself.
  if (explorer.isThread(start) && folderForm(explorer.addressOf(start)) !== '') explorer.kinds.set(start, 'thread');
  const best = await new EntrySearch(explorer, start).run();
  if (!best) return null;
  const boards = addressesIn(best.listing.boards).size;
  const lists = boards > 0 ? `links to ${boards} ${boards === 1 ? 'board' : 'boards'}` : 'lists the threads itself';
  return {
    url: explorer.sampler.withoutSession(best.sample.page.url),
    reason: `It ${lists}, and no page above it lists more.`,
  };
}
