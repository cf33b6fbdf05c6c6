// All that `import … from 'focus-studio'` offers, and so all that is promised for good. It imports nothing, so that a
// user needs no other package's types. The code beside it is checked against it.

/** Opens a project file. If it is missing, the first `learn` or `crawl` makes it. */
export function openProject(file: string, options?: ProjectOptions): Project;

/** What the engine sees in one page, as `focus inspect` prints it. Without `url`, the page is asked where it is from. */
export function readPage(html: string, url?: string, options?: ReadPageOptions): PageReading;

/** A failure that the caller can act on. */
export class FocusError extends Error {
  private constructor();
  /** Later releases may add codes. */
  readonly code:
    | 'usage'
    | 'sign-in'
    | 'challenge'
    | 'consent'
    | 'robots'
    | 'site-down'
    | 'held'
    | 'needs-scripts'
    | 'rules-outdated'
    | 'no-model'
    | 'not-scored'
    | 'no-forum'
    | 'failed'
    | (string & {});
}

/** How to fetch, as the command's flags of these names. What is left out follows each forum's saved settings. */
export interface ProjectOptions {
  /** Seconds between any two requests to a host. */
  delay?: number;
  concurrency?: number;
  /** Seconds for a whole response. */
  timeout?: number;
  /** An e-mail or web address, for the user agent. */
  contact?: string;
  /** A Netscape cookies.txt file. */
  cookies?: string;
  /** Runs each page's scripts, which needs the app to be installed. */
  render?: boolean;
  /** Only for a site of your own. */
  ignoreRobots?: boolean;
  /** Told why the work is slower than you would expect, and what learning is unsure of. */
  onNotice?(text: string): void;
}

export interface Project {
  /** An absolute path. */
  readonly file: string;
  forums(): Forum[];
  /** Adds the forum that `url` is a page of, and learns its rules. A known forum is learned again. */
  learn(url: string, options?: RunOptions): Promise<Forum>;
  /** Stores the posts of the forum that `url` is a page of, learning it if need be. Called again, it resumes. */
  crawl(url: string, options?: CrawlOptions): Promise<CrawlResult>;
  /** Reads a copy of a forum: folders that wget or HTTrack made, WARC and WACZ files, or the Wayback Machine. Called again, it resumes. */
  readCopy(copy: string | string[] | WaybackCopy, options?: Omit<CrawlOptions, 'recipe'>): Promise<CrawlResult>;
  /** Fetches what is new. If one forum fails, the others finish before its error is thrown. */
  update(options?: UpdateOptions): Promise<CrawlResult[]>;
  /** The posts that match a query, the newest first. */
  search(query: string, options?: SearchOptions): IterableIterator<Post>;
  /** The posts, thread by thread. */
  posts(options?: PostOptions): IterableIterator<Post>;
  /** Writes a file, or a folder for the formats that are one. `out` gets the whole export or is left as it was. */
  export(out: string, options?: ExportOptions): Promise<{ count: number; notes: string[] }>;
  /** What `erase` would remove. */
  previewErasure(name: string, options?: EraseOptions): Promise<Erasure>;
  /** Takes a member's posts, name, quotes and files out of the project for good, and keeps them out of later crawls. */
  erase(name: string, options?: EraseOptions): Promise<Erasure>;
  /** Cancels what is running, waits for it, and frees the file. */
  close(): Promise<void>;
}

