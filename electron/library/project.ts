import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { FocusError } from '../../shared/errors.ts';
import { type Forum, hasRules } from '../../shared/forum.ts';
import type { PostRow } from '../../shared/post-fields.ts';
import { parseTypedAddress } from '../engine/api/basics.ts';
import { chooseForums } from '../engine/api/choose.ts';
import { addCopy, filesPlace, waybackPlace, withCopy } from '../engine/api/copies.ts';
import { type CrawlArgs, checkCrawlArgs, crawl, learn } from '../engine/api/crawl.ts';
import { searchOf } from '../engine/api/filters.ts';
import { addForum, getForum, listForums } from '../engine/api/forums.ts';
import { fetchOptions, type OwnNetwork, openNetwork } from '../engine/api/network.ts';
import { checked, type Workspace } from '../engine/api/operation.ts';
import { type OpenMode, openProject, type Project, withProject } from '../engine/api/project.ts';
import { applyRecipe, readRecipe } from '../engine/api/recipes.ts';
import { iteratePosts } from '../engine/api/search.ts';
import { statusOf } from '../engine/api/status.ts';
import { reporter } from './progress.ts';
import type * as Surface from './surface.d.ts';

const listener = z.custom<(news: never) => void>((value) => typeof value === 'function', 'It must be a function.');
const projectArgs = z.strictObject({ file: z.string().min(1), ...fetchOptions.shape, onNotice: listener.optional() });
const runOptions = z.strictObject({ signal: z.instanceof(AbortSignal), onProgress: listener }).partial();
// The crawl checks the values that it is handed.
const crawlOptions = runOptions
  .extend({ recipe: z.string(), maxPages: z.unknown(), scope: z.unknown(), files: z.unknown() })
  .partial();
const updateOptions = runOptions
  .extend({ forum: z.string().or(z.int()), full: z.boolean(), maxPages: z.unknown() })
  .partial();

/** Fails to compile when a post gains a field that the library's types lack. */
type Post = keyof PostRow extends keyof Surface.Post ? PostRow : never;

/** Its signal also aborts when the project is closed. */
type Job = Workspace & Surface.RunOptions;

function describe(project: Project, forumId: number): Surface.Forum {
  const status = statusOf(project, getForum(project, forumId), false);
  const { id, name, url, state, message, boards, threads, posts, pages, waiting, failed } = status;
  const notes = status.notes.map(({ level, text }) => ({ level, text }));
  return { id, name, url, state, message, notes, boards, threads, posts, pages, waiting, failed };
}

/** It is the file's writer only while it learns or crawls, so that the studio or the command can write in between. */
export class OpenProject implements Surface.Project {
  readonly file: string;
  readonly #options: Surface.ProjectOptions;
  readonly #closing = new AbortController();
  readonly #exports = new Set<Promise<unknown>>();
  readonly #running = new Set<Promise<unknown>>();
  readonly #busyForums = new Set<number>();
  #reader: Project | undefined;
  #writer: { project: Project; jobs: number } | undefined;
  #network: Promise<OwnNetwork> | undefined;

