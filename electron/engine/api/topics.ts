import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { type DiscoverySettings, discoverySettingsSchema } from '../../../shared/discover.ts';
import type { ErrorCode } from '../../../shared/errors.ts';
import { FocusError } from '../../../shared/errors.ts';
import { DEFAULT_PAGE_LIMIT, type Topic, type TopicDraft } from '../../../shared/topics.ts';
import { discover } from '../discover/discover.ts';
import { getTopic, listTopics, removeTopic, saveTopic, topicIdNamed } from '../store/topics.ts';
import { crawlTopics } from '../topic/crawl-topics.ts';
import { Distiller } from '../topic/distiller.ts';
import type { WebCrawlResult } from '../topic/web-crawl.ts';
import { parseTypedUrl } from '../url/url.ts';
import { checked, type RunOptions, type Workspace } from './operation.ts';

export { saveDiscoverySettings } from '../store/site-lists.ts';
export { parseTopic, readTopicsFile } from '../topic/topics-file.ts';
export { getTopic, listTopics, type WebCrawlResult };

const runSchema = z.object({
  topicIds: z.array(z.int()).min(1),
  maxPages: z.int().positive().default(DEFAULT_PAGE_LIMIT),
});
export type TopicRun = z.input<typeof runSchema>;

/** The requests made so far, or why the search engine is no longer asked. */
export type TopicProgress = { requests: number } | { searchProblem: string; code: ErrorCode };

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
    if (!isDeepStrictEqual(before, topic)) await distiller.setTopic(topic);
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
      return await crawlTopics(await this.distiller, options);
    } finally {
      this.#crawls--;
    }
  }

  async discover(
    args: TopicRun & { settings: DiscoverySettings },
    run: RunOptions<TopicProgress> = {},
  ): Promise<WebCrawlResult> {
    const settings = discoverySettingsOf(args.settings);
    const onSearchProblem = (searchProblem: string, code: ErrorCode): void => run.onProgress?.({ searchProblem, code });
    return discover({ ...this.#optionsOf(args, run, settings), settings, onSearchProblem });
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
