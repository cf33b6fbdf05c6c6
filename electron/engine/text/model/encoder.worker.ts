import os from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import * as runtime from 'onnxruntime-web';
import { loadTransformer } from './transformer.ts';

/** More gain little on a model this small. Half of the processors are left to the crawl and the user. */
const MAX_THREADS = 4;

runtime.env.wasm.numThreads = Math.min(MAX_THREADS, Math.ceil(os.availableParallelism() / 2));
const transform = await loadTransformer(runtime, workerData.folder, workerData.layers);
parentPort?.on('message', async (texts: string[]) => {
  const read = await transform(texts);
  parentPort?.postMessage(
    read,
    read.flatMap(({ layers }) => layers.map(({ buffer }) => buffer as ArrayBuffer)),
  );
});
parentPort?.postMessage('ready');
