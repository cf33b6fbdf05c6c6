// Forums that are large in one direction only. Each page is worked out from its path, so that none is held.
import { crc32 } from 'node:zlib';

/** What a project must hold once it has the whole forum. */
export interface Holdings {
  boards: number;
  threads: number;
  posts: number;
  files: number;
}

export interface Dimensions {
  boards: number;
  threadsABoard: number;
  /** Of the first thread, beyond its one. */
  furtherPages?: number;
  isNewestFirst?: boolean;
  filesAPost?: number;
}

const POSTS_A_PAGE = 10;
/** Threads take one post more in turn, up to this many, so that their rows' counts can be told from other numbers. */
const MOST_SHORT_POSTS = 3;
/** A post's id tells its thread and its place there. */
const IDS_A_THREAD = 1_000_000;
const BOARDS_A_CATEGORY = 10;
const QUOTING_EVERY = 5;
const FIRST_POST_TIME = Date.UTC(2020, 0, 13);
const MS_BETWEEN_POSTS = 7 * 60_000;
const NAMES = ['Annabel', 'Bertrand', 'Chiyo', 'Dmitri', 'Esther', 'Farouk', 'Gudrun'];
const WORDS = 'soil seed frost bloom graft prune mulch spade trellis compost orchard harvest weather'.split(' ');
const PICTURE_START = 'GIF89a';

const upTo = (count: number): number[] => Array.from({ length: count }, (_, at) => at + 1);
const words = (seed: string, count: number): string =>
  upTo(count)
    .map((at) => WORDS[crc32(`${at ** 3} ${seed}`) % WORDS.length])
    .join(' ');
const textOf = (id: number): string => `The ${words(`post ${id}`, 20)}, as I wrote in note ${id}.`;
const titleOf = (thread: number): string => `On ${words(`thread ${thread}`, 4)} in plot ${thread}`;
const authorOf = (thread: number, place: number): string => NAMES[(thread + place) % NAMES.length] as string;
const timeOf = (thread: number, place: number): string =>
  new Date(FIRST_POST_TIME + (place + thread) * MS_BETWEEN_POSTS).toISOString().slice(0, 16).replace('T', ' ');
const boardLink = (board: number): string =>
  `<a href="/board/${board}">Field of ${words(`board ${board}`, 2)} ${board}</a>`;
const threadPath = (thread: number, page: number): string => `/thread/${thread}${page > 1 ? `/page-${page}` : ''}`;

const framed = (title: string, trail: string, body: string): string =>
  `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>${title} - Allotment Talk</title></head><body>
<nav class="breadcrumbs"><a href="/">Allotment Talk</a>${trail}</nav><main><h1>${title}</h1>${body}</main></body></html>`;

/** The place in its thread of the post with this id, from 1. */
export const placeOfPost = (id: number): number => id % IDS_A_THREAD;

export class ShapedForum {
  /** Replies that the first thread has had since the forum was made. */
  laterReplies = 0;
  readonly #size: Required<Dimensions>;

  constructor(dimensions: Dimensions) {
    this.#size = { furtherPages: 0, isNewestFirst: false, filesAPost: 0, ...dimensions };
  }

  get holdings(): Holdings {
    const { boards, threadsABoard, filesAPost } = this.#size;
    const posts = this.#postsInAll(upTo(boards * threadsABoard));
    return { boards, threads: boards * threadsABoard, posts, files: posts * filesAPost };
  }

