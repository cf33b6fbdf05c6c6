import { messageOf } from '../../../shared/errors.ts';
import type { TopicStatus, TopicWork, WorkStatus } from '../../../shared/ipc/topics.ts';
import type { Topic, TopicDraft } from '../../../shared/topics.ts';
import { discover } from '../../engine/discover/discover.ts';
import type { Fetcher } from '../../engine/net/fetcher.ts';
import { loadDiscoverySettings } from '../../engine/store/site-lists.ts';
import { getTopic, listTopics, removeTopic, saveTopic } from '../../engine/store/topics.ts';
import { crawlTopics, requireSeeds } from '../../engine/topic/crawl-topics.ts';
import { Distiller } from '../../engine/topic/distiller.ts';
import type { WebCrawlOptions, WebCrawlResult } from '../../engine/topic/web-crawl.ts';
import type { Host } from '../context.ts';
import { serveIfSample } from './demo-web.ts';

const IDLE: WorkStatus = { state: 'idle', problem: null };

export const jobKeyOf = (work: TopicWork, topicId: number): string => `topic-${work}-${topicId}`;

/** Each topic's crawl and discovery is a job of its own, so that one starts, pauses or changes while the rest go on. */
export class TopicJobs {
  readonly #host: Host;
  readonly #statuses = new Map<string, WorkStatus>();
  /** What is left of each running job's page limit. */
  readonly #pagesLeft = new Map<string, number>();
  #distiller: Promise<Distiller> | undefined;
  #revision = 0;

  constructor(host: Host) {
    this.#host = host;
  }

  /** One for all topics, opened when first needed. */
  get distiller(): Promise<Distiller> {
    this.#distiller ??= Distiller.open(this.#host.project);
    return this.#distiller;
  }

  list(): TopicStatus[] {
    return listTopics(this.#host.project).map((topic) => ({
      ...topic,
      crawl: this.#statuses.get(jobKeyOf('crawl', topic.id)) ?? IDLE,
      discovery: this.#statuses.get(jobKeyOf('discovery', topic.id)) ?? IDLE,
      revision: this.#revision,
    }));
  }

  announce(): void {
    this.#revision++;
    this.#host.emit('topics.changed', this.list(), 'all');
  }

  async save(draft: TopicDraft, topicId?: number): Promise<number> {
    const distiller = await this.distiller;
    const topic = saveTopic(this.#host.project, draft, topicId);
    for (const seed of topic.seeds) this.#host.fetcher.allow(seed);
    await distiller.setTopic(topic);
    for (const work of ['crawl', 'discovery'] as const) {
      const key = jobKeyOf(work, topic.id);
      if (!this.#host.jobs.isRunning(key)) this.#statuses.delete(key);
    }
    await this.restartDiscovery(topic.id);
    this.announce();
    return topic.id;
  }

  async remove(topicId: number): Promise<void> {
    await Promise.all([this.pause('crawl', topicId), this.pause('discovery', topicId)]);
    (await this.#distiller)?.removeTopic(topicId);
    removeTopic(this.#host.project, topicId);
    // What was learned holds the removed pages.
    if (!this.list().some(({ crawl }) => crawl.state === 'running')) this.#distiller = undefined;
    this.announce();
  }

  start(work: TopicWork, topicId: number, maxPages: number): void {
    const { project, fetcher, jobs } = this.#host;
    const key = jobKeyOf(work, topicId);
    const topic = getTopic(project, topicId);
    if (jobs.isRunning(key)) return;
    if (work === 'crawl') requireSeeds([topic]);
    else if (!loadDiscoverySettings(project).searchUrl) {
      requireSeeds([topic], 'Give it a page to start from, or name a search engine in the settings.');
    }

    const status: WorkStatus = { state: 'running', problem: null };
    this.#statuses.set(key, status);
    this.#pagesLeft.set(key, maxPages);
    const onProgress = (requests: number): void => {
      this.#pagesLeft.set(key, maxPages - requests);
      this.announce();
    };
    void jobs.run(key, async (signal) => {
      try {
        const options = { project, source: fetcher, topics: [topic], signal, maxPages, onProgress };
        const { end, seedProblems } = await this.#run(work, topic, options, status);
        status.state = end;
        if (seedProblems[0]) status.problem ??= `A seed failed. ${seedProblems[0]}`;
      } catch (error) {
        Object.assign(status, signal.aborted ? IDLE : { state: 'failed', problem: messageOf(error) });
      }
      this.announce();
    });
    this.announce();
  }

  pause(work: TopicWork, topicId: number): Promise<void> {
    return this.#host.jobs.stop(jobKeyOf(work, topicId));
  }

  /** A running discovery takes in a changed topic or new settings by starting again from what it has stored. */
  async restartDiscovery(topicId: number): Promise<void> {
    const key = jobKeyOf('discovery', topicId);
    if (!this.#host.jobs.isRunning(key)) return;
    await this.pause('discovery', topicId);
    this.start('discovery', topicId, Math.max(1, this.#pagesLeft.get(key) ?? 0));
  }

  async #run(
    work: TopicWork,
    topic: Topic,
    options: WebCrawlOptions<Fetcher>,
    status: WorkStatus,
  ): Promise<WebCrawlResult> {
    await serveIfSample(this.#host, topic);
    if (work === 'crawl') return crawlTopics(await this.distiller, options);
    const onSearchProblem = (problem: string): void => {
      status.problem = problem;
      this.announce();
    };
    return discover({ ...options, settings: loadDiscoverySettings(options.project), onSearchProblem });
  }
}
