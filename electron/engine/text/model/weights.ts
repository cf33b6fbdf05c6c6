import fs from 'node:fs';

const FLOAT_BYTES = 4;
const LENGTH_BYTES = 8;

/** A safetensors file of 32-bit floats. It is read as needed, since four fifths of it are rows for single tokens. */
export class Weights {
  readonly #file: number;
  readonly #dataStart: number;
  readonly #tensors: Record<string, { data_offsets: [number, number] }>;

  constructor(path: string) {
    this.#file = fs.openSync(path, 'r');
    const length = Number(this.#bytes(0, LENGTH_BYTES).readBigUInt64LE());
    this.#tensors = JSON.parse(this.#bytes(LENGTH_BYTES, length).toString());
    this.#dataStart = LENGTH_BYTES + length;
  }

  /** A whole tensor, or `count` of its numbers from `first` on. */
  read(name: string, first = 0, count?: number): Float32Array {
    const offsets = this.#tensors[name]?.data_offsets;
    if (!offsets) throw new Error(`The model's weights lack ${name}.`);
    const size = count === undefined ? offsets[1] - offsets[0] : count * FLOAT_BYTES;
    return new Float32Array(this.#bytes(this.#dataStart + offsets[0] + first * FLOAT_BYTES, size).buffer);
  }

  #bytes(position: number, size: number): Buffer<ArrayBuffer> {
    const bytes = Buffer.alloc(size);
    if (fs.readSync(this.#file, bytes, 0, size, position) < size) throw new Error("The model's weights are cut short.");
    return bytes;
  }
}
