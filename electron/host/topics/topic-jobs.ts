import { messageOf } from '../../../shared/errors.ts';
import type { TopicStatus, TopicWork, WorkStatus } from '../../../shared/ipc/topics.ts';
import type { Topic } from '../../../shared/topics.ts';
import { loadDiscoverySettings } from '../../engine/api/topic-finds.ts';
import { getTopic, listTopics, loadWork, requireStart, type TopicProgress, Topics } from '../../engine/api/topics.ts';
import type { HostBase } from '../context.ts';
import { DemoWeb } from './demo-web.ts';

export const jobKeyOf = (work: TopicWork, topicId: number): string => `topic-${work}-${topicId}`;

/** Each topic's crawl and discovery is a job of its own, so that one starts, pauses or changes while the rest go on. */
export class TopicJobs {
  readonly api: Topics;
  readonly demoWeb: DemoWeb;
  readonly #host: HostBase;
  /** Of work that runs, or whose failure the project may not hold, as on a full disk. */
  readonly #statuses = new Map<string, Omit<WorkStatus, 'maxPages'>>();
  /** What is left of each running job's page limit. */
  readonly #pagesLeft = new Map<string, number>();
  #revision = 0;

  constructor(host: HostBase) {
    this.#host = host;
    this.api = new Topics(host);
    this.demoWeb = new DemoWeb(host);
  }

  list(): TopicStatus[] {
    return listTopics(this.#host.project).map((topic) => ({
      ...topic,
      crawl: this.statusOf('crawl', topic.id),
      discovery: this.statusOf('discovery', topic.id),
      revision: this.#revision,
    }));
  }

  statusOf(work: TopicWork, topicId: number): WorkStatus {
    return { ...loadWork(this.#host.project, topicId, work), ...this.#statuses.get(jobKeyOf(work, topicId)) };
  }

  announce(): void {
    this.#revision++;
    this.#host.emit('topics.changed', this.list(), 'all');
  }

  /** Takes in topics that were just saved, and gives their ids. */
  async adopt(topics: Topic[]): Promise<number[]> {
    for (const { id } of topics) {
      for (const key of [jobKeyOf('crawl', id), jobKeyOf('discovery', id)]) {
        if (!this.#host.jobs.isRunning(key)) this.#statuses.delete(key);
      }
      await this.restartDiscovery(id);
    }
    this.announce();
    return topics.map(({ id }) => id);
  }

  async remove(topicId: number): Promise<void> {
    await Promise.all([this.pause('crawl', topicId), this.pause('discovery', topicId)]);
    await this.api.remove(topicId);
    this.announce();
  }

  start(work: TopicWork, topicId: number, maxPages: number): void {
    const { project, jobs } = this.#host;
    const key = jobKeyOf(work, topicId);
    const topic = getTopic(project, topicId);
    if (jobs.isRunning(key)) return;
    const settings = work === 'discovery' ? loadDiscoverySettings(project) : undefined;
    requireStart([topic], settings);

    const status: Omit<WorkStatus, 'maxPages'> = { state: 'running', problem: null };
    this.#statuses.set(key, status);
    this.#pagesLeft.set(key, maxPages);
    const onProgress = (progress: TopicProgress): void => {
      if ('requests' in progress) this.#pagesLeft.set(key, maxPages - progress.requests);
      else status.problem = progress.searchProblem;
      this.announce();
    };
    void jobs.run(key, async (signal) => {
      try {
        await this.demoWeb.serveFor(topic);
        const [args, run] = [
          { topicIds: [topicId], maxPages },
          { signal, onProgress },
        ];
        await (settings ? this.api.discover({ ...args, settings }, run) : this.api.crawl(args, run));
        this.#statuses.delete(key);
      } catch (error) {
        if (signal.aborted) this.#statuses.delete(key);
        else this.#statuses.set(key, { state: 'failed', problem: messageOf(error) });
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
}
