import * as z from 'zod';
import { MAX_CONCURRENCY, MAX_SECONDS } from '../fetch-limits.ts';
import { FILE_HOSTS } from '../files.ts';
import type { CrawlSummary, Forum, ForumCounts } from '../forum.ts';
import type { LearnStep } from '../learning.ts';
import type { Ledger } from '../ledger.ts';
import { recipeSchema } from '../recipe.ts';
import { command, noArgs, query, returns, rowId, webUrl } from './channel.ts';

export interface Learning {
  kind: 'learning';
  step: LearnStep;
  /** The pages asked for so far, oldest first. */
  pages: { step: LearnStep; url: string }[];
}

export interface Crawling {
  kind: 'crawling' | 'updating';
  pagesPerSecond: number | null;
  isOffline: boolean;
}

/** A forum as every screen sees it, live. */
export interface ForumStatus extends Omit<Forum, 'recipe' | 'evidence'> {
  /** Whether its recipe can find threads. */
  hasRules: boolean;
  /** Whether its posts were read in another way than its recipe now says. */
  isReadingStale: boolean;
  counts: ForumCounts;
  activity: Learning | Crawling | null;
  /** The pause between requests, where the site has made it longer than the user's. */
  imposedDelaySeconds: number | null;
  /** Changes whenever its recipe or evidence does. */
  revision: number;
}

export interface AddedForums {
  forumIds: number[];
  /** `text` is without any name and password that stood in it. */
  refused: { text: string; problem: string }[];
  /** What became of the addresses that were neither added nor refused. */
  notes: string[];
}

export const oneForum = z.object({ forumId: rowId });

/** What is left out stays as it is, and null goes back to the default. */
export const settingsChange = z
  .object({
    delaySeconds: z.number().min(0).max(MAX_SECONDS).nullable(),
    concurrency: z.number().int().min(1).max(MAX_CONCURRENCY).nullable(),
    maxPages: z.number().int().positive().nullable(),
    updateEveryHours: z.number().positive().nullable(),
    files: z.boolean(),
    fileHosts: z.enum(FILE_HOSTS),
    maxFileMegabytes: z.number().positive().nullable(),
    render: z.boolean(),
    signedIn: z.boolean(),
    ignoreRobots: z.boolean(),
  })
  .partial();
export type SettingsChange = z.output<typeof settingsChange>;

/** Jobs start in the background: these calls return at once, and `forums.changed` tells the rest. */
export const forumChannels = {
  'forums.list': command(noArgs, returns<ForumStatus[]>()),
  'forums.get': query(oneForum, returns<Forum>()),
  /** Adds and learns a forum for each address in `text`. */
  'forums.add': command(z.object({ text: z.string(), thenCrawl: z.boolean().default(false) }), returns<AddedForums>()),
  'forums.learn': command(oneForum, returns()),
  /** Starts or resumes. */
  'forums.crawl': command(oneForum, returns()),
  'forums.update': command(oneForum.extend({ isFull: z.boolean().default(false) }), returns()),
  /** Takes up again whatever the site stopped. */
  'forums.carryOn': command(oneForum, returns()),
  /** For HTTP Basic. It is kept in memory, until the project is closed. */
  'forums.givePassword': command(z.object({ url: webUrl, name: z.string(), password: z.string() }), returns()),
  'forums.ledger': query(oneForum, returns<Ledger>()),
  /** Makes the changes that were held back, and goes on with their run. */
  'forums.accept': command(oneForum, returns()),
  /** Takes back the latest run that changed anything. */
  'forums.undo': command(oneForum, returns()),
  /** Ends the running job, and waits for that. */
  'forums.pause': command(oneForum, returns()),
  /** A running crawl goes on with the new recipe. */
  'forums.setRecipe': command(oneForum.extend({ recipe: recipeSchema }), returns()),
  'forums.configure': command(oneForum.extend({ change: settingsChange }), returns()),
  'forums.rename': command(oneForum.extend({ name: z.string().trim().min(1).max(200) }), returns()),
  'forums.remove': command(oneForum, returns()),
  /** Serves the five demo forums, and adds and learns those that the project lacks. Gives their ids. */
  'demo.start': command(noArgs, returns<number[]>()),
};

export interface ForumEvents {
  'forums.changed': ForumStatus;
  /** A new forum that turns out to be a known one is merged into that. */
  'forums.removed': { forumId: number; mergedInto: number | null };
  /** A crawl or an update ran to its end, or to its page limit. */
  'forums.ended': { forumId: number; isUpdate: boolean; summary: CrawlSummary };
}
