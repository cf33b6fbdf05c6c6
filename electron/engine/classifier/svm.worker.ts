// libsvm-js installs process-wide handlers when it loads, so it is only ever loaded here.
import { createRequire } from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';
import type { LinearModel } from '../../../shared/model.ts';
import type { SvmProblem } from './svm.ts';

interface Svm {
  train(rows: number[][], labels: number[]): void;
  serializeModel(): string;
  getSVIndices(): number[];
  getLabels(): number[];
  free(): void;
}

interface SvmClass {
  new (options: object): Svm;
  KERNEL_TYPES: { LINEAR: string };
  SVM_TYPES: { C_SVC: string };
}

// The asm.js build reads no file and prints no warning, unlike the WebAssembly one.
const SVM: SvmClass = createRequire(import.meta.url)('libsvm-js/asm');

/** Folds the support vectors into one weight vector. libsvm gives their coefficients only in its text format. */
function extractWeights(svm: Svm, rows: number[][]): LinearModel {
  const [header = '', vectors = ''] = svm.serializeModel().split('\nSV\n');
  const coefficients = vectors.split('\n').map(Number.parseFloat);
  // libsvm's decision value is positive for the label that it lists first.
  const sign = svm.getLabels()[0] ?? 1;
  const supports = svm.getSVIndices();
  const weights = (rows[0] ?? []).map((_, column) =>
    supports.reduce((sum, row, at) => sum + sign * (coefficients[at] ?? 0) * (rows[row]?.[column] ?? 0), 0),
  );
  return { weights, bias: -sign * Number(/^rho (\S+)/m.exec(header)?.[1]) };
}

function train({ rows, labels, cost }: SvmProblem): LinearModel {
  const svm = new SVM({ type: SVM.SVM_TYPES.C_SVC, kernel: SVM.KERNEL_TYPES.LINEAR, cost, quiet: true });
  svm.train(
    rows,
    labels.map((label) => (label ? 1 : -1)),
  );
  const model = extractWeights(svm, rows);
  svm.free();
  return model;
}

parentPort?.postMessage((workerData as SvmProblem[]).map(train));
