import { countOf, formatCount } from './format.ts';
import type { PostRow } from './post-fields.ts';

/** What a later reading changed: the words or quotes, the time, the author, or it has fewer links, pictures or files. */
export type ChangeKind = 'text' | 'time' | 'author' | 'files';

/** The fields of a post that each of its earlier versions keeps. */
export const REVISED_FIELDS = [
  'author',
  'authorUrl',
  'postedAt',
  'postedText',
  'text',
  'quotes',
  'links',
  'images',
  'attachments',
  'html',
  'fetchedAt',
] as const;

/** A post as it was until `replacedAt`. */
export interface Revision extends Pick<PostRow, (typeof REVISED_FIELDS)[number]> {
  change: ChangeKind;
  replacedAt: string;
}

/** `one-text`: many posts would say the same. `gone`: many would be marked as gone. `boards`: boards have left the lists. */
export type HoldCause = ChangeKind | 'one-text' | 'gone' | 'boards';

/** Why a run's changes were held back. */
export interface Hold {
  cause: HoldCause;
  /** How many posts it concerns. */
  posts: number;
  /** What would happen, and its likely reason. */
  text: string;
  exampleUrl: string;
}

/** What a run did to the posts that were stored before it. */
export interface RunChanges {
  /** Those that gained a revision. */
  editedPosts: number;
  gonePosts: number;
  returnedPosts: number;
}

export interface RunRecord extends RunChanges {
  id: number;
  kind: 'crawl' | 'update' | 'full-update';
  startedAt: string;
  finishedAt: string | null;
  undoneAt: string | null;
  newPosts: number;
}

/** What has happened to a forum's stored posts, and what waits for the user. */
export interface Ledger {
  hold: Hold | null;
  /** The latest first. */
  runs: RunRecord[];
  /** The run that an undo would take back. */
  undoable: RunRecord | null;
}

export function describeChanges({ editedPosts, gonePosts, returnedPosts }: RunChanges): string[] {
  const counts = { edited: editedPosts, gone: gonePosts, back: returnedPosts };
  return Object.entries(counts).flatMap(([word, count]) => (count > 0 ? `${formatCount(count)} ${word}` : []));
}

/** Such as "3 new posts, 1 edited, 2 gone". */
export const describeRun = (run: RunChanges & { newPosts: number }): string =>
  [countOf(run.newPosts, 'new post'), ...describeChanges(run)].join(', ');
