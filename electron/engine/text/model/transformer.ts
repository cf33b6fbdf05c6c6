import fs from 'node:fs';
import path from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import type { InferenceSession, Tensor } from 'onnxruntime-web';
import { type BertConfig, bertGraph, INPUT, outputOf } from './graph.ts';
import { Weights } from './weights.ts';

/** The length that the model was trained on, with the two tokens that open and close a text. */
const MAX_TOKENS = 128;
/** No token is nearly this long, and the tokenizer's time grows faster than a word does. */
const WORD = /\S{1,200}/gu;
/** Beyond this a batch is no quicker, and only takes more memory. */
const BATCH_TOKENS = 512;

/** What the model makes of each token of a text. */
export interface TokenStates {
  /** Where each token begins in the text. */
  starts: number[];
  /** For each layer that was asked for, the tokens' vectors one after another. */
  layers: Float32Array[];
}

interface Runtime {
  InferenceSession: typeof InferenceSession;
  Tensor: typeof Tensor;
}

export type Transformer = (texts: readonly string[]) => Promise<TokenStates[]>;

function tokenise(tokenizer: Tokenizer, text: string): { ids: number[]; starts: number[] } {
  const [opening = 0, closing = 0] = tokenizer.encode('').ids;
  const [ids, starts] = [[opening], [0]];
  for (const word of text.matchAll(WORD)) {
    if (ids.length >= MAX_TOKENS) break;
    const encoded = tokenizer.encode(word[0], { add_special_tokens: false });
    let start = word.index;
    for (const token of encoded.tokens) {
      starts.push(start);
      start += token.replace('▁', '').length;
    }
    ids.push(...encoded.ids);
  }
  return { ids: [...ids.slice(0, MAX_TOKENS - 1), closing], starts: [...starts.slice(0, MAX_TOKENS - 1), text.length] };
}

export async function loadTransformer(runtime: Runtime, folder: string, layers: number[]): Promise<Transformer> {
  const json = (name: string) => JSON.parse(fs.readFileSync(path.join(folder, name), 'utf8'));
  const config: BertConfig = json('config.json');
  const tokenizer = new Tokenizer(json('tokenizer.json'), {});
  const weights = new Weights(path.join(folder, 'model.safetensors'));
  const session = await runtime.InferenceSession.create(bertGraph(weights, config, layers));
  const size = config.hidden_size;
  const positions = weights.read('embeddings.position_embeddings.weight');
  const segment = weights.read('embeddings.token_type_embeddings.weight', 0, size);

  function embed(batch: number[][], length: number): Tensor {
    const sums = new Float32Array(batch.length * length * size);
    for (const [place, id] of batch.flat().entries()) {
      const word = weights.read('embeddings.word_embeddings.weight', id * size, size);
      const position = (place % length) * size;
      sums.set(
        word.map((value, at) => value + (positions[position + at] as number) + (segment[at] as number)),
        place * size,
      );
    }
    return new runtime.Tensor(sums, [batch.length, length, size]);
  }

  return async (texts) => {
    const all = texts.map((text) => ({ ...tokenise(tokenizer, text), layers: [] as Float32Array[] }));
    // A batch holds texts of one length, so nothing is padded and no text's result depends on its neighbours.
    for (const [length, alike] of Map.groupBy(all, ({ ids }) => ids.length)) {
      while (alike.length > 0) {
        const batch = alike.splice(0, Math.ceil(BATCH_TOKENS / length));
        const outputs = await session.run({
          [INPUT]: embed(
            batch.map(({ ids }) => ids),
            length,
          ),
        });
        for (const [index, text] of batch.entries())
          text.layers = layers.map((layer) =>
            ((outputs[outputOf(layer)] as Tensor).data as Float32Array).slice(
              index * length * size,
              (index + 1) * length * size,
            ),
          );
      }
    }
    return all.map(({ starts, layers }) => ({ starts, layers }));
  };
}
