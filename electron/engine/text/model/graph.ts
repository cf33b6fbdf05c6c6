// BERT's layers as an ONNX graph, built from the publisher's own safetensors file.
import { constant, type Message, modelFile, node } from './onnx.ts';
import type { Weights } from './weights.ts';

/** The part of the model's config.json that gives its shape. */
export interface BertConfig {
  hidden_size: number;
  num_attention_heads: number;
  num_hidden_layers: number;
  layer_norm_eps: number;
}

export const INPUT = 'embeddings';
export const outputOf = (layer: number): string => `layer ${layer}`;

const joined = (parts: Float32Array[]): Float32Array =>
  new Float32Array(Uint8Array.from(Buffer.concat(parts.map((part) => new Uint8Array(part.buffer)))).buffer);

/** PyTorch keeps a row for each output, and ONNX multiplies by a column for each. */
function transposed(values: Float32Array, rows: number): Float32Array {
  const columns = values.length / rows;
  const result = new Float32Array(values.length);
  for (let row = 0; row < rows; row++)
    for (let column = 0; column < columns; column++)
      result[column * rows + row] = values[row * columns + column] as number;
  return result;
}

/** From the summed embeddings of texts of one length to their tokens' states after each of `layers`, counted from 1. */
export function bertGraph(weights: Weights, config: BertConfig, layers: number[]): Uint8Array {
  const parts: Message[] = [];
  const epsilon = config.layer_norm_eps;
  const add = (operator: string, inputs: string[], output: string, attributes?: Record<string, number>): string => {
    parts.push(node(operator, inputs, output, attributes));
    return output;
  };
  const vector = (...names: string[]): string => {
    const values = joined(names.map((name) => weights.read(name)));
    parts.push(constant(names.join(), [values.length], values));
    return names.join();
  };
  const matrix = (inputs: number, ...names: string[]): string => {
    const values = joined(names.map((name) => weights.read(name)));
    const outputs = values.length / inputs;
    parts.push(constant(names.join(), [inputs, outputs], transposed(values, outputs)));
    return names.join();
  };
  const dense = (input: string, size: number, name: string): string =>
    add('MatMul', [input, matrix(size, `${name}.dense.weight`)], `${name}.product`);
  const norm = (name: string): string[] => [vector(`${name}.LayerNorm.weight`), vector(`${name}.LayerNorm.bias`)];
  const residual = (input: string, size: number, skipped: string, name: string, output: string): string =>
    add(
      'com.microsoft:SkipLayerNormalization',
      [dense(input, size, name), skipped, ...norm(name), vector(`${name}.dense.bias`)],
      output,
      { epsilon },
    );

  const size = config.hidden_size;
  let state = add('LayerNormalization', [INPUT, ...norm('embeddings')], outputOf(0), { epsilon });
  for (let layer = 0; layer < Math.max(...layers); layer++) {
    const name = `encoder.layer.${layer}`;
    const each = (kind: string): string[] =>
      ['query', 'key', 'value'].map((role) => `${name}.attention.self.${role}.${kind}`);
    const context = add(
      'com.microsoft:Attention',
      [state, matrix(size, ...each('weight')), vector(...each('bias'))],
      `${name}.context`,
      { num_heads: config.num_attention_heads },
    );
    const attended = residual(context, size, state, `${name}.attention.output`, `${name}.attended`);
    const bias = `${name}.intermediate.dense.bias`;
    const wide = add(
      'com.microsoft:BiasGelu',
      [dense(attended, size, `${name}.intermediate`), vector(bias)],
      `${name}.wide`,
    );
    state = residual(wide, weights.read(bias).length, attended, `${name}.output`, outputOf(layer + 1));
  }
  return modelFile(INPUT, layers.map(outputOf), parts);
}
