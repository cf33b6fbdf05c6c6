import fs from 'node:fs';
import path from 'node:path';
import type { PostRow } from '../../../../shared/post-fields.ts';
import type { ForumEntry } from '../../../../shared/reading.ts';
import type { Search } from '../../../../shared/search.ts';
import { resourcePath } from '../../paths.ts';
import { boardEntries, boardOutline, forumEntries } from '../../store/corpus-browse.ts';
import { type ExportedThread, matchingThreads } from '../../store/corpus-exports.ts';
import type { PlacedPost } from '../../store/corpus-rows.ts';
import type { Project } from '../../store/project.ts';
import type { Pseudonyms } from '../pseudonyms.ts';
import { writeFile } from './destination.ts';
import {
  boardTable,
  type Crumb,
  type ListedBoard,
  PAGE_END,
  pager,
  pageStart,
  postHtml,
  sourceNote,
  threadTable,
} from './html-pages.ts';

const THREADS_PER_PAGE = 200;
const NO_BOARD = 'Other threads';

export interface HtmlSource {
  project: Project;
  /** Thread by thread. */
  posts: Iterable<PlacedPost>;
  search: Search;
  pseudonyms?: Pseudonyms;
  signal?: AbortSignal;
}

type Place = Pick<PlacedPost, 'forumId' | 'boardId'>;

const threadFile = (uid: string): string => `threads/${encodeURIComponent(uid)}.html`;
const boardFile = ({ forumId, boardId }: Place, page = 1): string =>
  `boards/${forumId}-${boardId ?? 0}${page > 1 ? `-${page}` : ''}.html`;

/** Splits a stream into runs with the same key, holding none of them. Each run must be read to its end. */
function* runsOf<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Generator<[Item, Iterable<Item>]> {
  const iterator = items[Symbol.iterator]();
  let next = iterator.next();
  function* run(key: unknown): Generator<Item> {
    for (; !next.done && keyOf(next.value) === key; next = iterator.next()) yield next.value;
  }
  try {
    while (!next.done) yield [next.value, run(keyOf(next.value))];
  } finally {
    iterator.return?.();
  }
}

function* threadPage(first: PostRow, posts: Iterable<PlacedPost>, crumbs: Crumb[]): Generator<string> {
  yield pageStart(first.threadTitle || 'Untitled thread', crumbs) + sourceNote(first);
  const earlier = new Map<string, Pick<PostRow, 'position' | 'author'>>();
  for (const { row } of posts) {
    yield postHtml(
      row,
      row.repliesTo.flatMap((id) => earlier.get(id) ?? []),
    );
    earlier.set(row.id, { position: row.position, author: row.author });
  }
  yield PAGE_END;
}

class Site {
  readonly #folder: string;
  readonly #source: HtmlSource;
  readonly #forums: ForumEntry[];
  readonly #boardTitles: Map<number | null, string>;
  /** By each board's first file. */
  readonly #totals = new Map<string, { threads: number; posts: number }>();

  constructor(folder: string, source: HtmlSource) {
    this.#folder = folder;
    this.#source = source;
    this.#forums = forumEntries(source.project);
    this.#boardTitles = new Map(
      boardEntries(source.project).map(({ id, title }) => [id, source.pseudonyms?.text(title) ?? title]),
    );
  }

  async writeThreads(): Promise<void> {
    for (const [first, posts] of runsOf(this.#source.posts, (post) => post.threadId)) {
      const crumbs = [this.#home(first), { file: boardFile(first), title: this.#boardTitle(first.boardId) }];
      await this.#write(threadFile(first.row.threadId), threadPage(first.row, posts, crumbs));
    }
  }

  async writeBoards(): Promise<void> {
    const { project, search, pseudonyms: names } = this.#source;
    for (const [place, threads] of runsOf(matchingThreads(project, search), (thread) => boardFile(thread))) {
      const total = { threads: 0, posts: 0 };
      const listed: ExportedThread[] = [];
      let page = 1;
      for (const thread of threads) {
        if (listed.length === THREADS_PER_PAGE) await this.#writeBoardPage(place, listed.splice(0), page++, true);
        const { title, author } = thread;
        listed.push(names ? { ...thread, title: names.text(title), author: author && names.of(author) } : thread);
        total.threads++;
        total.posts += thread.posts;
      }
      await this.#writeBoardPage(place, listed, page, false);
      this.#totals.set(boardFile(place), total);
    }
  }

  async writeIndex(): Promise<void> {
    const forums = this.#forums
      .map(({ id, name }) => ({ name, boards: this.#listedBoards(id) }))
      .filter(({ boards }) => boards.length > 0);
    const only = forums.length === 1 ? forums[0] : undefined;
    const tables = forums.map(({ name, boards }) => boardTable(only ? null : name, boards));
    const content = tables.join('') || '<p class="note">No posts were exported.</p>\n';
    await this.#write('index.html', [pageStart(only?.name ?? 'Forums', []), content, PAGE_END]);
  }

  /** The boards with exported threads, and those above them. */
  #listedBoards(forumId: number): ListedBoard[] {
    const listed: ListedBoard[] = [];
    for (const { id, depth } of [...boardOutline(this.#source.project, forumId), { id: null, depth: 0 }].reverse()) {
      const file = boardFile({ forumId, boardId: id });
      const total = this.#totals.get(file);
      const title = this.#boardTitle(id);
      if (total) listed.unshift({ title, depth, file, ...total });
      else if ((listed[0]?.depth ?? 0) > depth) listed.unshift({ title, depth, file: null, threads: 0, posts: 0 });
    }
    return listed;
  }

  #writeBoardPage(place: Place, threads: ExportedThread[], page: number, hasMore: boolean): Promise<void> {
    return this.#write(boardFile(place, page), [
      pageStart(this.#boardTitle(place.boardId), [this.#home(place)]),
      threadTable(threads.map((thread) => ({ ...thread, file: threadFile(thread.uid) }))),
      pager(page > 1 ? boardFile(place, page - 1) : null, hasMore ? boardFile(place, page + 1) : null),
      PAGE_END,
    ]);
  }

  #home({ forumId }: Place): Crumb {
    return { file: 'index.html', title: this.#forums.find(({ id }) => id === forumId)?.name ?? 'Forums' };
  }

  #boardTitle(boardId: number | null): string {
    return this.#boardTitles.get(boardId) || NO_BOARD;
  }

  #write(file: string, chunks: Iterable<string>): Promise<void> {
    return writeFile(path.join(this.#folder, file), chunks, this.#source.signal);
  }
}

/** A static copy that opens from disk: index.html, a few pages for each board, and one for each thread. */
export async function writeHtmlSite(folder: string, source: HtmlSource): Promise<void> {
  for (const name of ['boards', 'threads']) fs.mkdirSync(path.join(folder, name));
  await writeFile(path.join(folder, 'style.css'), [fs.readFileSync(resourcePath('export.css'))]);
  const site = new Site(folder, source);
  await site.writeThreads();
  await site.writeBoards();
  await site.writeIndex();
}
