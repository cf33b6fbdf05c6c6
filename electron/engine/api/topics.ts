import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { type DiscoverySettings, discoverySettingsSchema } from '../../../shared/discover.ts';
import type { ErrorCode } from '../../../shared/errors.ts';
import { FocusError, messageOf } from '../../../shared/errors.ts';
import type { TopicWork } from '../../../shared/ipc/topics.ts';
import { DEFAULT_PAGE_LIMIT, type Topic, type TopicDraft } from '../../../shared/topics.ts';
import { discover } from '../discover/discover.ts';
import { discoveryCounts } from '../store/site-lists.ts';
import { type Ending, forgetEndings, saveEnding } from '../store/topic-work.ts';
import { getTopic, listTopics, removeTopic, saveTopic, topicIdNamed } from '../store/topics.ts';
import { crawlTopics } from '../topic/crawl-topics.ts';
import { Distiller } from '../topic/distiller.ts';
import type { WebCrawlResult } from '../topic/web-crawl.ts';
import { parseTypedUrl } from '../url/url.ts';
import { checked, type RunOptions, type Workspace } from './operation.ts';

export { saveDiscoverySettings } from '../store/site-lists.ts';
export { loadWork, savePageLimit } from '../store/topic-work.ts';
export { parseTopic, readTopicsFile } from '../topic/topics-file.ts';
export { getTopic, listTopics, type WebCrawlResult };

const runSchema = z.object({
  topicIds: z.array(z.int()).min(1),
  maxPages: z.int().positive().default(DEFAULT_PAGE_LIMIT),
});
export type TopicRun = z.input<typeof runSchema>;

/** The requests made so far, or why the search engine is no longer asked. */
export type TopicProgress = { requests: number } | { searchProblem: string; code: ErrorCode };

export type DiscoveryResult = WebCrawlResult & { readNoSite: boolean };

export function discoverySettingsOf(typed: DiscoverySettings): DiscoverySettings {
  const { searchUrl, ...settings } = checked(discoverySettingsSchema, typed);
  return { ...settings, searchUrl: searchUrl === null ? null : parseTypedUrl(searchUrl) };
}

/** A crawl needs seeds. A discovery, whose settings are given, can start from a search engine instead. */
export function requireStart(topics: TopicDraft[], discovery?: DiscoverySettings): void {
  const seedless = topics.find(({ seeds }) => seeds.length === 0);
  if (!seedless || discovery?.searchUrl) return;
  const problem = `The topic ${seedless.name} has no seeds. Give it a page to start from`;
  throw discovery
    ? new FocusError(`${problem}, or name a search engine.`, 'needs-search')
    : new FocusError(`${problem}.`);
}

const seedProblemOf = ({ seedProblems: [first] }: WebCrawlResult): string | null =>
  first ? `A seed failed. ${first}` : null;

/** A project's topics, with what has been learned of them. Several runs may be under way at once. */
export class Topics {
  readonly #workspace: Workspace;
  #opened: Promise<Distiller> | undefined;
  #crawls = 0;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** One for all topics, opened when first needed. It takes the user's marks, and tells what it has learned. */
  get distiller(): Promise<Distiller> {
    this.#opened ??= Distiller.open(this.#workspace.project);
    return this.#opened;
  }

  /** Adds a topic, or changes the one with this id, also while it runs. The stored pages are judged anew for it. */
  async save(draft: TopicDraft, topicId?: number): Promise<Topic> {
    const { project, fetcher } = this.#workspace;
    const distiller = await this.distiller;
    const before = listTopics(project).find(({ id }) => id === topicId);
    const topic = saveTopic(project, draft, topicId);
    for (const seed of topic.seeds) fetcher.allow(seed);
    if (isDeepStrictEqual(before, topic)) return topic;
    forgetEndings(project, topic.id);
    await distiller.setTopic(topic);
    return topic;
  }

  /** Each takes the place of the topic of its name, if there is one. */
  async saveAll(drafts: TopicDraft[]): Promise<Topic[]> {
    const topics: Topic[] = [];
    for (const draft of drafts) topics.push(await this.save(draft, topicIdNamed(this.#workspace.project, draft.name)));
    return topics;
  }

  /** The topic's runs must have ended. */
  async remove(topicId: number): Promise<void> {
    (await this.#opened)?.removeTopic(topicId);
    removeTopic(this.#workspace.project, topicId);
    // What was learned holds the removed pages.
    if (this.#crawls === 0) this.#opened = undefined;
  }

  async crawl(args: TopicRun, run: RunOptions<TopicProgress> = {}): Promise<WebCrawlResult> {
    const options = this.#optionsOf(args, run);
    this.#crawls++;
    try {
      const result = await this.#attempt('crawl', options, async () => crawlTopics(await this.distiller, options));
      this.#record('crawl', options, () => ({ state: result.end, problem: seedProblemOf(result) }));
      return result;
    } finally {
      this.#crawls--;
    }
  }

  async discover(
    args: TopicRun & { settings: DiscoverySettings },
    run: RunOptions<TopicProgress> = {},
  ): Promise<DiscoveryResult> {
    const settings = discoverySettingsOf(args.settings);
    const options = this.#optionsOf(args, run, settings);
    let searchProblem: string | undefined;
    const onSearchProblem = (message: string, code: ErrorCode): void => {
      searchProblem = message;
      run.onProgress?.({ searchProblem: `${message} Discovery goes on without the search engine.`, code });
    };
    const result = await this.#attempt('discovery', options, () => discover({ ...options, settings, onSearchProblem }));
    const problem = searchProblem ?? seedProblemOf(result);
    const hasFailed = ({ id }: Topic): boolean =>
      result.end === 'done' && discoveryCounts(options.project, id).pages === 0;
    this.#record('discovery', options, (topic) =>
      hasFailed(topic)
        ? { state: 'failed', problem: `No site could be read. ${problem ?? 'Give the topic other seeds.'}` }
        : { state: result.end, problem },
    );
    return { ...result, readNoSite: options.topics.every(hasFailed) };
  }

  #record(work: TopicWork, { topics }: { topics: Topic[] }, endingOf: (topic: Topic) => Ending): void {
    for (const topic of topics) saveEnding(this.#workspace.project, topic.id, work, endingOf(topic));
  }

  /** Work that is paused or killed is left idle, and a failure is recorded. */
  async #attempt(
    work: TopicWork,
    options: { topics: Topic[]; signal: AbortSignal },
    run: () => Promise<WebCrawlResult>,
  ): Promise<WebCrawlResult> {
    this.#record(work, options, () => ({ state: 'idle', problem: null }));
    try {
      return await run();
    } catch (error) {
      if (!options.signal.aborted) this.#record(work, options, () => ({ state: 'failed', problem: messageOf(error) }));
      throw error;
    }
  }

  #optionsOf(args: TopicRun, run: RunOptions<TopicProgress>, discovery?: DiscoverySettings) {
    const { project, fetcher: source } = this.#workspace;
    const { topicIds, maxPages } = checked(runSchema, args);
    const topics = topicIds.map((id) => getTopic(project, id));
    requireStart(topics, discovery);
    const onProgress = (requests: number): void => run.onProgress?.({ requests });
    return { project, source, topics, maxPages, signal: run.signal ?? new AbortController().signal, onProgress };
  }
}
