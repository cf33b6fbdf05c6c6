import { withQueue } from '../queue/connection.ts';
import { type JobStatus, listJobs } from '../queue/jobs.ts';

export type { JobStatus };

/** Calls `onJob` for each job of the queue at a redis:// address. */
export const forEachJob = (address: string, onJob: (job: JobStatus) => void): Promise<void> =>
  withQueue(address, async (connection) => {
    for await (const job of listJobs(connection)) onJob(job);
  });
