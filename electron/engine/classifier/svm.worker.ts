// libsvm-js installs process-wide handlers when it loads, so it is only ever loaded here.
import { createRequire } from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';
import type { LinearModel } from '../../../shared/model.ts';
import type { KernelModel, KernelProblems, SvmProblem } from './svm.ts';

interface Svm {
  train(rows: number[][], labels: number[]): void;
  serializeModel(): string;
  getSVIndices(): number[];
  getLabels(): number[];
  free(): void;
}

interface SvmClass {
  new (options: object): Svm;
  KERNEL_TYPES: { LINEAR: string; PRECOMPUTED: string };
  SVM_TYPES: { C_SVC: string };
}

// The asm.js build reads no file and prints no warning, unlike the WebAssembly one.
const SVM: SvmClass = createRequire(import.meta.url)('libsvm-js/asm');

/** libsvm gives the support vectors' coefficients only in its text format. */
function solve(rows: number[][], labels: boolean[], options: object): KernelModel {
  const svm = new SVM({ type: SVM.SVM_TYPES.C_SVC, quiet: true, ...options });
  svm.train(
    rows,
    labels.map((label) => (label ? 1 : -1)),
  );
  const [header = '', vectors = ''] = svm.serializeModel().split('\nSV\n');
  const coefficients = vectors.split('\n').map(Number.parseFloat);
  // libsvm's decision value is positive for the label that it lists first.
  const sign = svm.getLabels()[0] ?? 1;
  const supports = svm.getSVIndices().map((row, at): [number, number] => [row, sign * (coefficients[at] ?? 0)]);
  svm.free();
  return { supports, bias: -sign * Number(/^rho (\S+)/m.exec(header)?.[1]) };
}

/** Folds the support vectors into one weight vector. */
function trainLinear({ rows, labels, cost }: SvmProblem): LinearModel {
  const { supports, bias } = solve(rows, labels, { kernel: SVM.KERNEL_TYPES.LINEAR, cost });
  const weights = (rows[0] ?? []).map((_, column) =>
    supports.reduce((sum, [row, weight]) => sum + weight * (rows[row]?.[column] ?? 0), 0),
  );
  return { weights, bias };
}

function trainOnKernel({ kernel, labels, cost }: KernelProblems, subset: number[]): KernelModel {
  // A row of a precomputed kernel begins with its own number, counted from 1.
  const rows = subset.map((row, at) => [at + 1, ...subset.map((column) => kernel[row]?.[column] ?? 0)]);
  const own = subset.map((row) => labels[row] === true);
  const weightOf = (label: boolean): number => own.length / 2 / own.filter((each) => each === label).length;
  const weight = { 1: weightOf(true), '-1': weightOf(false) };
  const { supports, bias } = solve(rows, own, { kernel: SVM.KERNEL_TYPES.PRECOMPUTED, cost, weight });
  return { supports: supports.map(([at, factor]) => [subset[at] as number, factor]), bias };
}

const given: SvmProblem[] | KernelProblems = workerData;
parentPort?.postMessage(
  Array.isArray(given) ? given.map(trainLinear) : given.subsets.map((subset) => trainOnKernel(given, subset)),
);
