import fs from 'node:fs';
import path from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { InferenceSession, Tensor } from 'onnxruntime-web';
import { type BertConfig, bertGraph, INPUT, OUTPUT } from './graph.ts';
import { Weights } from './weights.ts';

/** The length that the model was trained on, with the two tokens that open and close a text. */
const MAX_TOKENS = 128;
/** No token is nearly this long, and the tokenizer's time grows faster than a word does. */
const WORD = /\S{1,200}/gu;

/** What the model makes of each token of a text. */
export interface TokenStates {
  /** Where each token begins in the text. */
  starts: number[];
  /** The tokens' vectors, one after another. */
  vectors: Float32Array;
}

type Transformer = (text: string) => Promise<TokenStates>;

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

export async function loadTransformer(folder: string, layers: number): Promise<Transformer> {
  const json = (name: string) => JSON.parse(fs.readFileSync(path.join(folder, name), 'utf8'));
  const config: BertConfig = json('config.json');
  const tokenizer = new Tokenizer(json('tokenizer.json'), {});
  const weights = new Weights(path.join(folder, 'model.safetensors'));
  const session = await InferenceSession.create(bertGraph(weights, config, layers));
  const size = config.hidden_size;
  const positions = weights.read('embeddings.position_embeddings.weight');
  const segment = weights.read('embeddings.token_type_embeddings.weight', 0, size);

  function embed(ids: number[]): Tensor {
    const sums = new Float32Array(ids.length * size);
    for (const [place, id] of ids.entries()) {
      const word = weights.read('embeddings.word_embeddings.weight', id * size, size);
      for (let at = 0, to = place * size; at < size; at++, to++)
        sums[to] = (word[at] as number) + (positions[to] as number) + (segment[at] as number);
    }
    return new Tensor(sums, [1, ids.length, size]);
  }

  // One text at a time: a batch is rounded to 8 bits as a whole, so a text's score would depend on its neighbours.
  return async (text) => {
    const { ids, starts } = tokenise(tokenizer, text);
    const outputs = await session.run({ [INPUT]: embed(ids) });
    return { starts, vectors: (outputs[OUTPUT] as Tensor).data as Float32Array };
  };
}
