import * as z from 'zod';
import type { ExportResult } from '../corpus.ts';
import type { DiscoveryCounts, DiscoverySettings, FoundForm, FoundForum, ListedSite } from '../discover.ts';
import { discoverySettingsSchema } from '../discover.ts';
import {
  LINK_LISTS,
  type ScoreCursor,
  type Topic,
  type TopicCounts,
  type TopicLink,
  type TopicPage,
} from '../topics.ts';
import { command, type KeyedPage, noArgs, query, returns, rowId, task } from './channel.ts';

export const TOPIC_WORK = ['crawl', 'discovery'] as const;
export type TopicWork = (typeof TOPIC_WORK)[number];

/** How one kind of work on a topic stands. */
export interface WorkStatus {
  state: 'idle' | 'running' | 'done' | 'limit' | 'failed';
  /** Why it failed, or what went wrong on the way. */
  problem: string | null;
  /** The page limit that was last chosen for it. */
  maxPages: number;
}

export interface TopicStatus extends Topic, Record<TopicWork, WorkStatus> {
  /** Changes whenever anything stored for the topic may have. */
  revision: number;
}

const oneTopic = z.object({ topicId: rowId });
const oneWork = oneTopic.extend({ work: z.enum(TOPIC_WORK) });
const paged = oneTopic.extend({ after: z.object({ score: z.number(), key: z.string().or(rowId) }).nullable() });
const count = z.number().int().positive();

export const topicChannels = {
  'topics.list': command(noArgs, returns<TopicStatus[]>()),
  /** Adds a topic, or changes one, also while it runs. Words and seeds are as typed. Gives its id. */
  'topics.save': command(
    z.object({ topicId: rowId.optional(), name: z.string(), words: z.string(), seeds: z.string() }),
    returns<number>(),
  ),
  'topics.import': command(z.object({ file: z.string() }), returns<number[]>()),
  /** Serves the demo's web, and adds its topics. */
  'topics.addDemos': command(noArgs, returns<number[]>()),
  'topics.remove': command(oneTopic, returns()),
  /** Returns at once: `topics.changed` tells the rest. */
  'topics.start': command(oneWork.extend({ maxPages: count }), returns()),
  'topics.pause': command(oneWork, returns()),
  'topics.mark': command(oneTopic.extend({ pageId: rowId, mark: z.boolean().nullable() }), returns()),
  'topics.learnedWords': command(oneTopic, returns<string[]>()),
  'topics.summary': query(oneTopic, returns<TopicCounts & { harvestCurve: number[] }>()),
  'topics.pages': query(
    paged.extend({ isKept: z.boolean(), query: z.string() }),
    returns<KeyedPage<TopicPage, ScoreCursor>>(),
  ),
  'topics.links': query(paged.extend({ list: z.enum(LINK_LISTS) }), returns<KeyedPage<TopicLink, ScoreCursor>>()),
  'topics.export': task(
    z.object({
      file: z.string(),
      what: z.enum(['pages', 'forms', 'forums']),
      format: z.enum(['csv', 'jsonl', 'parquet']),
    }),
    returns<ExportResult>(),
  ),
  'discover.settings': query(noArgs, returns<DiscoverySettings>()),
  /** Running discoveries go on with the new settings. */
  'discover.configure': command(discoverySettingsSchema, returns()),
  'discover.counts': query(oneTopic, returns<DiscoveryCounts>()),
  'discover.sites': query(paged, returns<KeyedPage<ListedSite, ScoreCursor>>()),
  'discover.forms': query(oneTopic, returns<FoundForm[]>()),
  'discover.forums': query(oneTopic, returns<FoundForum[]>()),
  /** Adds a found forum to the project, learns it and crawls it. Gives its id. */
  'discover.crawlForum': command(z.object({ entryUrl: z.string() }), returns<number>()),
};

export interface TopicEvents {
  'topics.changed': TopicStatus[];
}