export interface RunOptions {
  /** Aborting loses nothing, and the promise rejects with the abort's reason. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

/** Comes with each page. The counts are the forum's totals, which in a large forum lag by a moment. */
export interface Progress {
  phase: 'learning' | 'crawling';
  forumId: number;
  url: string;
  posts: number;
  pages: number;
  waiting: number;
}

export interface CrawlOptions extends RunOptions {
  /** A recipe file to crawl by, without learning. */
  recipe?: string;
  /** The most requests to make now, learning aside. */
  maxPages?: number;
  /** Takes the place of the scope that the forum has; `{}` is the whole forum. Updates keep to it. */
  scope?: Scope;
  /** Also saves pictures, attachments and the site's design, now and in later runs. */
  files?: boolean;
}

export interface WaybackCopy {
  /** A page of the forum, at its original address. */
  url: string;
  /** The origin of another archive with the same interface. */
  archive?: string;
  /** The day, month or year of the first capture to read, and of the last. */
  since?: string;
  until?: string;
}

export interface Scope {
  /** URLs of boards, each with its sub-boards. */
  boards?: string[];
  threads?: string[];
  /** A day, month or year in UTC, such as 2024-03-31, 2024-03 or 2024. Both ends are included. */
  since?: string;
  until?: string;
}

export interface UpdateOptions extends RunOptions {
  /** Its id, its name or one of its URLs; all forums if it is left out. */
  forum?: number | string;
  /** Reads every page again, which also finds edits and deletions. */
  full?: boolean;
  maxPages?: number;
}

export interface Forum {
  id: number;
  name: string;
  /** Its home. */
  url: string;
  /** `unfinished` has pages waiting; `incomplete` ran to its end and missed much, as `notes` say. */
  state: 'new' | 'unlearned' | 'ready' | 'unfinished' | 'stopped' | 'done' | 'incomplete';
  /** Why the last job failed or was stopped. */
  message: string | null;
  notes: { level: 'repaired' | 'warning' | 'serious'; text: string }[];
  boards: number;
  threads: number;
  posts: number;
  /** Pages that are stored, that wait, and that failed. */
  pages: number;
  waiting: number;
  failed: number;
}

export interface CrawlResult extends Forum {
  /** Of the whole crawl or update, over all the times that it was resumed. */
  requests: number;
  newPosts: number;
}

/** The filters of `focus search`. A post must pass them all. */
export interface PostOptions {
  forum?: number | string;
  board?: number | string;
  author?: string;
  since?: string;
  until?: string;
  sentiment?: 'positive' | 'neutral' | 'negative' | 'unscored';
  language?: string;
  /** Only what the last update brought. */
  new?: boolean;
  /** Sentiment is the language model's, which must have scored this search. */
  model?: boolean;
  /** Leaves out the posts that are gone from the site. */
  withoutGone?: boolean;
  /** The name of a code, and whose word counts: people's by default. */
  code?: string;
  codedBy?: 'person' | 'model' | 'either';
  /** Replaces members' names. */
  pseudonymise?: boolean;
  /** With pseudonyms: names to replace wherever they stand, and names to leave in running text. */
  hideNames?: string[];
  keepNames?: string[];
  /** With pseudonyms: leaves out the addresses of posts and threads. */
  dropPermalinks?: boolean;
}

export interface SearchOptions extends PostOptions {
  /** Also every post of the threads whose title matches. */
  wholeThreads?: boolean;
  order?: 'newest' | 'oldest' | 'relevance' | 'random';
  /** Of the random order; 1 by default. */
  seed?: number;
}

export interface ExportOptions extends PostOptions {
  query?: string;
  wholeThreads?: boolean;
  /** By default, the one that `out` ends in, or else jsonl. */
  format?: 'jsonl' | 'csv' | 'parquet' | 'warc' | 'wacz' | 'markdown' | 'mbox' | 'convokit' | 'html';
  signal?: AbortSignal;
}

export interface EraseOptions {
  /** Needed where several forums have a member of that name. */
  forum?: number | string;
  /** Takes the name out of running text even where it may be an ordinary word. */
  everywhere?: boolean;
}

export interface Erasure {
  forum: string;
  /** The name, and any others that the same account has written under. */
  names: string[];
  accounts: number;
  posts: number;
  /** The threads in which nobody else wrote. */
  threads: number;
  files: number;
  /** Others' posts that quote them, and those that only name them. */
  quotingPosts: number;
  namingPosts: number;
  /** True if the name stays in running text where it may be an ordinary word. */
  isAlsoWord: boolean;
  /** Addresses of threads that hold the name, and stay. */
  addresses: number;
}

/** A row of an export. Times are ISO 8601 in UTC. */
export interface Post {
  id: string;
  forum: string;
  forumUrl: string | null;
  board: string | null;
  threadId: string;
  threadTitle: string;
  threadUrl: string;
  position: number;
  replyTo: string | null;
  author: string | null;
  authorUrl: string | null;
  postedAt: string | null;
  postedText: string | null;
  text: string;
  quotes: { author: string | null; text: string }[];
  language: string | null;
  sentiment: number | null;
  url: string;
  links: string[];
  images: string[];
  attachments: string[];
  html: string;
  fetchedAt: string;
  editedAt: string | null;
  goneAt: string | null;
  likes: number | null;
  accepted: boolean | null;
  tags: string[];
  prefix: string | null;
  poll: { question: string | null; options: { text: string; votes: number | null }[] } | null;
  siteEditedAt: string | null;
  memberId: string | null;
  repliesTo: string[];
  custom: Record<string, string>;
  modelSentiment: number | null;
  sentimentModel: string | null;
}

export interface ReadPageOptions {
  /** What "2 hours ago" counts from; now by default. */
  servedAt?: Date;
}

export interface PageReading {
  url: string;
  type: 'index' | 'thread' | 'other';
  confidence: number;
  reasons: string[];
  /** How many records the page's main list has. */
  records: number;
  /** On an index page, the boards or threads in that list. */
  rows: { text: string; url: string }[];
  flipUrls: string[];
  nextUrl: string | null;
  pageNumber: number | null;
  threadTitle: string | null;
  board: string | null;
  posts: (Pick<Post, 'author' | 'text' | 'quotes'> & {
    time: string | null;
    timeText: string | null;
    url: string | null;
  })[];
  forms: { action: string; method: string; searchable: boolean }[];
}
