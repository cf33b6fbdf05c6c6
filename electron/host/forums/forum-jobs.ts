import { FocusError } from '../../../shared/errors.ts';
import type { Forum } from '../../../shared/forum.ts';
import { hasRules } from '../../../shared/forum.ts';
import type { Crawling, Learning } from '../../../shared/ipc/forums.ts';
import { outcomeOf } from '../../../shared/ipc/peer.ts';
import { crawlForum } from '../../engine/forum/crawl/crawl-forum.ts';
import type { CrawlMode } from '../../engine/forum/crawl/start-run.ts';
import { applySettings } from '../../engine/forum/manage/fetch-settings.ts';
import { learnInto } from '../../engine/forum/manage/learn-into.ts';
import { DEFAULT_CONCURRENCY, DEFAULT_DELAY_SECONDS } from '../../engine/net/limits.ts';
import { getForum, updateForum } from '../../engine/store/forums.ts';
import { latestRun } from '../../engine/store/runs.ts';
import type { HostBase } from '../context.ts';
import { serveIfDemo } from './demo-forums.ts';
import { ForumStatuses } from './statuses.ts';

export const jobKeyOf = (forumId: number): string => `forum:${forumId}`;

/** Learns and crawls forums in the background, one job at a time for each. A failure shows in the forum's status. */
export class ForumJobs {
  readonly statuses: ForumStatuses;
  readonly #host: HostBase;
  /** Forums to crawl once they are learned, even if a sign-in comes between. */
  readonly #toCrawl = new Set<number>();
  #lastChange: Promise<unknown> = Promise.resolve();

  constructor(host: HostBase) {
    this.#host = host;
    this.statuses = new ForumStatuses(host);
  }

  /** Has the fetcher treat the forum's site by its settings, also in mid-crawl. */
  applySettings(forum: Forum): void {
    const settings = { delaySeconds: DEFAULT_DELAY_SECONDS, concurrency: DEFAULT_CONCURRENCY, ...forum.settings };
    applySettings(this.#host.project, this.#host.fetcher, forum, settings);
  }

  learn(id: number, thenCrawl = false): void {
    const { project, fetcher } = this.#host;
    const learning: Learning = { kind: 'learning', step: 'entry', pages: [] };
    if (thenCrawl) this.#toCrawl.add(id);
    this.#start(id, learning, async (signal) => {
      const learned = await learnInto(project, fetcher, id, {
        signal,
        onProgress: ({ step, url }) => {
          learning.step = step;
          if (url) learning.pages.push({ step, url });
          this.statuses.announceSoon(id);
        },
      });
      if (learned.id !== id) this.statuses.announceRemoval(id, learned.id);
      this.applySettings(learned);
      return this.#toCrawl.delete(id) ? () => this.crawl(learned.id, 'crawl') : undefined;
    });
  }

  crawl(id: number, mode: CrawlMode): void {
    const { project, fetcher } = this.#host;
    const run = latestRun(project, id);
    const isUpdate = run && (mode !== 'crawl' || run.kind === 'update');
    const crawling: Crawling = { kind: isUpdate ? 'updating' : 'crawling', pagesPerSecond: null, isOffline: false };
    const { meter } = this.statuses.live(id);
    this.#start(id, crawling, async (signal) => {
      meter.resetRate();
      const summary = await crawlForum(project, fetcher, id, {
        mode,
        signal,
        maxPages: getForum(project, id).settings.maxPages,
        onRequest: (line) => {
          meter.record(line);
          this.statuses.announceSoon(id);
        },
        onOffline: (isOffline) => {
          crawling.isOffline = isOffline;
          meter.resetRate();
          this.statuses.announce(id);
        },
      });
      meter.sample(summary, Date.now());
      this.#host.emit('forums.ended', { forumId: id, isUpdate: Boolean(isUpdate), summary });
      return undefined;
    });
  }

  /** Takes up whatever a site or a crash cut short. */
  carryOn(id: number): void {
    const { project } = this.#host;
    if (hasRules(getForum(project, id)) && latestRun(project, id)) this.crawl(id, 'crawl');
    else this.learn(id);
  }

  /** Waits its turn, so that a change that is under way cannot resume the crawl afterwards. */
  pause(id: number): Promise<void> {
    this.#toCrawl.delete(id);
    return this.#inTurn(() => this.#host.jobs.stop(jobKeyOf(id)));
  }

  /** Makes a change that no running crawl can take: the crawl pauses for it, and then goes on. */
  whilePaused(id: number, change: () => void): Promise<void> {
    return this.#inTurn(async () => {
      const { activity } = this.statuses.live(id);
      if (activity?.kind === 'learning')
        throw new FocusError('The forum is being learned. Wait for that, or cancel it.');
      await this.#host.jobs.stop(jobKeyOf(id));
      try {
        change();
      } finally {
        if (activity) this.crawl(id, 'crawl');
        else this.statuses.announce(id);
      }
    });
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#lastChange.then(work);
    this.#lastChange = done.catch(() => {});
    return done;
  }

  /** Does nothing if the forum is busy. `work` may give what is to follow it. */
  #start(
    id: number,
    activity: Learning | Crawling,
    work: (signal: AbortSignal) => Promise<(() => void) | undefined>,
  ): void {
    const { project, jobs } = this.#host;
    const forum = getForum(project, id);
    if (jobs.isRunning(jobKeyOf(id))) return;
    const live = this.statuses.live(id);
    const job = jobs.run(jobKeyOf(id), async (signal) => {
      Object.assign(live, { activity, problem: null });
      const outcome = await outcomeOf(async () => {
        updateForum(project, id, { message: null });
        this.applySettings(forum);
        this.statuses.announce(id);
        await serveIfDemo(forum);
        return work(signal);
      });
      const problem = 'problem' in outcome && !signal.aborted ? outcome.problem : null;
      Object.assign(live, { activity: null, problem, endedAt: Date.now() });
      if (this.statuses.isLive(id)) this.statuses.announce(id);
      return 'value' in outcome && !signal.aborted ? outcome.value : undefined;
    });
    void outcomeOf(async () => (await job)?.());
  }
}
