import type { Lease } from '../../crawl/policy.ts';
import type { FrontierEntry, FrontierTable, NewEntry, Outcome } from '../../store/frontier.ts';
import { urlKey } from '../../url/url.ts';
import type { Route } from '../recipe/router.ts';

/** Lower goes first: boards, so that the forum's size shows early; then a begun thread's pages, so that threads are soon whole. */
export const PRIORITY = { board: 0, threadPage: 1, thread: 2, boardPage: 2, afterThreads: 3, outOfTurn: 4 } as const;

/** URLs taken from the table at a time. */
const LEASE_BATCH = 32;

export interface ForumLease extends Lease {
  entry: FrontierEntry;
  /** Set once it is clear that the page comes from the project, not from the site. */
  isCopy: boolean;
}

export type Placement = Pick<NewEntry, 'priority'> & Partial<Pick<NewEntry, 'foundOn' | 'barren' | 'activeAt'>>;

export const routeOfEntry = ({ kind, listKey, page, key, url }: FrontierEntry): Route => {
  const known = kind === 'other' ? 'index' : kind;
  return { kind: known, rule: known, listKey, page, key, url };
};

export function entryOf(
  { key, url, kind, listKey, page }: Route,
  state: NewEntry['state'],
  placement: Placement,
): NewEntry {
  return { key, url, kind, listKey, page, state, foundOn: null, barren: 0, activeAt: null, ...placement };
}

/** A URL that no rule vouches for, as a breadth-first crawl queues it. */
export function plainEntry(url: string, foundOn: number | null, barren: number): NewEntry {
  const key = `url:${urlKey(url)}`;
  const place = { key, url, kind: 'other', listKey: key, page: 0 } as const;
  return { ...place, state: 'waiting', priority: 0, foundOn, barren, activeAt: null };
}

/** Queues a page unless it is queued or dealt with. One that was kept for later is queued now. */
export function openPage(frontier: FrontierTable, route: Route, placement: Placement): void {
  if (frontier.add(entryOf(route, 'waiting', placement))) return;
  const known = frontier.find(route.key);
  const isMoved = known?.state === 'failed' && known.cause === 'not-found' && known.url !== route.url;
  const isInTurn =
    known?.state === 'waiting' && known.priority === PRIORITY.outOfTurn && placement.priority < known.priority;
  if (known && (known.state === 'later' || isMoved || isInTurn))
    frontier.requeue({ ...known, ...placement, url: route.url });
}

/** Hands out a forum's waiting URLs. Leases live in memory alone, so those of a killed process are simply still waiting. */
export class LeaseQueue {
  readonly #frontier: FrontierTable;
  readonly #from: string;
  readonly #leased = new Set<number>();
  #next: FrontierEntry[] = [];

  constructor(frontier: FrontierTable, entryUrl: string) {
    this.#frontier = frontier;
    this.#from = entryUrl;
  }

  lease(hasRoom: (url: string) => boolean): ForumLease | undefined {
    if (this.#next.length === 0) {
      const free = this.#frontier.waiting(LEASE_BATCH + this.#leased.size).filter(({ id }) => !this.#leased.has(id));
      // A page out of turn waits for as long as any other may lead to it.
      this.#next = free.filter(({ priority }, at) => priority < PRIORITY.outOfTurn || at + this.#leased.size === 0);
    }
    const [entry] = this.#next;
    if (!entry || !hasRoom(entry.url)) return undefined;
    this.#next.shift();
    this.#leased.add(entry.id);
    return { url: entry.url, from: entry.kind === 'entry' ? undefined : this.#from, entry, isCopy: false };
  }

  /** Gives up a lease whose entry was dropped while it was out, as with its thread's old address. Its id may be another's by now. */
  releaseIfDropped(lease: ForumLease): boolean {
    const isDropped = this.#frontier.byId(lease.entry.id)?.key !== lease.entry.key;
    if (isDropped) this.release(lease);
    return isDropped;
  }

  release({ entry }: ForumLease): void {
    this.#leased.delete(entry.id);
  }

  settle(lease: ForumLease, outcome: Outcome): void {
    this.#frontier.settle(lease.entry.id, outcome);
    this.release(lease);
  }
}
