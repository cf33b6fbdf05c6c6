import { isDeepStrictEqual } from 'node:util';
import type { Job } from 'bullmq';
import type { ErrorCode } from '../../../shared/errors.ts';
import type { Forum, ForumCounts } from '../../../shared/forum.ts';
import type { QueueConnection } from './connection.ts';
import { isLeased } from './host-leases.ts';
import { fileNameOf } from './shared-folder.ts';

/** What Redis holds of a host's job. `settings` are the crawl's, and hold no secret. */
export interface HostJob {
  host: string;
  urls: string[];
  settings: unknown;
}

/** What a worker has last said of a job. */
export interface JobReport {
  /** As the project in the shared folder holds them. */
  forums: (Pick<Forum, 'name' | 'state'> &
    Pick<ForumCounts, 'posts' | 'pages' | 'waiting' | 'failed'> & { url: string })[];
  /** The code of its failure. */
  cause?: ErrorCode;
  /** A host that it needs and another job has. */
  waitsFor?: string;
}

/** The fields of `focus status --queue --json`. */
export interface JobStatus extends Pick<HostJob, 'host' | 'urls'>, Pick<JobReport, 'forums'> {
  /** `stalled`: its worker has fallen silent, and no other has taken it yet. */
  state: 'waiting' | 'active' | 'stalled' | 'done' | 'failed';
  /** The name of its project in the shared folder. */
  file: string;
  worker: string | null;
  posts: number;
  cause: ErrorCode | null;
  message: string | null;
}

/** Enough to make the round trips count for little, and few enough that Redis goes on serving the workers. */
const JOBS_AT_ONCE = 500;

function* batchesOf<Item>(items: Item[]): Generator<Item[]> {
  for (let first = 0; first < items.length; first += JOBS_AT_ONCE) yield items.slice(first, first + JOBS_AT_ONCE);
}

/** BullMQ keeps one job for each id, which is what keeps a host from being queued twice. */
const entryOf = (data: HostJob): { name: string; data: HostJob; opts: { jobId: string; stackTraceLimit: number } } => ({
  name: data.host,
  data,
  opts: { jobId: fileNameOf(data.host), stackTraceLimit: 0 },
});

const hasEnded = async (job: Job): Promise<boolean> => ['completed', 'failed'].includes(await job.getState());

async function restart({ queue }: QueueConnection, data: HostJob): Promise<void> {
  await queue.remove(fileNameOf(data.host));
  await queue.addBulk([entryOf(data)]);
}

/** True if the job had ended, and now runs again. One that has not takes on the new addresses and settings. */
async function renew(connection: QueueConnection, job: Job<HostJob>, wanted: HostJob): Promise<boolean> {
  const data = (await hasEnded(job)) ? wanted : { ...wanted, urls: [...new Set([...job.data.urls, ...wanted.urls])] };
  await job.updateData(data);
  // Asked again, since a worker that ends the job looks for changes only once.
  const isOver = await hasEnded(job);
  if (isOver) await restart(connection, data);
  return isOver;
}

/** For a worker that has ended a job, which may have been queued again meanwhile with other addresses or settings. */
export async function restartIfChanged(connection: QueueConnection, done: HostJob): Promise<void> {
  const now = await connection.queue.getJob(fileNameOf(done.host));
  if (now && !isDeepStrictEqual(now.data, done)) await restart(connection, now.data);
}

export interface Queued {
  /** Hosts that were new to the queue, whose jobs had ended and run again, and whose jobs were waiting or at work. */
  added: number;
  restarted: number;
  pending: number;
}

export async function addJobs(connection: QueueConnection, jobs: HostJob[], signal?: AbortSignal): Promise<Queued> {
  const { queue } = connection;
  const queued = { added: 0, restarted: 0, pending: 0 };
  for (const batch of batchesOf(jobs)) {
    signal?.throwIfAborted();
    const outcomes = await Promise.all(
      batch.map(async (data) => {
        const known = await queue.getJob(fileNameOf(data.host));
        return !known ? 'added' : (await renew(connection, known, data)) ? 'restarted' : 'pending';
      }),
    );
    await queue.addBulk(batch.filter((_, at) => outcomes[at] === 'added').map(entryOf));
    for (const outcome of outcomes) queued[outcome]++;
  }
  return queued;
}

export const reportOf = ({ progress }: Job): JobReport =>
  typeof progress === 'object' ? (progress as JobReport) : { forums: [] };

const STATES = {
  waiting: 'waiting',
  delayed: 'waiting',
  active: 'active',
  completed: 'done',
  failed: 'failed',
} as const;

async function statusOf({ redis }: QueueConnection, job: Job<HostJob>, listed: JobStatus['state']): Promise<JobStatus> {
  const { host, urls } = job.data;
  const { forums, cause = 'failed', waitsFor } = reportOf(job);
  const state = listed === 'active' && !(await isLeased(redis, host)) ? 'stalled' : listed;
  const waiting = state === 'waiting' && waitsFor ? `It waits for ${waitsFor}, which another job is using.` : null;
  return {
    ...{ host, urls, state, file: fileNameOf(host), worker: state === 'waiting' ? null : (job.processedBy ?? null) },
    posts: forums.reduce((sum, { posts }) => sum + posts, 0),
    cause: state === 'failed' ? cause : null,
    message: state === 'failed' ? job.failedReason : waiting,
    forums,
  };
}

/** Every job once: those that wait, those at work, then those that have ended. */
export async function* listJobs(connection: QueueConnection): AsyncGenerator<JobStatus> {
  const { queue } = connection;
  const types = Object.keys(STATES) as (keyof typeof STATES)[];
  const lists = await Promise.all(types.map((type) => queue.getRanges([type], 0, -1, true)));
  const states = new Map(types.flatMap((type, at) => lists[at]?.map((id) => [id, STATES[type]] as const) ?? []));
  for (const batch of batchesOf([...states])) {
    const statuses = batch.map(async ([id, state]) => {
      const job = await queue.getJob(id);
      return job ? [await statusOf(connection, job, state)] : [];
    });
    yield* (await Promise.all(statuses)).flat();
  }
}
