import type { FoundForm, FoundForum } from '../../../../shared/discover.ts';
import { type FieldType, postFields } from '../../../../shared/post-fields.ts';
import type { TopicPageRow } from '../../store/topic-rows.ts';

/** What JSON Lines, CSV and Parquet are written from. The columns are known even when there are no rows, and any may hold null. */
export interface Table {
  columns: Record<string, FieldType>;
  rows: Iterable<object>;
}

type Columns<Row> = Record<keyof Row, FieldType>;

export const POST_COLUMNS = Object.fromEntries(postFields.map(([name, { type }]) => [name, type]));

export const PAGE_COLUMNS: Columns<TopicPageRow> = {
  topic: 'text',
  url: 'text',
  title: 'text',
  score: 'number',
  marked: 'boolean',
  fetchedAt: 'time',
  text: 'text',
};

export const FORM_COLUMNS: Columns<FoundForm> = {
  topic: 'text',
  site: 'text',
  pageUrl: 'text',
  action: 'text',
  method: 'text',
  fields: 'json',
};

export const FORUM_COLUMNS: Columns<FoundForum> = {
  topic: 'text',
  site: 'text',
  title: 'text',
  entryUrl: 'text',
  pageUrl: 'text',
};

export const cellOf = (row: object, column: string): unknown => (row as Record<string, unknown>)[column] ?? null;
