import type { Board, DemoPost, DemoThread, Subject } from '../content/types.ts';
import type { Html, Part } from '../html.ts';
import type { Links } from '../urls.ts';
import type { Words } from './words.ts';

/** What every part of a page may use. */
export interface Context {
  subject: Subject;
  words: Words;
  links: Links;
  /** Links that act, which only a signed-in member is shown. */
  memberLinks?: { account: Html; forPost(postId: number): Html };
  /** Stands in for the pager, on a forum that is built by scripts. */
  scriptedPager?(paging: Paging): Part;
}

export interface Paging {
  page: number;
  pageCount: number;
  urlOf(page: number): string;
}

export interface ThreadRow {
  thread: DemoThread;
  first: DemoPost;
  last: DemoPost;
  pageCount: number;
  views: number;
}

export interface BoardRow {
  board: Board;
  children: Board[];
  threadCount: number;
  postCount: number;
  newest: ThreadRow | null;
}

export interface BoardView {
  board: Board;
  children: BoardRow[];
  rows: ThreadRow[];
  paging: Paging;
}

export interface ThreadView {
  thread: DemoThread;
  /** `position` counts from 1 over the whole thread. */
  posts: { post: DemoPost; position: number }[];
  paging: Paging;
}

/** One family of forum software, as far as its HTML goes. */
export interface Markup {
  /** In resources/demo. */
  stylesheet: string;
  /** Whether every page of a thread starts with its opening post. */
  repeatsOpening: boolean;
  /** The site's furniture around a page. `trail` is the boards above it. */
  frame(context: Context, trail: Board[], body: Html): Html;
  entry(context: Context, boards: BoardRow[]): Html;
  board(context: Context, view: BoardView): Html;
  thread(context: Context, view: ThreadView): Html;
}
