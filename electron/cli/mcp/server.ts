import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import { TIME_ORDERS } from '../../../shared/corpus.ts';
import { messageOf } from '../../../shared/errors.ts';
import { TIME_UNITS } from '../../../shared/timeline.ts';
import { VERSION } from '../../../shared/version.ts';
import type { AssistantView } from '../../engine/api/assistant.ts';
import { filtersSchema } from '../../engine/api/filters.ts';
import {
  CURSOR,
  countsAnswer,
  cursorOf,
  errorAnswer,
  forumsAnswer,
  QUOTED_NOTE,
  searchAnswer,
  threadAnswer,
} from './answers.ts';

/** Far longer than any real query, and short enough that the index answers at once. */
const MAX_QUERY_CHARACTERS = 1000;
const MAX_HITS = 50;
const PSEUDONYM_NOTE =
  "Members' names are replaced by pseudonyms such as user-3f9a1c07be52. A query finds no name; the author filter takes a pseudonym.";

const { query } = filtersSchema.shape;
const filters = filtersSchema.omit({ saved: true, unread: true }).extend({
  query: query.unwrap().max(MAX_QUERY_CHARACTERS).optional(),
});
const position = z.int().positive();

export async function serve(view: AssistantView, hidesNames: boolean): Promise<void> {
  const notes = [QUOTED_NOTE, ...(hidesNames ? [PSEUDONYM_NOTE] : [])].join(' ');
  const instructions = `Searches and reads web forums that were crawled into a Focus Studio project. Cite a post by its permalink. ${notes}`;
  const server = new McpServer({ name: 'focus-studio', version: VERSION }, { instructions });

  const addTool = <Schema extends z.ZodObject>(
    name: string,
    description: string,
    inputSchema: Schema,
    answer: (args: z.output<Schema>) => string,
  ): void => {
    const annotations = { readOnlyHint: true, openWorldHint: false };
    server.registerTool(
      name,
      { description, inputSchema: inputSchema as z.ZodObject, annotations },
      (args): CallToolResult => {
        try {
          return { content: [{ type: 'text', text: `${notes}\n\n${answer(args as z.output<Schema>)}` }] };
        } catch (error) {
          return { content: [{ type: 'text', text: errorAnswer(messageOf(error)) }], isError: true };
        }
      },
    );
  };

  addTool(
    'list_forums',
    "Lists the project's forums and their boards, with their numbers and how many threads each has.",
    z.strictObject({ from: position.default(1).describe('the line to start at, for a long list') }),
    ({ from }) => forumsAnswer(view.forums(), from),
  );
  addTool(
    'search_posts',
    'Finds posts by their words and by filters; all are optional. Gives the number of matches, and an excerpt, a permalink and a thread number for each. Case and accents are ignored. There is no stemming: use prefix*.',
    filters.extend({
      order: z.enum(TIME_ORDERS).default('newest'),
      limit: position.max(MAX_HITS).default(20),
      cursor: z.string().regex(CURSOR).optional().describe('from the last answer to the same search, to go on'),
    }),
    ({ order, limit, cursor, ...given }) => searchAnswer(view.search(given, order, cursorOf(cursor), limit)),
  );
  addTool(
    'read_thread',
    'Reads a thread as Markdown, a page at a time. The end of each page says how to ask for the next.',
    z.strictObject({
      thread: position.describe('its number, from search_posts'),
      from: position.default(1).describe('the post to start at'),
      offset: z.int().min(0).default(0).describe('where to go on within that post, if the last page cut it'),
    }),
    (args) => view.thread(args.thread, args.from, (posts, total) => threadAnswer(posts, total, args)),
  );
  addTool(
    'count_posts',
    'Counts the posts that match a search over time, by sentiment and with the mean score from -1 to 1. Only English posts are scored.',
    filters.extend({ unit: z.enum(TIME_UNITS).optional().describe('by default one that suits the span') }),
    ({ unit, ...given }) => countsAnswer(view.counts(given), unit),
  );
  await server.connect(new StdioServerTransport());
}
