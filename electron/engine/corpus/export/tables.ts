import type { FoundForm, FoundForum } from '../../../../shared/discover.ts';
import type { PostRow } from '../../store/corpus-rows.ts';
import type { TopicPageRow } from '../../store/topic-rows.ts';

/** A list of texts is `texts`; `json` is any other structure. Any column may hold null. */
export type ColumnType = 'text' | 'integer' | 'number' | 'boolean' | 'time' | 'texts' | 'quotes' | 'json';

/** What JSON Lines, CSV and Parquet are written from. The columns are known even when there are no rows. */
export interface Table {
  columns: Record<string, ColumnType>;
  rows: Iterable<object>;
}

type Columns<Row> = Record<keyof Row, ColumnType>;

export const POST_COLUMNS: Columns<PostRow> = {
  id: 'text',
  forum: 'text',
  forumUrl: 'text',
  board: 'text',
  threadId: 'text',
  threadTitle: 'text',
  threadUrl: 'text',
  position: 'integer',
  replyTo: 'text',
  author: 'text',
  authorUrl: 'text',
  postedAt: 'time',
  postedText: 'text',
  text: 'text',
  quotes: 'quotes',
  language: 'text',
  sentiment: 'number',
  url: 'text',
  links: 'texts',
  images: 'texts',
  attachments: 'texts',
  html: 'text',
  fetchedAt: 'time',
  editedAt: 'time',
  goneAt: 'time',
};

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
