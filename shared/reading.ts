import type { Driver, ShownScore } from './corpus.ts';
import type { SavedFile } from './files.ts';
import type { Revision } from './ledger.ts';
import type { BodyNode } from './post-body.ts';
import type { PostRow } from './post-fields.ts';

export interface ForumEntry {
  id: number;
  name: string;
  url: string | null;
}

export interface BoardEntry {
  id: number;
  forumId: number;
  parentId: number | null;
  title: string;
}

export interface Outlined {
  /** 0 for a board at the top. */
  depth: number;
}

/** A forum and its boards, each followed by those under it. A board's count includes theirs. */
export interface ForumOutline extends ForumEntry {
  threads: number;
  boards: (BoardEntry & Outlined & { threads: number })[];
}

/** A page as it was fetched. */
export interface SavedPage {
  url: string;
  fetchedAt: string;
  body: BodyNode[];
  source: string;
}

export interface ThreadEntry {
  id: number;
  forumId: number;
  title: string;
  board: string | null;
  url: string;
  author: string | null;
  posts: number;
  lastPostedAt: string | null;
  goneAt: string | null;
}

export interface RepliedTo {
  /** Which of the post's quotes leads there, from 1; 0 for none. */
  quote: number;
  threadId: number;
  position: number;
  author: string | null;
}

export interface ShownRevision
  extends Pick<Revision, 'author' | 'postedAt' | 'postedText' | 'fetchedAt' | 'change' | 'replacedAt'> {
  body: BodyNode[];
  earlierPageId: number | null;
}

/** A post in its thread. */
export interface ShownPost
  extends Omit<PostRow, 'id' | 'replyTo' | 'repliesTo' | 'text' | 'html' | 'quotes' | 'attachments'> {
  id: number;
  attachments: { url: string; file: SavedFile | undefined }[];
  avatar: SavedFile | undefined;
  pageId: number | null;
  /** The earlier page that shows it, where the latest copy does not. */
  earlierPageId: number | null;
  revisions: number;
  body: BodyNode[];
  repliesTo: RepliedTo[];
  /** The words that drove the score, the strongest first. */
  drivers: Driver[];
  /** The score to show: the language model's where that is on, and then `drivers` do not explain it. */
  shown: ShownScore & { byModel: boolean };
}

export const UNTITLED = 'Untitled thread';
