import * as z from 'zod';
import { CHART_FORMATS, chartSchema, type DayCounts } from '../chart.ts';
import { EXPORT_FORMATS, type ExportResult, type Hit, type ListPage, ORDERS, type Summary } from '../corpus.ts';
import { reviewOptions } from '../pseudonyms.ts';
import type { ForumOutline, SavedPage, ShownPost, ShownRevision, ThreadEntry } from '../reading.ts';
import { searchSchema as search, seedSchema } from '../search.ts';
import { command, query, returns, rowId, task } from './channel.ts';

const after = z.object({ time: z.string().nullable(), id: rowId }).nullable();
const chart = chartSchema.extend({ format: z.enum(CHART_FORMATS) });

export const postsChannels = {
  /** Of one forum, or of all. */
  'posts.outline': query(z.object({ forumId: rowId.optional() }), returns<ForumOutline[]>()),
  'posts.threads': query(
    z.object({ forumId: rowId, boardId: rowId.optional(), after }),
    returns<ListPage<ThreadEntry>>(),
  ),
  /** The posts from one position to another, with what `query` matches marked. */
  'posts.read': query(
    z.object({ threadId: rowId, first: rowId, last: rowId, query: z.string().optional() }),
    returns<{ thread: ThreadEntry; posts: ShownPost[] }>(),
  ),
  /** A post's earlier versions, the oldest first. */
  'posts.history': query(z.object({ postId: rowId }), returns<ShownRevision[]>()),
  'posts.savedPage': query(z.object({ pageId: rowId, isEarlier: z.boolean().default(false) }), returns<SavedPage>()),
  /** A saved picture, as a `data:` address. */
  'posts.picture': query(z.object({ fileId: rowId }), returns<string>()),
  'posts.saveFile': task(z.object({ fileId: rowId, file: z.string() }), returns()),
  'posts.search': query(
    z.object({ search, order: z.enum(ORDERS), seed: seedSchema.optional(), after }),
    returns<ListPage<Hit>>(),
  ),
  'posts.count': query(z.object({ search }), returns<number>()),
  'posts.summaries': query(z.object({ searches: z.array(search) }), returns<Summary[]>()),
  /** Names for the author filter. */
  'posts.authors': query(z.object({ typed: z.string(), forumId: rowId.optional() }), returns<string[]>()),
  'charts.whole': query(z.object({ search }), returns<DayCounts>()),
  'charts.text': query(chart, returns<string>()),
  'charts.save': command(chart.extend({ file: z.string() }), returns()),
  'posts.export': task(
    z.object({
      file: z.string(),
      what: z.enum(['posts', 'revisions']).default('posts'),
      format: z.enum(EXPORT_FORMATS),
      search,
      pseudonymise: z.boolean(),
      ...reviewOptions,
    }),
    returns<ExportResult>(),
  ),
};

export interface PostsEvents {
  'posts.exporting': { count: number };
}
