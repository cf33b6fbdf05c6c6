import os from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { env } from 'onnxruntime-web';
import { loadTransformer, type TokenStates } from './transformer.ts';

/** More gain little on a model this small. Half of the processors are left to the crawl and the user. */
const MAX_THREADS = 4;

env.wasm.numThreads = Math.min(MAX_THREADS, Math.ceil(os.availableParallelism() / 2));
const transform = await loadTransformer(workerData.folder, workerData.layers);
parentPort?.on('message', async (texts: string[]) => {
  const read: TokenStates[] = [];
  for (const text of texts) read.push(await transform(text));
  parentPort?.postMessage(
    read,
    read.map(({ vectors }) => vectors.buffer as ArrayBuffer),
  );
});
parentPort?.postMessage('ready');
