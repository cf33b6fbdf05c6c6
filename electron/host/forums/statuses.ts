import { crc32 } from 'node:zlib';
import { DEFAULT_DELAY_SECONDS } from '../../../shared/fetch-limits.ts';
import type { Forum } from '../../../shared/forum.ts';
import { hasRules } from '../../../shared/forum.ts';
import type { ForumStatus } from '../../../shared/ipc/forums.ts';
import { forumCounts, getForum, isReadingStale, listForums, loadGrowth } from '../../engine/api/forums.ts';
import type { HostBase } from '../context.ts';
import { CrawlMeter } from './crawl-meter.ts';

const LEAST_TICK_MS = 250;
/** Counting a large forum takes a while. Resting this many times as long leaves nearly all the time to the crawl. */
const REST_OVER_WORK = 20;

/** What is known of a forum beyond its row. */
export interface LiveForum {
  activity: ForumStatus['activity'];
  meter: CrawlMeter;
  /** The last job's failure. On a full disk, the row cannot hold it. */
  problem: string | null;
  /** When its last job ended, well or not. */
  endedAt: number;
}

/** Keeps the window up to date on every forum. */
export class ForumStatuses {
  readonly #host: HostBase;
  readonly #live = new Map<number, LiveForum>();
  readonly #stale = new Set<number>();
  #tickMs = LEAST_TICK_MS;
  #timer: NodeJS.Timeout | undefined;

  constructor(host: HostBase) {
    this.#host = host;
  }

  live(id: number): LiveForum {
    const live = this.#live.get(id) ?? {
      activity: null,
      meter: new CrawlMeter(loadGrowth(this.#host.project, id)),
      problem: null,
      endedAt: 0,
    };
    this.#live.set(id, live);
    return live;
  }

  /** False once the forum has been removed. */
  isLive(id: number): boolean {
    return this.#live.has(id);
  }

  all(): ForumStatus[] {
    return listForums(this.#host.project).map((forum) => this.#statusOf(forum));
  }

  /** Tells the window at once. Call it after changing a forum's row. */
  announce(id: number): void {
    this.#stale.delete(id);
    this.#host.emit('forums.changed', this.#statusOf(getForum(this.#host.project, id)), id);
  }

  /** Tells the window with the next tick: for progress, which comes with every request. */
  announceSoon(id: number): void {
    this.#stale.add(id);
    this.#timer ??= setTimeout(() => this.#tick(), this.#tickMs);
  }

  announceRemoval(forumId: number, mergedInto: number | null = null): void {
    this.#stale.delete(forumId);
    this.#live.delete(forumId);
    this.#host.emit('forums.removed', { forumId, mergedInto });
  }

  #tick(): void {
    const startedAt = performance.now();
    this.#timer = undefined;
    for (const id of this.#stale) this.announce(id);
    this.#tickMs = Math.max(LEAST_TICK_MS, (performance.now() - startedAt) * REST_OVER_WORK);
  }

  #statusOf(forum: Forum): ForumStatus {
    const { recipe, evidence, ...row } = forum;
    const { activity, meter, problem } = this.live(forum.id);
    const counts = forumCounts(this.#host.project, forum.id);
    const isCrawling = activity !== null && activity.kind !== 'learning';
    if (isCrawling) meter.sample(counts, Date.now());
    const delaySeconds = this.#host.fetcher.delayFor(forum.entryUrl ?? forum.startUrl);
    return {
      ...row,
      message: row.message ?? problem,
      hasRules: hasRules(forum),
      isReadingStale: isReadingStale(this.#host.project, forum.id),
      counts,
      activity: isCrawling ? { ...activity, pagesPerSecond: meter.pagesPerSecond() } : activity,
      imposedDelaySeconds: delaySeconds > (row.settings.delaySeconds ?? DEFAULT_DELAY_SECONDS) ? delaySeconds : null,
      revision: crc32(JSON.stringify([recipe, evidence?.requests, evidence?.samples])),
    };
  }
}
