// Crawling on many machines: a job for each host in Redis, and workers that take them.
import * as z from 'zod';
import { FocusError, isAbort, StoppedError, UsageError } from '../../../shared/errors.ts';
import { MAX_SECONDS } from '../../../shared/fetch-limits.ts';
import { hasRules } from '../../../shared/forum.ts';
import { bareHostOf } from '../../../shared/url.ts';
import { userAgent } from '../net/user-agent.ts';
import { withQueue } from '../queue/connection.ts';
import { addJobs, type HostJob, type Queued } from '../queue/jobs.ts';
import { withLocalFolder } from '../queue/local-folder.ts';
import type { HostCrawl } from '../queue/run-job.ts';
import { SharedFolder } from '../queue/shared-folder.ts';
import { runWorker, type WorkerNews } from '../queue/worker.ts';
import { parseTypedAddress, parseTypedUrl } from '../url/url.ts';
import { type CrawlArgs, checkCrawlArgs, crawl, learn } from './crawl.ts';
import { addForum } from './forums.ts';
import { fetchOptions, openNetwork } from './network.ts';
import { checked, type RunOptions, type Workspace } from './operation.ts';

export type { WorkerNews };

/** All that a job says of its crawl. Whoever can read the queue reads this, so cookies have no place in it. */
const jobSettings = z.strictObject({
  fetching: fetchOptions.omit({ cookies: true, render: true }).strict().default({}),
  crawling: z.custom<CrawlArgs>().default({}),
  /** Keeps each forum to the thread or board that its address is a page of. */
  only: z.boolean().optional(),
  relearn: z.boolean().optional(),
});

type JobSettings = z.output<typeof jobSettings>;

function checkSettings(given: unknown): JobSettings {
  const settings = checked(jobSettings, given);
  checkCrawlArgs(settings.crawling);
  userAgent(settings.fetching.contact);
  return settings;
}

function withoutPassword(address: string): string {
  const { url, login } = parseTypedAddress(address);
  if (!login) return url;
  throw new UsageError(
    `${url} is listed with a name and password, which do not go into a queue. Put them in each worker's netrc file.`,
  );
}

/** Queues a job for each host. A job that has ended runs again, and goes on from its project. */
export function queueCrawls(
  queue: string,
  { addresses, ...given }: z.input<typeof jobSettings> & { addresses: string[] },
  { signal }: RunOptions = {},
): Promise<Queued> {
  const settings = checkSettings(given);
  const byHost = Map.groupBy(new Set(addresses.map(withoutPassword)), bareHostOf);
  const jobs = Array.from(byHost, ([host, urls]) => ({ host, urls, settings }));
  return withQueue(queue, (connection) => addJobs(connection, jobs, signal));
}

/** All of a host's forums at once. One failure stops no other, and the job's failure names them all. */
async function crawlHost(
  workspace: Workspace,
  urls: string[],
  settings: JobSettings,
  signal: AbortSignal,
): Promise<void> {
  const { crawling, only, relearn } = settings;
  // Two addresses may turn out to be one forum.
  const begun = new Set<number>();
  const crawls = urls.map(async (url) => {
    const added = addForum(workspace.project, url);
    const { id, name } =
      relearn || !hasRules(added) ? await learn(workspace, { forumId: added.id }, { signal }) : added;
    if (begun.has(id)) return;
    begun.add(id);
    const args = only ? { ...crawling, scope: { ...crawling.scope, only: [url] } } : crawling;
    const { state, notes } = await crawl(workspace, id, args, { signal });
    const missed = notes.filter(({ level }) => level === 'serious').map(({ text }) => text);
    if (state === 'incomplete') throw new FocusError(`The crawl of ${name} is incomplete. ${missed.join(' ')}`);
  });
  const errors = (await Promise.allSettled(crawls)).flatMap((one): Error[] =>
    one.status === 'rejected' ? [one.reason] : [],
  );
  if (errors.length === 0) return;
  signal.throwIfAborted();
  const telling = errors.find(isAbort) ?? errors.find((error) => error instanceof StoppedError) ?? errors[0];
  if (errors.length === 1 || isAbort(telling)) throw telling;
  const messages = new Set(errors.map(({ message }) => message));
  throw new FocusError([...messages].join(' '), telling instanceof FocusError ? telling.code : 'failed');
}

/** Each job has a fetcher of its own, since it has its own settings and shares no host. */
async function prepareCrawl(
  job: HostJob,
  checkRequest: (url: string) => Promise<void>,
  onNotice: (text: string) => void,
): Promise<HostCrawl> {
  const settings = checkSettings(job.settings);
  const urls = checked(z.array(z.string()), job.urls).map(parseTypedUrl);
  const network = await openNetwork(settings.fetching, onNotice, checkRequest);
  network.admit(urls);
  return {
    run: (project, signal) => crawlHost({ ...network, project }, urls, settings, signal),
    gapMsOf: (host) => 1000 * network.fetcher.delayFor(`http://${host}/`),
    close: network.close,
  };
}

/** At the default pace, about this many hosts keep one core busy while they are learned. */
export const WORKER_DEFAULTS = { hosts: 100, lease: 60, saveEvery: 300 };

const workerArgs = z.strictObject({
  /** Where the projects go: the same folder for all workers, under whatever name each machine has for it. */
  folder: z.string().min(1),
  /** How many jobs to work on at once. */
  hosts: z.int().positive().default(WORKER_DEFAULTS.hosts),
  /** The seconds for which a worker that has fallen silent keeps its hosts. */
  lease: z.int().positive().max(MAX_SECONDS).default(WORKER_DEFAULTS.lease),
  /** The seconds between two copies of a project into the folder. */
  saveEvery: z.int().positive().max(MAX_SECONDS).default(WORKER_DEFAULTS.saveEvery),
  untilEmpty: z.boolean().default(false),
});

export type WorkerArgs = z.input<typeof workerArgs>;

/** Works on the queue's jobs. Aborting saves them, and hands them back. */
export async function workOnQueue(
  queue: string,
  args: WorkerArgs,
  { signal = new AbortController().signal, onProgress }: RunOptions<WorkerNews> = {},
): Promise<void> {
  const { folder, hosts, lease, saveEvery, untilEmpty } = checked(workerArgs, args);
  const shared = new SharedFolder(folder);
  await shared.prepare();
  const onNews = (news: WorkerNews): void => onProgress?.(news);
  await withLocalFolder((localFolder) =>
    withQueue(queue, (connection) =>
      runWorker(connection, {
        ...{ shared, localFolder, hosts, untilEmpty, signal, onNews },
        leaseMs: 1000 * lease,
        saveEveryMs: 1000 * saveEvery,
        prepare: (job, checkRequest) => prepareCrawl(job, checkRequest, (notice) => onNews({ notice })),
      }),
    ),
  );
}