  constructor(file: string, options: Surface.ProjectOptions) {
    checked(projectArgs, { file, ...options });
    this.file = path.resolve(file);
    this.#options = options;
    if (this.#exists()) this.#read();
  }

  forums(): Surface.Forum[] {
    return this.#exists() ? listForums(this.#read()).map(({ id }) => describe(this.#read(), id)) : [];
  }

  async learn(url: string, options: Surface.RunOptions = {}): Promise<Surface.Forum> {
    checked(runOptions, options);
    const typed = parseTypedAddress(checked(z.string(), url)).url;
    return this.#write('create', [url], options, async (job) => {
      const { id } = await this.#learn(job, addForum(job.project, typed));
      return describe(job.project, id);
    });
  }

  async crawl(url: string, options: Surface.CrawlOptions = {}): Promise<Surface.CrawlResult> {
    checked(crawlOptions, options);
    const typed = parseTypedAddress(checked(z.string(), url)).url;
    const args = { maxPages: options.maxPages, scope: options.scope, files: options.files, design: options.files };

    checkCrawlArgs(args);
    const recipe = options.recipe === undefined ? undefined : readRecipe(options.recipe);
    // A recipe may turn out to be for any forum of the project, and no crawl can take a new one.
    if (recipe && this.#writer) throw new FocusError('A recipe can be given only while nothing else is being crawled.');
    return this.#write('create', [url], options, async (job) => {
      const forum = recipe
        ? await applyRecipe(job, { recipe, url: typed }, { signal: job.signal })
        : addForum(job.project, typed);
      if (!forum.settings.isClosed) return this.#crawl(job, forum, args);
      return this.#crawl(job, await this.#learn(job, forum, true), { ...args, mode: 'full-update' });
    });
  }

  async readCopy(
    given: string | string[] | Surface.WaybackCopy,
    options: Omit<Surface.CrawlOptions, 'recipe'> = {},
  ): Promise<Surface.CrawlResult> {
    checked(crawlOptions.omit({ recipe: true }), options);
    const { signal, onProgress, ...args } = options;
    checkCrawlArgs(args);
    const place = typeof given === 'string' || Array.isArray(given) ? filesPlace([given].flat()) : waybackPlace(given);
    return this.#write('create', [], options, (job) =>
      withCopy(job, place, { signal: job.signal }, (copy) =>
        this.#crawl({ ...job, copy }, addCopy(job.project, copy), args),
      ),
    );
  }

  async update(options: Surface.UpdateOptions = {}): Promise<Surface.CrawlResult[]> {
    checked(updateOptions, options);
    const args: CrawlArgs = { mode: options.full ? 'full-update' : 'update', maxPages: options.maxPages };
    checkCrawlArgs(args);
    return this.#write('write', [], options, async (job) => {
      const crawls = chooseForums(job.project, options.forum?.toString()).map((forum) => this.#crawl(job, forum, args));
      await Promise.allSettled(crawls);
      return Promise.all(crawls);
    });
  }

  search(query: string, options: Surface.SearchOptions = {}): IterableIterator<Surface.Post> {
    const { order = 'newest', seed, ...rest } = options;
    return this.#posts({ ...rest, query: checked(z.string(), query) }, order, seed);
  }

  posts(options: Surface.PostOptions = {}): IterableIterator<Surface.Post> {
    return this.#posts(options, 'thread');
  }

  async export(out: string, options: Surface.ExportOptions = {}): ReturnType<Surface.Project['export']> {
    const { format, signal, pseudonymise, hideNames, keepNames, dropPermalinks, ...filters } = options;
    const review = { hideNames, keepNames, dropPermalinks };
    return this.#track(checked(runOptions, { signal }).signal, async (signal) => {
      const { exportCorpus } = await import('../engine/api/export.ts');
      // On a connection of its own, since it holds one state of the project until it ends.
      const exporting = withProject(this.file, 'read', (project) =>
        exportCorpus(project, { out, format, pseudonymise, ...review, search: searchOf(project, filters) }, { signal }),
      );
      this.#exports.add(exporting);
      return exporting.finally(() => this.#exports.delete(exporting));
    });
  }

  async previewErasure(name: string, options: Surface.EraseOptions = {}): Promise<Surface.Erasure> {
    const { previewErasure } = await import('../engine/api/erase.ts');
    return previewErasure(this.#read(), { ...options, name });
  }

  async erase(name: string, options: Surface.EraseOptions = {}): Promise<Surface.Erasure> {
    return this.#write('write', [], {}, async ({ project }) => {
      const { eraseMember } = await import('../engine/api/erase.ts');
      // A crawl that is under way would store them again.
      if (this.#busyForums.size > 0)
        throw new FocusError('A member can be erased only while nothing is being crawled.');
      return eraseMember(project, { ...options, name });
    });
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled(this.#running);
    this.#reader?.close();
    await this.#network?.then((network) => network.close());
  }

  #exists(): boolean {
    return Boolean(fs.statSync(this.file, { throwIfNoEntry: false })?.size);
  }

  #requireOpen(): void {
    if (this.#closing.signal.aborted) throw new FocusError('The project has been closed.');
  }

  #read(): Project {
    this.#requireOpen();
    this.#reader ??= openProject(this.file, 'read');
    return this.#reader;
  }

  #posts(
    { pseudonymise, hideNames, keepNames, dropPermalinks, ...filters }: Surface.PostOptions & { query?: string },
    order: Surface.SearchOptions['order'] | 'thread',
    seed?: number,
  ): IterableIterator<Post> {
    return iteratePosts(this.#read(), {
      search: searchOf(this.#read(), filters),
      order,
      seed,
      pseudonymise,
      hideNames,
      keepNames,
      dropPermalinks,
    });
  }

  async #track<Result>(
    signal: AbortSignal | undefined,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    this.#requireOpen();
    signal?.throwIfAborted();
    const running = work(AbortSignal.any([this.#closing.signal, ...(signal ? [signal] : [])]));
    this.#running.add(running);
    return running.finally(() => this.#running.delete(running));
  }

  #write<Result>(
    mode: OpenMode,
    typedUrls: string[],
    options: Surface.RunOptions,
    work: (job: Job) => Promise<Result>,
  ): Promise<Result> {
    return this.#track(options.signal, async (signal) => {
      // Writing cannot begin in the middle of a read.
      while (!this.#writer && this.#exports.size > 0) await Promise.allSettled(this.#exports);
      this.#writer ??= { project: openProject(this.file, mode), jobs: 0 };
      const writer = this.#writer;
      writer.jobs++;
      let network: OwnNetwork | undefined;
      try {
        this.#network ??= openNetwork(this.#options, this.#options.onNotice);
        network = await this.#network;
        network.keepProcessAlive(true);
        network.admit(typedUrls);
        return await work({ ...network, project: writer.project, signal, onProgress: options.onProgress });
      } finally {
        if (!network) this.#network = undefined;
        if (--writer.jobs === 0) {
          this.#writer = undefined;
          network?.keepProcessAlive(false);
          writer.project.close();
        }
      }
    });
  }

  async #alone<Result>({ id, name }: Forum, work: () => Promise<Result>): Promise<Result> {
    if (this.#busyForums.has(id)) throw new FocusError(`${name} is already being learned or crawled.`);
    this.#busyForums.add(id);
    return work().finally(() => this.#busyForums.delete(id));
  }

  #learn(job: Job, forum: Forum, atSite = false): Promise<Forum> {
    return this.#alone(forum, async () => {
      const onProgress = reporter(job.project, forum.id, 'learning', job);
      const learned = await learn(job, { forumId: forum.id, atSite }, { signal: job.signal, onProgress });
      for (const warning of learned.evidence?.warnings ?? []) this.#options.onNotice?.(warning);
      return learned;
    });
  }

  async #crawl(job: Job, given: Forum, args: CrawlArgs): Promise<Surface.CrawlResult> {
    const forum = hasRules(given) ? given : await this.#learn(job, given);
    return this.#alone(forum, async () => {
      const { requests, newPosts } = await crawl(job, forum.id, args, {
        signal: job.signal,
        onRequest: reporter(job.project, forum.id, 'crawling', job),
        onOffline: (isOffline) => this.#options.onNotice?.(isOffline ? 'The network is gone.' : 'The network is back.'),
      });
      return { ...describe(job.project, forum.id), requests, newPosts };
    });
  }
}
