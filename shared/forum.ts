import type { CopyPlace } from './copies.ts';
import type { StopCause } from './errors.ts';
import type { FileCounts, FileSettings } from './files.ts';
import type { Evidence } from './learning.ts';
import type { RunChanges } from './ledger.ts';
import type { Recipe } from './recipe.ts';

/** Where a forum stands when no job is running on it. */
export type ForumState =
  /** Added, and not learned yet. */
  | 'new'
  /** Learning failed. The forum has whatever part of a recipe was found. */
  | 'unlearned'
  | 'ready'
  /** A crawl has begun and not ended: it is running, or was paused, cut at a limit or killed. */
  | 'unfinished'
  /** The site stopped the work: see `stop`. */
  | 'stopped'
  | 'done'
  /** The crawl ended, and missed much: see `notes`. */
  | 'incomplete';

export const STRATEGIES = ['rules', 'breadth-first'] as const;
export type Strategy = (typeof STRATEGIES)[number];

/** What to crawl. Empty means everything. Updates keep to it. */
export interface Scope {
  /** URLs of boards, each with its sub-boards. */
  boards?: string[];
  /** URLs of single threads. */
  threads?: string[];
  /** Only posts written at or after this time (ISO 8601). */
  since?: string;
  /** Only posts written before this time (ISO 8601). */
  until?: string;
}

/** How a forum is fetched. What is missing takes the default. */
export interface ForumSettings extends FileSettings {
  delaySeconds?: number;
  concurrency?: number;
  maxPages?: number;
  render?: boolean;
  signedIn?: boolean;
  /** For a site's owner. Its first use is recorded in `robotsOverriddenAt`. */
  ignoreRobots?: boolean;
  updateEveryHours?: number;
  /** The copy that was last read into it. */
  copy?: CopyPlace;
  /** True while it is known only from copies. Crawls and updates then read `copy`, and leave the site alone. */
  isClosed?: boolean;
  /** Which of the demo forums this is, so that the studio can serve it again. */
  demo?: string;
}

/** Something that a crawl noticed. A `serious` note makes the crawl incomplete. */
export interface CrawlNote {
  level: 'repaired' | 'warning' | 'serious';
  text: string;
  exampleUrl?: string;
  /** What would help: `render` for pages that lack something until their scripts have run, or a `sign-in`. */
  remedy?: 'render' | 'sign-in';
}

export interface Forum {
  id: number;
  name: string;
  startUrl: string;
  entryUrl: string | null;
  /** The host under which the forum was first learned. Exported ids derive from it. */
  site: string | null;
  recipe: Recipe | null;
  evidence: Evidence | null;
  strategy: Strategy;
  scope: Scope;
  settings: ForumSettings;
  state: ForumState;
  /** Why the last job failed or was stopped. */
  message: string | null;
  stop: { cause: StopCause; url: string } | null;
  notes: CrawlNote[];
  robotsOverriddenAt: string | null;
  /** When a crawl or update last ran to its end. */
  finishedAt: string | null;
}

export interface ForumCounts {
  boards: number;
  threads: number;
  posts: number;
  /** Pages stored. */
  pages: number;
  waiting: number;
  failed: number;
}

export interface BoardProgress {
  id: number;
  parentId: number | null;
  url: string;
  title: string;
  /** What the forum's own list says, where it can be read. */
  statedThreads: number | null;
  listedThreads: number;
  threads: number;
  posts: number;
}

export interface FailedPage {
  id: number;
  url: string;
  cause: string;
  detail: string;
}

export interface SkippedLinks {
  reason: string;
  count: number;
  examples: string[];
}

/** One line of the live table of requests. */
export interface RequestLine {
  at: number;
  url: string;
  kind: string;
  status: number | null;
  bytes: number;
  elapsedMs: number;
  /** True for a page that was already in the project, and cost no request. */
  wasCached: boolean;
  error: string | null;
}

export interface CrawlSummary extends ForumCounts, RunChanges {
  state: 'done' | 'incomplete' | 'unfinished';
  /** Requests of this crawl or update, over all the times that it was resumed. */
  requests: number;
  /** Those that brought an entry, index or thread page for the first time. */
  usefulRequests: number;
  newPosts: number;
  /** If the forum's files are saved. */
  files?: FileCounts;
  notes: CrawlNote[];
}

export interface CrawlEstimate {
  pages: number;
  seconds: number;
  bytes: number;
}

/** Why a URL was or was not fetched. */
export interface UrlVerdict {
  outcome: 'fetched' | 'waiting' | 'failed' | 'skipped' | 'not-found';
  /** Plain sentences. */
  reasons: string[];
  /** The page whose link led to it. */
  foundOn: string | null;
}

/** Whether a forum has been learned or taught far enough to be crawled. */
export const hasRules = (forum: Forum): forum is Forum & { recipe: Recipe } =>
  Boolean(forum.recipe?.rules.thread.patterns.length);

/** Whether a crawl noticed a gap or a doubtful field, so that it is not plainly done. */
export const hasWarnings = ({ notes }: Pick<Forum, 'notes'>): boolean =>
  notes.some(({ level }) => level !== 'repaired');
