import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { FocusError } from '../../../shared/errors.ts';
import type { LinearModel } from '../../../shared/model.ts';
import { workerFile } from '../paths.ts';

export interface SvmOptions {
  /** libsvm's C: the higher, the closer the model fits its training rows. Default 1. */
  cost?: number;
  /** What an error on a positive row costs, as a multiple of one on a negative row. Default 1. */
  positiveWeight?: number;
}

export interface SvmProblem extends SvmOptions {
  /** Not rescaled here: give every column about the same range. */
  rows: number[][];
  labels: boolean[];
}

function checkProblem({ rows, labels }: SvmProblem): void {
  if (!labels.includes(true) || !labels.includes(false))
    throw new FocusError('Training needs at least one example for, and one against.');
  const isSound = (row: number[]): boolean => row.length === rows[0]?.length && row.every(Number.isFinite);
  if (rows.length !== labels.length || !rows.every(isSound))
    throw new FocusError('Training needs one label for each example, and the same finite features in all of them.');
}

/** Trains several models in one worker thread, which saves loading libsvm for each. */
export async function trainLinearSvms(problems: SvmProblem[], signal?: AbortSignal): Promise<LinearModel[]> {
  problems.forEach(checkProblem);
  const worker = new Worker(workerFile(import.meta.url, 'svm'), { workerData: problems });
  try {
    const [models] = await once(worker, 'message', { signal });
    return models;
  } finally {
    await worker.terminate();
  }
}

/** Above 0 for a positive row. Training rows on the margin score 1 or -1. */
export const decisionValue = (model: LinearModel, row: number[]): number =>
  model.weights.reduce((sum, weight, column) => sum + weight * (row[column] ?? 0), model.bias);
