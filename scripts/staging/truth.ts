import { type Board, type DemoThread, type Mood, postsOf } from '../../electron/demo/content/types.ts';
import { CURRENT_MONTH, isoTime } from '../../electron/demo/markup/parts.ts';
import type { Site } from '../../electron/demo/site.ts';
import { Links, type Place, type PlaceName } from '../../electron/demo/urls.ts';
import { sum } from '../../electron/engine/numbers.ts';
import type { PageType } from '../../shared/page.ts';

export interface TrueThread {
  id: number;
  boardId: number;
  board: string;
  title: string;
  url: string;
  pageUrls: string[];
  isSticky: boolean;
  postCount: number;
}

/** Named like the fields of an exported row, where there is one. */
export interface TruePost {
  id: number;
  threadId: number;
  threadUrl: string;
  threadTitle: string;
  board: string;
  position: number;
  author: string;
  postedAt: string;
  text: string;
  quotes: { author: string; text: string; postId: number }[];
  mood: Mood;
}

const TYPES: Partial<Record<PlaceName, PageType>> = {
  entry: 'entry',
  board: 'index',
  boardPage: 'index',
  sortedBoard: 'index',
  thread: 'thread',
  threadPage: 'thread',
  permalink: 'thread',
};
const COPIES: PlaceName[] = ['sortedBoard', 'permalink'];

/** What a demo forum really holds at this moment, to score a crawl against. */
export class Truth {
  readonly #site: Site;
  readonly #origin: string;
  readonly #links: Links;

  constructor(site: Site, origin: string) {
    this.#site = site;
    this.#origin = origin;
    this.#links = new Links(site.scheme);
  }

  get postCount(): number {
    return sum(this.boards().map((board) => board.postCount));
  }

  get threadCount(): number {
    return sum(this.boards().map((board) => board.threadCount));
  }

  /** The requests of a perfect crawl: the entry, and every page of every board and thread. */
  get pageCount(): number {
    return 1 + sum([...this.boards(), ...this.threads()].map(({ pageUrls }) => pageUrls.length));
  }

  boards(): (Board & { url: string; pageUrls: string[]; threadCount: number; postCount: number })[] {
    return this.#site.content.seeded.boards.map((board) => {
      const { threadIds, postCount } = this.#site.content.listing(board.id);
      const urlOf = (page: number): string => this.#origin + this.#links.board(board, page);
      const pageUrls = Array.from({ length: this.#site.pagesOfBoard(board.id) }, (_, at) => urlOf(at + 1));
      return { ...board, url: urlOf(1), pageUrls, threadCount: threadIds.length, postCount };
    });
  }

  /** Oldest first. */
  *threads(): Generator<TrueThread> {
    for (const thread of this.#site.content.threads()) yield this.#describe(thread);
  }

  thread(id: number): TrueThread | null {
    const thread = this.#site.content.thread(id);
    return thread && this.#describe(thread);
  }

  /** Of one thread, or of all. */
  *posts(threadId?: number): Generator<TruePost> {
    const { content } = this.#site;
    for (const thread of threadId === undefined ? content.threads() : [content.thread(threadId)]) {
      if (!thread) continue;
      const { url, title, board } = this.#describe(thread);
      const where = { threadId: thread.id, threadUrl: url, threadTitle: title, board };
      yield* postsOf(thread).map(({ id, author, time, text, quotes, mood }, at) => {
        return { id, ...where, position: at + 1, author: author.name, postedAt: isoTime(time), text, quotes, mood };
      });
    }
  }

  /** What a URL, or a path from `requests`, asks for. */
  placeOf(url: string): Place | null {
    return this.#site.placeOf(new URL(url, this.#origin));
  }

  pageType(url: string): PageType {
    const place = this.placeOf(url);
    return (place && TYPES[place.name]) ?? 'other';
  }

  /** The same for every spelling of a page on the path from the entry to the posts. Null off the path, and for copies. */
  pageKey(url: string): string | null {
    const place = this.placeOf(url);
    if (!place || !TYPES[place.name] || COPIES.includes(place.name)) return null;
    return `${TYPES[place.name]} ${place.id} ${place.page}`;
  }

  /** The URL of any page, such as `urlOf('permalink', 1003)` or `urlOf('login')`. */
  urlOf(name: PlaceName, id = 0): string {
    const { content } = this.#site;
    const titled = TYPES[name] === 'index' ? content.board(id) : content.thread(id);
    const title = name === 'profile' ? content.seeded.members[id - 1]?.name : titled?.title;
    return this.#origin + this.#links.to(name, { id, title });
  }

  /** Up to `count` different pages of a type. There is one entry, and there are eight kinds of other page. */
  sampleUrls(type: PageType, count = 5): string[] {
    if (type === 'entry') return [this.urlOf('entry')];
    if (type === 'thread') return Array.from(this.threads().take(count), ({ url }) => url);
    if (type === 'index') {
      const boards = this.boards();
      return [...boards.map(({ url }) => url), ...boards.flatMap(({ pageUrls }) => pageUrls.slice(1))].slice(0, count);
    }
    const plain = (['members', 'login', 'help', 'home', 'search', 'register'] as const).map((name) => this.urlOf(name));
    return [this.urlOf('profile', 1), this.urlOf('calendar', CURRENT_MONTH), ...plain].slice(0, count);
  }

  #describe(thread: DemoThread): TrueThread {
    const { id, boardId, title, isSticky, postCount } = thread;
    const urlOf = (page: number): string => this.#origin + this.#links.thread(thread, page);
    const pageUrls = Array.from({ length: this.#site.pageOfPost(postCount - 1) }, (_, at) => urlOf(at + 1));
    const board = this.#site.content.board(boardId)?.title ?? '';
    return { id, boardId, board, title, url: urlOf(1), pageUrls, isSticky, postCount };
  }
}
