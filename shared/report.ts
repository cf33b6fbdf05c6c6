import type { Agreement } from './agreement.ts';
import type { FileCounts } from './files.ts';
import type { CrawlNote, ForumState, Scope } from './forum.ts';
import type { Recipe } from './recipe.ts';

/** What is stored, beside what the forum states. A figure that it does not state is null. */
export interface Comparison {
  threads: number;
  statedThreads: number | null;
  posts: number;
  statedPosts: number | null;
}

/** Its counts leave out its sub-boards, which follow it. */
export interface ReportedBoard extends Comparison {
  title: string;
  url: string;
  /** 0 for a board at the top. */
  depth: number;
}

export interface Missing {
  /** A whole thread, a part of a stored one, or threads of a board that no list led to. */
  kind: 'thread' | 'posts' | 'board';
  url: string;
  title: string | null;
  /** How many are missing, where the forum states it. */
  posts: number | null;
  /** A word for programs, such as `not-found` or `robots`. */
  cause: string;
  reason: string;
}

/** One way in which a forum has been fetched. */
export interface FetchManner {
  since: string;
  version: string;
  delaySeconds: number;
  concurrency: number;

  render: boolean;
  signedIn: boolean;
}

/** `unconfirmed` has no known gap, and no count to check by either. */
export type Verdict = 'whole' | 'unconfirmed' | 'doubtful' | 'gaps' | 'unfinished';

/** The fields of `focus report --json`. */
export interface ForumReport extends Comparison {
  id: number;
  name: string;
  url: string;
  state: ForumState;
  verdict: Verdict;
  /** The answer to "did I get everything?". */
  summary: string;
  /** Where `statedPosts` is from: the home page's totals, or the rows of the boards or of the threads. */
  statedBy: 'home' | 'boards' | 'threads' | null;
  /** At least so many. */
  missingPosts: number;
  /** Stored posts that the forum no longer shows. */
  gonePosts: number;
  /** `dead` counts those of the `failed` that are gone for good. */
  files: FileCounts & { dead: number };
  boards: ReportedBoard[];
  missing: Missing[];
  /** The length of `missing`, had it not been cut. */
  missingCount: number;
  notes: CrawlNote[];
  agreement: Agreement;
  scope: Scope;
  firstPostedAt: string | null;
  lastPostedAt: string | null;
  startedAt: string | null;
  finishedAt: string | null;
  runs: number;
  requests: number;
  manners: FetchManner[];
  /** Set if copies were read: the last one's name, when the captures were made, and whether the site was not read at all. */
  copy: { name: string; first: string; last: string; isOnly: boolean } | null;
  robotsOverriddenAt: string | null;
  timeZone: string | null;
  recipe: Recipe | null;
  /** Of the recipe's JSON, to tell two recipes apart. */
  recipeDigest: string | null;
  /** That which made the report. */
  version: string;
  reportedAt: string;
  /** A paragraph for a paper. */
  methods: string;
}

export type ReportFigures = Omit<ForumReport, 'summary' | 'methods'>;
