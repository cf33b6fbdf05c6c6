import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from 'bullmq';
import type { Redis } from 'ioredis';
import { isAbort } from '../../../shared/errors.ts';
import { forumCounts } from '../store/counts.ts';
import { listForums } from '../store/forums.ts';
import type { Project } from '../store/project.ts';
import { HostLeases } from './host-leases.ts';
import { type HostJob, type JobReport, reportOf } from './jobs.ts';
import type { SharedFolder } from './shared-folder.ts';

/** SQLite's default is eight times this, which a hundred open projects would fill. */
const CACHE_KILOBYTES = 2000;
/** A large project is saved less often, so that copying takes a twentieth of the time at most. */
const REST_OVER_SAVING = 20;

/** A job's crawl, before it has a project. */
export interface HostCrawl {
  run(project: Project, signal: AbortSignal): Promise<void>;
  /** The present time between two requests to a host. */
  gapMsOf(host: string): number;
  close(): Promise<void>;
}

export interface JobSetup {
  redis: Redis;
  shared: SharedFolder;
  localFolder: string;
  leaseMs: number;
  saveEveryMs: number;
  /** Aborts when the worker stops. */
  signal: AbortSignal;
  /** `checkRequest` must come before each request. */
  prepare(job: HostJob, checkRequest: (url: string) => Promise<void>): Promise<HostCrawl>;
}

export type JobEnding = { forums: JobReport['forums'] } & (
  | { state: 'done' | 'handed-back' | 'lost' }
  | { state: 'busy'; waitsFor: string; forMs: number }
  | { state: 'failed'; error: unknown }
);

const forumsIn = (project: Project): JobReport['forums'] =>
  listForums(project).map(({ id, name, state, entryUrl, startUrl }) => {
    const { posts, pages, waiting, failed } = forumCounts(project, id);
    return { name, url: entryUrl ?? startUrl, state, posts, pages, waiting, failed };
  });

/** Runs `work`, and saves now and then, and however it ends. A save that fails ends it. */
async function whileSaving(
  work: (signal: AbortSignal) => Promise<void>,
  save: () => Promise<void>,
  everyMs: number,
): Promise<void> {
  const ended = new AbortController();
  const keepSaving = async (): Promise<void> => {
    for (let tookMs = 0; ; ) {
      await sleep(Math.max(everyMs, REST_OVER_SAVING * tookMs), undefined, { signal: ended.signal });
      const startedAt = performance.now();
      await save();
      tookMs = performance.now() - startedAt;
    }
  };
  const [crawled, saved] = await Promise.allSettled(
    [work(ended.signal), keepSaving()].map((part) => part.finally(() => ended.abort())),
  );
  await save();
  const failure = [saved, crawled].find(
    (part) => part?.status === 'rejected' && (part === crawled || !isAbort(part.reason)),
  );
  if (failure) throw (failure as PromiseRejectedResult).reason;
}

/** Takes the host, goes on from the shared folder's project, and saves there for as long as the host is this job's. */
export async function runJob(job: Job<HostJob>, setup: JobSetup): Promise<JobEnding> {
  const { host } = job.data;
  let { forums, waitsFor } = reportOf(job);
  const leases = new HostLeases(setup.redis, setup.leaseMs);
  let crawl: HostCrawl | undefined;
  let project: Project | undefined;
  let isSaved = true;
  const save = async (): Promise<void> => {
    const now = forumsIn(project as Project);
    if (now.length === 0) return;
    isSaved = !leases.isLost && (await setup.shared.save(host, project as Project, () => leases.renew()));
    if (!isSaved) return;
    forums = now;
    // The job's end says the same again, so a failure here costs only a stale count.
    job.updateProgress({ forums }).catch(() => {});
  };
  try {
    setup.signal.throwIfAborted();
    await leases.take(waitsFor ? [host, waitsFor] : [host]);
    crawl = await setup.prepare(job.data, leases.checkRequest);
    project = await setup.shared.take(
      host,
      path.join(fs.mkdtempSync(path.join(setup.localFolder, 'job-')), 'copy.focus'),
    );
    project.db.pragma(`cache_size = -${CACHE_KILOBYTES}`);
    const run = (ended: AbortSignal): Promise<void> =>
      (crawl as HostCrawl).run(project as Project, AbortSignal.any([setup.signal, leases.signal, ended]));
    await whileSaving(run, save, setup.saveEveryMs);
    return { state: isSaved ? 'done' : 'lost', forums };
  } catch (error) {
    if (leases.isLost || !isSaved) return { state: 'lost', forums };
    if (!isAbort(error)) return { state: 'failed', error, forums };
    return leases.busy ? { state: 'busy', ...leases.busy, forums } : { state: 'handed-back', forums };
  } finally {
    await crawl?.close();
    await leases.release((each) => crawl?.gapMsOf(each) ?? 0);
    project?.close();
    if (project) fs.rmSync(path.dirname(project.file), { recursive: true, force: true, maxRetries: 3 });
  }
}
