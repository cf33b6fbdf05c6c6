import { type FieldType, postFields } from '../../../../shared/post-fields.ts';
import type { Project } from '../../store/project.ts';
import { formRows, foundForumRows, topicPageRows } from '../../store/topic-rows.ts';

/** What JSON Lines, CSV and Parquet are written from. The columns are known even when there are no rows, and any may hold null. */
export interface Table {
  columns: Record<string, FieldType>;
  rows: Iterable<object>;
}

export const POST_COLUMNS = Object.fromEntries(postFields.map(([name, { type }]) => [name, type]));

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
