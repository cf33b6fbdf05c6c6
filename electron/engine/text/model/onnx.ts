// Writes the few messages of onnx.proto that the encoder's graph needs. The numbers are that file's field numbers.

/** A message in pieces, so that large weights are copied only once, at the end. */
export type Message = Uint8Array[];

const ELEMENT_TYPES = { float: 1, int8: 3 };
const ATTRIBUTE_TYPES = { float: 1, int: 2 };
const IR_VERSION = 8;
const OPERATOR_SETS = { '': 17, 'com.microsoft': 1 };

function varint(value: number): Uint8Array {
  const bytes: number[] = [];
  for (; value > 127; value >>>= 7) bytes.push((value & 127) | 128);
  return Uint8Array.of(...bytes, value);
}

const integer = (field: number, value: number): Message => [varint(field << 3), varint(value)];
const float = (field: number, value: number): Message => [
  varint((field << 3) | 5),
  new Uint8Array(Float32Array.of(value).buffer),
];
const nested = (field: number, ...parts: Message[]): Message => {
  const pieces = parts.flat();
  return [varint((field << 3) | 2), varint(pieces.reduce((size, piece) => size + piece.length, 0)), ...pieces];
};
const text = (field: number, value: string): Message => nested(field, [Buffer.from(value)]);

const attribute = (name: string, value: number): Message =>
  Number.isInteger(value)
    ? nested(5, text(1, name), integer(3, value), integer(20, ATTRIBUTE_TYPES.int))
    : nested(5, text(1, name), float(2, value), integer(20, ATTRIBUTE_TYPES.float));

/** `operator` is a standard one, or `domain:Name`. */
export function node(
  operator: string,
  inputs: string[],
  output: string,
  attributes: Record<string, number> = {},
): Message {
  const [name = '', domain = ''] = operator.split(':').reverse();
  return nested(
    1,
    ...inputs.map((input) => text(1, input)),
    text(2, output),
    text(4, name),
    ...Object.entries(attributes).map(([key, value]) => attribute(key, value)),
    text(7, domain),
  );
}

export const constant = (name: string, shape: number[], values: Float32Array | Int8Array): Message =>
  nested(
    5,
    ...shape.map((size) => integer(1, size)),
    integer(2, values instanceof Int8Array ? ELEMENT_TYPES.int8 : ELEMENT_TYPES.float),
    text(8, name),
    nested(9, [new Uint8Array(values.buffer, values.byteOffset, values.byteLength)]),
  );

const port = (field: number, name: string): Message =>
  nested(field, text(1, name), nested(2, nested(1, integer(1, ELEMENT_TYPES.float))));

export function modelFile(input: string, output: string, parts: Message[]): Uint8Array {
  const graph = nested(7, text(2, 'encoder'), ...parts, port(11, input), port(12, output));
  const sets = Object.entries(OPERATOR_SETS).flatMap(([domain, version]) =>
    nested(8, text(1, domain), integer(2, version)),
  );
  return Buffer.concat([...integer(1, IR_VERSION), ...graph, ...sets]);
}
