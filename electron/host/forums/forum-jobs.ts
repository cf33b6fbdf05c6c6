import { FocusError } from '../../../shared/errors.ts';
import { type Forum, hasRules } from '../../../shared/forum.ts';
import type { Crawling, Learning } from '../../../shared/ipc/forums.ts';
import { outcomeOf } from '../../../shared/ipc/peer.ts';
import type { LearnProgress } from '../../../shared/learning.ts';
import { attachCopy, ListedCopy } from '../../engine/api/copies.ts';
import { type CrawlMode, crawl, lastRunKind, learn } from '../../engine/api/crawl.ts';
import { clearProblem, forumCounts, getForum, isCrawlDue, saveGrowth, setCrawlDue } from '../../engine/api/forums.ts';
import { acceptHeld } from '../../engine/api/ledger.ts';
import type { Workspace } from '../../engine/api/operation.ts';
import type { HostBase } from '../context.ts';
import { ForumStatuses } from './statuses.ts';

export const jobKeyOf = (forumId: number): string => `forum:${forumId}`;

export const sameForumNote = (url: string, { name }: Forum): string =>
  `${url} is another address of ${name}, which is listed once.`;

const newLearning = (): Learning => ({ kind: 'learning', step: 'entry', pages: [] });
const newCrawling = (isUpdate: boolean): Crawling => ({
  kind: isUpdate ? 'updating' : 'crawling',
  pagesPerSecond: null,
  isOffline: false,
});

/** Learns and crawls forums in the background, one job at a time for each. A failure shows in the forum's status. */
export class ForumJobs {
  readonly statuses: ForumStatuses;
  readonly #host: HostBase;
  #lastChange: Promise<unknown> = Promise.resolve();

  constructor(host: HostBase) {
    this.#host = host;
    this.statuses = new ForumStatuses(host);
  }

  /** `thenCrawl` holds even if a sign-in or a restart comes between. */
  learn(id: number, thenCrawl = false): void {
    const { project } = this.#host;
    if (thenCrawl) setCrawlDue(project, id, true);
    this.#start(id, newLearning(), async (signal) => {
      // Its row goes if it turns out to be another forum.
      const wasDue = isCrawlDue(project, id);
      const learned = await this.#learn(this.#host, id, signal);
      return wasDue || isCrawlDue(project, id) ? () => this.crawl(learned.id, 'crawl') : undefined;
    });
  }

  async #learn(workspace: Workspace, id: number, signal: AbortSignal, atSite = false): Promise<Forum> {
    const learning = this.statuses.live(id).activity as Learning;
    const { startUrl } = getForum(workspace.project, id);
    const onProgress = ({ step, url }: LearnProgress): void => {
      learning.step = step;
      if (url) learning.pages.push({ step, url });
      this.statuses.announceSoon(id);
    };
    const learned = await learn(workspace, { forumId: id, keepFailed: true, atSite }, { signal, onProgress });
    if (learned.id !== id) {
      this.statuses.announceRemoval(id, learned.id);
      this.#host.emit('app.notice', { text: sameForumNote(startUrl, learned) });
    }
    return learned;
  }

  reopen(id: number): void {
    this.#start(id, newLearning(), async (signal) => {
      const learned = await this.#learn(this.#host, id, signal, true);
      return () => this.crawl(learned.id, 'full-update');
    });
  }

  /** Learns the forum from a copy if need be, and reads the copy into it. */
  readCopy(id: number, open: (signal: AbortSignal) => Promise<ListedCopy>): void {
    const { project, fetcher } = this.#host;
    const isKnown = hasRules(getForum(project, id));
    this.#start(id, isKnown ? newCrawling(false) : newLearning(), async (signal) => {
      const copy = await open(signal);
      try {
        attachCopy(project, id, copy.place);
        const learnedId = isKnown ? id : (await this.#learn({ project, fetcher, copy }, id, signal)).id;
        if (learnedId !== id)
          return () => this.readCopy(learnedId, (next) => ListedCopy.open(fetcher, copy.place, next));
        this.statuses.live(id).activity = newCrawling(false);
        return await this.#crawl({ project, fetcher, copy }, id, 'crawl', signal);
      } finally {
        await copy.copy.close();
      }
    });
  }

  /** `onEnd` is called however the crawl ends, since one that fails may have stored posts too. */
  crawl(id: number, mode: CrawlMode, onEnd?: () => void): void {
    const last = lastRunKind(this.#host.project, id);
    const isUpdate = !!last && (mode !== 'crawl' || last === 'update');
    this.#start(id, newCrawling(isUpdate), (signal) => this.#crawl(this.#host, id, mode, signal).finally(onEnd));
  }

  async #crawl(workspace: Workspace, id: number, mode: CrawlMode, signal: AbortSignal): Promise<undefined> {
    const { project } = workspace;
    const { meter, activity } = this.statuses.live(id);
    const crawling = activity as Crawling;
    meter.resetRate();
    setCrawlDue(project, id, false);
    const args = { mode, maxPages: getForum(project, id).settings.maxPages };
    const summary = await crawl(workspace, id, args, {
      signal,
      onRequest: (line) => {
        meter.record(line);
        this.statuses.announceSoon(id);
      },
      onOffline: (isOffline) => {
        crawling.isOffline = isOffline;
        meter.resetRate();
        this.statuses.announce(id);
      },
    }).finally(() =>
      // A disk that has no room for the chart must not hide how the crawl ended.
      outcomeOf(() => {
        meter.sample(forumCounts(project, id), Date.now());
        saveGrowth(project, id, meter.samples);
      }),
    );
    this.#host.emit('forums.ended', { forumId: id, isUpdate: crawling.kind === 'updating', summary });
  }

  /** Takes up whatever a site or a crash cut short. */
  carryOn(id: number): void {
    const { project } = this.#host;
    if (hasRules(getForum(project, id)) && lastRunKind(project, id)) this.crawl(id, 'crawl');
    else this.learn(id);
  }

  /** Makes the changes that were held back, and then fetches what their run had left. */
  accept(id: number): void {
    const { project } = this.#host;
    this.#start(id, newCrawling(true), async (signal) => {
      await acceptHeld(project, id, signal);
      return getForum(project, id).state === 'unfinished' ? () => this.crawl(id, 'crawl') : undefined;
    });
  }

  /** Waits its turn, so that a change that is under way cannot resume the crawl afterwards. */
  pause(id: number): Promise<void> {
    return this.#inTurn(async () => {
      await this.#host.jobs.stop(jobKeyOf(id));
      setCrawlDue(this.#host.project, id, false);
    });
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
        clearProblem(project, id);
        this.statuses.announce(id);
        await this.#host.demos.serveIfDemo(forum);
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