  *paths(): Generator<string> {
    yield '/';
    for (const board of upTo(this.#size.boards)) {
      yield `/board/${board}`;
      for (const thread of this.#threadsOf(board)) {
        yield* upTo(this.#pagesOf(thread)).map((page) => threadPath(thread, page));
        yield* upTo(this.#postsIn(thread)).flatMap((place) => this.#filesOf(thread * IDS_A_THREAD + place));
      }
    }
  }

  /** Null where the forum has nothing. */
  answer(path: string): { type: string; body: string } | null {
    if (path.startsWith('/pictures/')) return { type: 'image/gif', body: PICTURE_START + path };
    const [, kind, id, page = 1] = /^\/(board|thread)\/(\d+)(?:\/page-(\d+))?$/.exec(path) ?? [];
    if (!kind && path !== '/') return null;
    const body = !kind
      ? this.#home()
      : kind === 'board'
        ? this.#board(Number(id))
        : this.#thread(Number(id), Number(page));
    return { type: 'text/html; charset=utf-8', body };
  }

  #threadsOf(board: number): number[] {
    return upTo(this.#size.threadsABoard).map((at) => (board - 1) * this.#size.threadsABoard + at);
  }

  #postsIn(thread: number): number {
    const more = thread === 1 ? this.#size.furtherPages * POSTS_A_PAGE + this.laterReplies : 0;
    return 1 + (thread % MOST_SHORT_POSTS) + more;
  }

  #postsInAll(threads: number[]): number {
    return threads.reduce((posts, thread) => posts + this.#postsIn(thread), 0);
  }

  #pagesOf(thread: number): number {
    return Math.ceil(this.#postsIn(thread) / POSTS_A_PAGE);
  }

  #filesOf(postId: number): string[] {
    return upTo(this.#size.filesAPost).map((number) => `/pictures/${postId}-${number}.gif`);
  }

  #home(): string {
    const row = (board: number): string => {
      const threads = this.#threadsOf(board);
      return `<tr><td>${boardLink(board)}<p>All about ${words(`about ${board}`, 5)}</p></td>
<td>${threads.length}</td><td>${this.#postsInAll(threads)}</td></tr>`;
    };
    const categories = Map.groupBy(upTo(this.#size.boards), (board) => Math.ceil(board / BOARDS_A_CATEGORY));
    const tables = categories.values().map((boards) => `<table class="boards">${boards.map(row).join('')}</table>`);
    return framed('Boards', '', [...tables].join(''));
  }

  #board(board: number): string {
    const row = (thread: number): string => {
      const posts = this.#postsIn(thread);
      return `<tr><td><a href="/thread/${thread}">${titleOf(thread)}</a></td><td>${posts - 1}</td><td>${timeOf(thread, posts)}</td></tr>`;
    };
    return framed(`Field ${board}`, '', `<table class="threads">${this.#threadsOf(board).map(row).join('')}</table>`);
  }

  #post(thread: number, place: number): string {
    const [id, author] = [thread * IDS_A_THREAD + place, authorOf(thread, place)];
    const quoted = `<blockquote><cite>${authorOf(thread, place - 1)} wrote:</cite>${textOf(id - 1)}</blockquote>`;
    const backLink = `<a href="/thread/${thread}#p${id - 1}">See above.</a>`;
    const pictures = this.#filesOf(id).map((path) => `<img src="${path}" alt="">`);
    return `<div class="post" id="p${id}"><div class="user"><a class="author" href="/member/${author}">${author}</a></div>
<span class="date">${timeOf(thread, place)}</span>
<div class="content">${place % QUOTING_EVERY === 0 ? quoted + backLink : ''}${textOf(id)}${pictures.join('')}</div></div>`;
  }

  /** Newest first, the pager has no link to the far end, so that each page comes before all that are stored. */
  #thread(thread: number, page: number): string {
    const { isNewestFirst, threadsABoard } = this.#size;
    const [posts, pages] = [this.#postsIn(thread), this.#pagesOf(thread)];
    const shown = upTo(POSTS_A_PAGE)
      .map((at) => (page - 1) * POSTS_A_PAGE + at)
      .filter((at) => at <= posts)
      .map((at) => this.#post(thread, isNewestFirst ? posts + 1 - at : at));
    const pager = [...new Set([1, page - 1, page, page + 1, isNewestFirst ? page : pages])]
      .filter((other) => pages > 1 && other >= 1 && other <= pages)
      .map((other) => (other === page ? `<b>${page}</b>` : `<a href="${threadPath(thread, other)}">${other}</a>`));
    const trail = ` › ${boardLink(Math.ceil(thread / threadsABoard))}`;
    return framed(titleOf(thread), trail, `${shown.join('')}<div class="pagination">${pager.join(' ')}</div>`);
  }
}
