// BERT's layers as an ONNX graph, built from the publisher's own safetensors file.
import { constant, type Message, modelFile, node } from './onnx.ts';
import type { Weights } from './weights.ts';

/** The part of the model's config.json that gives its shape. */
export interface BertConfig {
  hidden_size: number;
  num_attention_heads: number;
  layer_norm_eps: number;
}

export const INPUT = 'embeddings';
export const OUTPUT = 'states';

const INT8_MAX = 127;

/**
 * A matrix in 8-bit integers, with a scale for each output. Products of these take under half the time of floats.
 * PyTorch keeps a row for each output, and ONNX multiplies by a column for each.
 */
function quantised(values: Float32Array, outputs: number): { columns: Int8Array; scales: Float32Array } {
  const inputs = values.length / outputs;
  const columns = new Int8Array(values.length);
  const scales = new Float32Array(outputs);
  for (let output = 0; output < outputs; output++) {
    const row = values.subarray(output * inputs, (output + 1) * inputs);
    const scale = row.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0) / INT8_MAX || 1;
    for (let input = 0; input < inputs; input++)
      columns[input * outputs + output] = Math.round((row[input] as number) / scale);
    scales[output] = scale;
  }
  return { columns, scales };
}

/** From the summed embeddings of one text's tokens to their states after `layers` layers. */
export function bertGraph(weights: Weights, config: BertConfig, layers: number): Uint8Array {
  const parts: Message[] = [];
  const epsilon = config.layer_norm_eps;
  const add = (operator: string, inputs: string[], output: string, attributes?: Record<string, number>): string => {
    parts.push(node(operator, inputs, output, attributes));
    return output;
  };
  const store = (name: string, values: Float32Array | Int8Array, shape = [values.length]): string => {
    parts.push(constant(name, shape, values));
    return name;
  };
  const dense = (input: string, name: string): string => {
    const bias = weights.read(`${name}.bias`);
    const { columns, scales } = quantised(weights.read(`${name}.weight`), bias.length);
    const matrix = store(`${name}.weight`, columns, [columns.length / bias.length, bias.length]);
    const noZeroPoint = '';
    const operands = [input, matrix, store(`${name}.scales`, scales), noZeroPoint, store(`${name}.bias`, bias)];
    return add('com.microsoft:DynamicQuantizeMatMul', operands, name);
  };
  const norm = (name: string): string[] =>
    [`${name}.LayerNorm.weight`, `${name}.LayerNorm.bias`].map((tensor) => store(tensor, weights.read(tensor)));
  const residual = (input: string, skipped: string, name: string, output = name): string =>
    add('com.microsoft:SkipLayerNormalization', [dense(input, `${name}.dense`), skipped, ...norm(name)], output, {
      epsilon,
    });

  let state = add('LayerNormalization', [INPUT, ...norm('embeddings')], 'normalised', { epsilon });
  for (let layer = 0; layer < layers; layer++) {
    const name = `encoder.layer.${layer}`;
    const roles = ['query', 'key', 'value'].map((role) => dense(state, `${name}.attention.self.${role}`));
    const context = add('com.microsoft:MultiHeadAttention', roles, `${name}.context`, {
      num_heads: config.num_attention_heads,
    });
    const attended = residual(context, state, `${name}.attention.output`);
    // It is nearer to the exact GELU than 8 bits can tell, and twice as quick.
    const wide = add('com.microsoft:FastGelu', [dense(attended, `${name}.intermediate.dense`)], `${name}.wide`);
    state = residual(wide, attended, `${name}.output`, layer === layers - 1 ? OUTPUT : undefined);
  }
  return modelFile(INPUT, OUTPUT, parts);
}
