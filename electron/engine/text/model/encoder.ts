import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { workerFile } from '../../paths.ts';
import { checkModel, MODEL, modelFolder } from './files.ts';
import { passagesOf } from './passages.ts';
import { meanState } from './pool.ts';
import type { TokenStates } from './transformer.ts';

const ALL_LAYERS = 12;
/** A few seconds' work, so that stopping is quick and the tokens' states stay small. */
const TEXTS_AT_ONCE = 32;

/** The language model, in a thread of its own. Close it, or it keeps the process alive. */
export interface Encoder {
  name: string;
  /** A vector of unit length for each text. Texts of like meaning, in any language, get like vectors. */
  encode(texts: readonly string[], signal?: AbortSignal): Promise<Float32Array[]>;
  /** The states of each passage's tokens. */
  read(passages: readonly string[]): Promise<TokenStates[]>;
  close(): Promise<void>;
}

function unitVector(passages: TokenStates[]): Float32Array {
  const mean = meanState(passages);
  const length = Math.hypot(...mean);
  return mean.map((value) => value / length);
}

/** Only the model's first `layers` layers are run. */
export async function openEncoder(folder = modelFolder(), layers = ALL_LAYERS): Promise<Encoder> {
  await checkModel(folder);
  const worker = new Worker(workerFile(import.meta.url, 'encoder'), { workerData: { folder, layers }, execArgv: [] });
  let last: Promise<unknown> = once(worker, 'message');
  await last;

  function read(passages: readonly string[]): Promise<TokenStates[]> {
    const answer = last.then(async () => {
      worker.postMessage(passages);
      return (await once(worker, 'message'))[0];
    });
    last = answer;
    return answer;
  }

  async function encode(texts: readonly string[], signal?: AbortSignal): Promise<Float32Array[]> {
    const vectors: Float32Array[] = [];
    for (let first = 0; first < texts.length; first += TEXTS_AT_ONCE) {
      signal?.throwIfAborted();
      const passages = texts
        .slice(first, first + TEXTS_AT_ONCE)
        .map(passagesOf)
        .map((own) => (own.length > 0 ? own : ['']));
      const states = await read(passages.flat());
      vectors.push(...passages.map((own) => unitVector(states.splice(0, own.length))));
    }
    return vectors;
  }

  return { name: MODEL.name, encode, read, close: async () => void (await worker.terminate()) };
}
