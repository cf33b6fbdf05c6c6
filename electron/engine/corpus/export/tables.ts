import { type FieldType, type PostRow, postFields } from '../../../../shared/post-fields.ts';
import type { Project } from '../../store/project.ts';
import { formRows, foundForumRows, topicPageRows } from '../../store/topic-rows.ts';

/** What JSON Lines, CSV and Parquet are written from. The columns are known even when there are no rows, and any may hold null. */
export interface Table {
  columns: Record<string, FieldType>;
  rows: Iterable<object>;
}

const POST_COLUMNS = Object.fromEntries(postFields.map(([name, { type }]) => [name, type]));

/** The posts, with a column after the fixed ones for each taught field that is named, and then those of the codes. */
export function postTable(rows: IteratorObject<PostRow>, taught: string[], codes: string[]): Table {
  const codeColumns = Object.fromEntries(codes.map((name): [string, FieldType] => [name, 'boolean']));
  if (taught.length === 0) return { columns: { ...POST_COLUMNS, ...codeColumns }, rows };
  const columnsOf = <Cell>(cell: (name: string) => Cell): Record<string, Cell> =>
    Object.fromEntries(taught.map((name) => [`custom_${name}`, cell(name)]));
  return {
    columns: { ...POST_COLUMNS, ...columnsOf((): FieldType => 'text'), ...codeColumns },
    rows: rows.map((row) => ({
      ...row,
      ...columnsOf((name) => (Object.hasOwn(row.custom, name) ? row.custom[name] : null)),
    })),
  };
}

const tableOf = <Row>(read: (project: Project) => Iterable<Row>, columns: Record<keyof Row, FieldType>) => ({
  read,
  columns,
});

/** What topics and discovery have found. */
export const FOUND_TABLES = {
  pages: tableOf(topicPageRows, {
    topic: 'text',
    url: 'text',
    title: 'text',
    score: 'number',
    marked: 'boolean',
    fetchedAt: 'time',
    text: 'text',
  }),
  forms: tableOf(formRows, {
    topic: 'text',
    site: 'text',
    pageUrl: 'text',
    action: 'text',
    method: 'text',
    fields: 'json',
  }),
  forums: tableOf(foundForumRows, { topic: 'text', site: 'text', title: 'text', entryUrl: 'text', pageUrl: 'text' }),
};

export const cellOf = (row: object, column: string): unknown => (row as Record<string, unknown>)[column] ?? null;
