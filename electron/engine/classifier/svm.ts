import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { FocusError } from '../../../shared/errors.ts';
import type { LinearModel } from '../../../shared/model.ts';
import { named, type Weights } from '../ml/linear.ts';
import { workerFile } from '../paths.ts';

export interface SvmProblem {
  /** Not rescaled here: give every column about the same range. */
  rows: number[][];
  labels: boolean[];
  /** libsvm's C: the higher, the closer the model fits its training rows. */
  cost: number;
}

/** Several problems on the same examples, which are given by their products: far less than rows of words would be. */
export interface KernelProblems {
  kernel: Float32Array[];
  labels: boolean[];
  /** The examples that each model is trained on. The rarer label weighs as much in all as the other. */
  subsets: number[][];
  cost: number;
}

export interface KernelModel {
  supports: [example: number, weight: number][];
  bias: number;
}

function checkProblem({ rows, labels }: SvmProblem): void {
  if (!labels.includes(true) || !labels.includes(false))
    throw new FocusError('Training needs at least one example for, and one against.');
  const isSound = (row: number[]): boolean => row.length === rows[0]?.length && row.every(Number.isFinite);
  if (rows.length !== labels.length || !rows.every(isSound))
    throw new FocusError('Training needs one label for each example, and the same finite features in all of them.');
}

/** Trains several models in one worker thread, which saves loading libsvm for each. */
async function inWorker<Model>(problems: SvmProblem[] | KernelProblems, signal?: AbortSignal): Promise<Model[]> {
  const worker = new Worker(workerFile(import.meta.url, 'svm'), { workerData: problems, execArgv: [] });
  try {
    const [models] = await once(worker, 'message', { signal });
    return models;
  } finally {
    await worker.terminate();
  }
}

export async function trainLinearSvms(problems: SvmProblem[], signal?: AbortSignal): Promise<LinearModel[]> {
  problems.forEach(checkProblem);
  return inWorker(problems, signal);
}

export const trainKernelSvms = (problems: KernelProblems, signal?: AbortSignal): Promise<KernelModel[]> =>
  inWorker(problems, signal);

/** An SVM's weights by name. Training rows on its margin score 1 or -1. */
export const weightsOf = (names: string[], { weights, bias }: LinearModel): Weights =>
  named([...names, 'bias'], [...weights, bias]);
