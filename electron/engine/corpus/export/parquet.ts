import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import type { FieldType } from '../../../../shared/post-fields.ts';
import { VERSION } from '../../../../shared/version.ts';
import { cellOf, type Table } from './tables.ts';

type SchemaElement = ParquetWriter['schema'][number];

/** A row group is held in memory, several times over while it is encoded. This is some 2,000 posts. */
const GROUP_CHARACTERS = 2_000_000;

const optional = (name: string, rest: Partial<SchemaElement>): SchemaElement[] => [
  { name, repetition_type: 'OPTIONAL', ...rest },
];
const text = (name: string): SchemaElement[] => optional(name, { type: 'BYTE_ARRAY', converted_type: 'UTF8' });
const listOf = (name: string, item: SchemaElement[]): SchemaElement[] => [
  ...optional(name, { converted_type: 'LIST', num_children: 1 }),
  { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
  ...item,
];

const SCHEMAS: Record<FieldType, (name: string) => SchemaElement[]> = {
  text,
  json: text,
  poll: text,
  namedTexts: text,
  integer: (name) => optional(name, { type: 'INT32' }),
  number: (name) => optional(name, { type: 'DOUBLE' }),
  boolean: (name) => optional(name, { type: 'BOOLEAN' }),
  time: (name) =>
    optional(name, {
      type: 'INT64',
      converted_type: 'TIMESTAMP_MILLIS',
      logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: true, unit: 'MILLIS' },
    }),
  texts: (name) => listOf(name, text('element')),
  quotes: (name) => listOf(name, [...optional('element', { num_children: 2 }), ...text('author'), ...text('text')]),
};

function typedCell(value: unknown, type: FieldType): unknown {
  if (value === null) return null;
  if (type === 'time') return new Date(value as string);
  return SCHEMAS[type] === text && type !== 'text' ? JSON.stringify(value) : value;
}

/** Parquet with typed columns, one row group at a time. */
export function* parquetChunks({ columns, rows }: Table): Generator<Uint8Array> {
  const group = Object.entries(columns).map(([name, type]) => ({ name, type, data: [] as unknown[] }));
  const schema = [
    { name: 'root', num_children: group.length },
    ...group.flatMap(({ name, type }) => SCHEMAS[type](name)),
  ];
  const bytes = new ByteWriter();
  const file = new ParquetWriter({ writer: bytes, schema, createdBy: `focus-studio version ${VERSION}` });

  const drain = (): Uint8Array => {
    const written = new Uint8Array(bytes.getBuffer());
    bytes.index = 0;
    return written;
  };
  const writeGroup = (): void => {
    // Statistics and page indexes stay in memory until the footer, and serve only columns that are filtered by range.
    const columnData = group.map(({ name, type, data }) => ({
      name,
      data: data.splice(0),
      statistics: type === 'time' || type === 'number',
      offsetIndex: false,
    }));
    void file.write({ columnData, rowGroupSize: Number.MAX_SAFE_INTEGER });
  };

  let characters = 0;
  for (const row of rows) {
    for (const { name, type, data } of group) {
      const value = cellOf(row, name);
      data.push(typedCell(value, type));
      if (typeof value === 'string') characters += value.length;
    }
    if (characters < GROUP_CHARACTERS) continue;
    characters = 0;
    writeGroup();
    yield drain();
  }
  writeGroup();
  void file.finish();
  yield drain();
}
