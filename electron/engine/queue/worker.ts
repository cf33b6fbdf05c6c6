import { setMaxListeners } from 'node:events';
import os from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from 'bullmq';
import { type ErrorCode, FocusError, messageOf } from '../../../shared/errors.ts';
import { KEY_PREFIX, QUEUE_NAME, type QueueConnection } from './connection.ts';
import { type HostJob, type JobReport, restartIfChanged } from './jobs.ts';
import { type JobEnding, type JobSetup, runJob } from './run-job.ts';
import { DiskError } from './shared-folder.ts';

/** A long job outlives many workers. One that has seen so many die is more likely what kills them. */
const MAX_WORKERS_LOST = 20;
const LOOK_EVERY_MS = 250;

export type WorkerNews = ({ host: string } & (JobEnding | { state: 'begun' })) | { notice: string };

export interface WorkerSetup extends Omit<JobSetup, 'redis'> {
  hosts: number;
  untilEmpty: boolean;
  onNews(news: WorkerNews): void;
}

const causeOf = (error: unknown): ErrorCode => (error instanceof FocusError ? error.code : 'failed');

/** Tells BullMQ how a job has ended, which for all but one that is done means throwing. */
async function settle(
  { bullmq }: QueueConnection,
  job: Job,
  token: string | undefined,
  ending: JobEnding,
): Promise<void> {
  const report = (more: Partial<JobReport> = {}): Promise<void> =>
    job.updateProgress({ forums: ending.forums, ...more });
  if (ending.state === 'done') return report();
  if (ending.state === 'failed') {
    await report({ cause: causeOf(ending.error) });
    throw new bullmq.UnrecoverableError(messageOf(ending.error));
  }
  if (ending.state === 'busy') {
    await report({ waitsFor: ending.waitsFor });
    await job.moveToDelayed(Date.now() + ending.forMs, token);
    throw new bullmq.DelayedError();
  }
  // This fails for a job that another worker has taken, which is as well.
  await job.moveToWait(token).catch(() => {});
  throw new bullmq.WaitingError();
}

function watchRedis({ redis, place }: QueueConnection, onNews: WorkerSetup['onNews']): void {
  let isGone = false;
  redis.on('reconnecting', () => {
    if (!isGone)
      onNews({
        notice: `Redis at ${place} is out of reach. Each job stops when its lease runs out, and waits for it.`,
      });
    isGone = true;
  });
  redis.on('ready', () => {
    if (isGone) onNews({ notice: 'Redis is back.' });
    isGone = false;
  });
}

/** Takes jobs until the signal aborts, and then hands back those that it has. */
export async function runWorker(connection: QueueConnection, setup: WorkerSetup): Promise<void> {
  const { bullmq, options, redis, queue } = connection;
  const { hosts, leaseMs, untilEmpty, onNews } = setup;
  const stopper = new AbortController();
  const signal = AbortSignal.any([setup.signal, stopper.signal]);
  setMaxListeners(0, signal);
  let fault: unknown;
  const running = new Set<Promise<unknown>>();
  const track = <Result>(work: Promise<Result>): Promise<Result> => {
    running.add(work);
    return work.finally(() => running.delete(work));
  };

  const work = async (job: Job<HostJob>, token?: string): Promise<void> => {
    const { host } = job.data;
    const prepare: JobSetup['prepare'] = (...args) => {
      onNews({ host, state: 'begun' });
      return setup.prepare(...args);
    };
    let ending = await track(runJob(job, { ...setup, redis, signal, prepare })).catch(
      (error): JobEnding => ({ state: 'failed', error: new DiskError(messageOf(error)), forums: [] }),
    );
    if (ending.state === 'failed' && ending.error instanceof DiskError) {
      fault ??= ending.error;
      stopper.abort();
      ending = { state: 'handed-back', forums: ending.forums };
    }
    onNews({ host, ...ending });
    await settle(connection, job, token, ending);
  };
  const worker = new bullmq.Worker(QUEUE_NAME, work, {
    connection: { ...options, maxRetriesPerRequest: null },
    prefix: KEY_PREFIX,
    name: `${os.hostname()}/${process.pid}`,
    concurrency: hosts,
    lockDuration: leaseMs,
    lockRenewTime: leaseMs / 3,
    stalledInterval: Math.ceil(leaseMs / 2),
    maxStalledCount: MAX_WORKERS_LOST,
  });
  const onError = (error: Error): void => {
    // A lost connection or lock is told in other words.
    if (redis.status === 'ready' && !('syscall' in error) && !/\block\b|connection/i.test(error.message))
      onNews({ notice: `Redis: ${error.message}` });
  };
  const onEnded = (job?: Job<HostJob>): void =>
    void (job && track(restartIfChanged(connection, job.data)).catch(onError));
  worker.on('error', onError).on('completed', onEnded).on('failed', onEnded);
  watchRedis(connection, onNews);

  const isEmpty = async (): Promise<boolean> =>
    running.size === 0 && (await queue.getJobCountByTypes('waiting', 'active', 'delayed').catch(() => null)) === 0;
  signal.addEventListener('abort', () => void worker.pause(true));
  while (!signal.aborted && !(untilEmpty && (await isEmpty()))) await sleep(LOOK_EVERY_MS);
  await Promise.allSettled(running);
  // Without Redis nothing can be handed back, and the jobs return to the queue when their locks run out.
  await worker.close(!(await redis.ping().catch(() => null)));
  await Promise.allSettled(running);
  if (fault) throw fault;
  signal.throwIfAborted();
}
