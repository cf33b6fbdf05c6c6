import fs from 'node:fs';
import path from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { countOf } from '../../../../shared/format.ts';
import type { PostRow } from '../../../../shared/post-fields.ts';
import { type ForumEntry, UNTITLED } from '../../../../shared/reading.ts';
import { isSelection, type Search } from '../../../../shared/search.ts';
import { sum } from '../../numbers.ts';
import { resourcePath } from '../../paths.ts';
import { listBoards } from '../../store/boards.ts';
import { boardEntries, boardOutline, forumEntries } from '../../store/corpus-browse.ts';
import { matchingThreads } from '../../store/corpus-exports.ts';
import type { PlacedPost } from '../../store/corpus-rows.ts';
import { avatarOf, savedFileAt } from '../../store/files.ts';
import { forumLanguages, matcherOfPosts, pageUrl } from '../../store/link-targets.ts';
import type { Project } from '../../store/project.ts';
import { SortedLines } from '../../store/sorted-lines.ts';
import type { LinkTargets } from '../link-targets.ts';
import type { Pseudonyms } from '../pseudonyms.ts';
import { writeFile } from './destination.ts';
import { copiedBodyHtml, type Holdings, pictureHtml } from './html-body.ts';
import { CopiedFiles } from './html-files.ts';
import { MemberPosts, memberFile } from './html-members.ts';
import {
  aboutForum,
  boardTable,
  type CopiedForum,
  type Crumb,
  type ListedBoard,
  type ListedMember,
  memberPostTable,
  memberTable,
  PAGE_END,
  type PageFrame,
  pager,
  pageStart,
  postHtml,
  searchBody,
  sourceNote,
  threadTable,
} from './html-pages.ts';
import { SearchPieces } from './html-search.ts';

const ROWS_PER_PAGE = 200;
const NO_BOARD = 'Other threads';

export interface HtmlSource {
  project: Project;
  /** Thread by thread. */
  posts: Iterable<PlacedPost>;
  search: Search;
  targets: LinkTargets;
  pseudonyms?: Pseudonyms;
  signal?: AbortSignal;
}

type Place = Pick<PlacedPost, 'forumId' | 'boardId'>;

const threadFile = (uid: string): string => `threads/${encodeURIComponent(uid)}.html`;
const boardFile = ({ forumId, boardId }: Place): string => `boards/${forumId}-${boardId ?? 0}.html`;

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

/** A list's rows, a page at a time, with the links to the pages beside it. */
function* pagesOf<Row>(
  rows: Iterable<Row>,
  firstFile: string,
): Generator<{ file: string; rows: Row[]; links: string }> {
  const fileOf = (page: number): string => (page > 1 ? firstFile.replace('.html', `-${page}.html`) : firstFile);
  const held: Row[] = [];
  let page = 1;
  const take = (hasMore: boolean) => ({
    file: fileOf(page),
    rows: held.splice(0),
    links: pager(page > 1 ? fileOf(page - 1) : null, hasMore ? fileOf(page + 1) : null),
  });
  for (const row of rows) {
    if (held.length === ROWS_PER_PAGE) {
      yield take(true);
      page++;
    }
    held.push(row);
  }
  yield take(false);
}

/** The first and the last of some times. */
function widen(span: string[], time: string | null): void {
  if (time && time <= (span[0] ?? time)) span[0] = time;
  if (time && time > (span[1] ?? '')) span[1] = time;
}

class Site {
  readonly #folder: string;
  readonly #source: HtmlSource;
  readonly #forums: ForumEntry[];
  readonly #boardTitles: Map<number | null, string>;
  /** By each board's first file. */
  readonly #totals = new Map<string, { threads: number; posts: number }>();
  readonly #copied: Map<number, CopiedForum>;
  readonly #languages: Map<number, string>;
  readonly #isExported: (postId: number) => boolean;
  readonly #files: CopiedFiles;
  readonly #search = new SearchPieces();
  readonly #memberPosts = new MemberPosts();
  readonly #members: ListedMember[] = [];
  readonly #redirects = new SortedLines();

  constructor(folder: string, source: HtmlSource) {
    this.#folder = folder;
    this.#source = source;
    this.#forums = forumEntries(source.project);
    this.#copied = new Map(
      this.#forums.map(({ id, name, url }) => [id, { name, url, threads: 0, posts: 0, written: [], fetched: [] }]),
    );
    this.#languages = forumLanguages(source.project);
    this.#isExported = matcherOfPosts(source.project, source.search);
    this.#files = new CopiedFiles(source.project);
    this.#boardTitles = new Map(
      boardEntries(source.project).map(({ id, title }) => [id, source.pseudonyms?.text(title, true) ?? title]),
    );
  }

  async writeThreads(): Promise<void> {
    for (const [first, posts] of runsOf(this.#source.posts, (post) => post.threadId)) {
      await this.#write(threadFile(first.row.threadId), this.#threadPage(first, posts));
      if (this.#search.isFull) await this.#write(...this.#search.take());
    }
    await this.#write(...this.#search.take());
    const frame = { title: 'Search', language: this.#mainLanguage(), isSearch: true };
    await this.#write('search.html', [pageStart(frame), searchBody(this.#search.count), PAGE_END]);
    await this.#write('search.js', [fs.readFileSync(resourcePath('export-search.js'), 'utf8')]);
  }

  *#threadPage(first: PlacedPost, posts: Iterable<PlacedPost>): Generator<string> {
    const { forumId } = first;
    const file = threadFile(first.row.threadId);
    const board = { file: boardFile(first), title: this.#boardTitle(first.boardId) };
    yield pageStart(this.#frame(first.row.threadTitle || UNTITLED, forumId, board)) + sourceNote(first.row);
    const holdings = this.#holdings(forumId);
    const forum = this.#copied.get(forumId) as CopiedForum;
    forum.threads++;
    this.#redirect(first.row.threadUrl, file);
    const earlier = new Map<string, Pick<PostRow, 'position' | 'author'>>();
    let lastPageId: number | null = null;
    for (const { row, pageId } of posts) {
      yield postHtml(row, {
        parents: row.repliesTo.flatMap((id) => earlier.get(id) ?? []),
        body: copiedBodyHtml(row, holdings),
        avatar: this.#avatar(forumId, row.author),
        memberFile: memberFile(forumId, row),
      });
      earlier.set(row.id, { position: row.position, author: row.author });
      this.#search.add(file, row);
      this.#memberPosts.add(forumId, row);
      if (pageId && pageId !== lastPageId)
        this.#redirect(pageUrl(this.#source.project, pageId), `${file}#post-${row.position}`);
      lastPageId = pageId;
      this.#redirect(row.url, `${file}#post-${row.position}`);
      forum.posts++;
      widen(forum.written, row.postedAt);
      widen(forum.fetched, row.fetchedAt);
    }
    yield PAGE_END;
  }

  /** A picture or a document may show who someone is, so a pseudonymised copy has none. */
  #holdings(forumId: number): Holdings {
    const { project, pseudonyms } = this.#source;
    return {
      files: this.#files,
      saved: (url) => (pseudonyms ? undefined : savedFileAt(project, forumId, url)),
      pageFor: (url) =>
        this.#forums.reduce<string | null>(
          (found, { id }) => found ?? this.#pageFor(id, url),
          this.#pageFor(forumId, url),
        ),
    };
  }

  #pageFor(forumId: number, url: string): string | null {
    const { targets } = this.#source;
    const { post, threadId, boardId, isHome } = targets.find(forumId, url) ?? {};
    if (post) return this.#isExported(post.id) ? `../${threadFile(post.threadUid)}#post-${post.position}` : null;
    const first = threadId && targets.postsOf(threadId).find(({ id }) => this.#isExported(id));
    if (first) return `../${threadFile(first.threadUid)}`;
    if (boardId && this.#totals.has(boardFile({ forumId, boardId }))) return `../${boardFile({ forumId, boardId })}`;
    return isHome ? '../index.html' : null;
  }

  #avatar(forumId: number, author: string | null): string | null {
    const file = !this.#source.pseudonyms && avatarOf(this.#source.project, forumId, author);
    return file ? pictureHtml(this.#files, file, '', 'avatar') : null;
  }

  async writeMembers(): Promise<void> {
    for (const [{ memberFile: file, forumId, author }, posts] of runsOf(
      this.#memberPosts.all(),
      (post) => post.memberFile,
    )) {
      const frame = {
        ...this.#frame(author, forumId, { file: 'members.html', title: 'Members' }),
        avatar: this.#avatar(forumId, author),
      };
      const span: string[] = [];
      let count = 0;
      for (const page of pagesOf(posts, file)) {
        const rows = page.rows.map((post) => ({ ...post, file: threadFile(post.threadId), title: post.threadTitle }));
        await this.#write(page.file, [pageStart(frame), memberPostTable(rows), page.links, PAGE_END]);
        for (const { postedAt } of rows) widen(span, postedAt);
        count += rows.length;
      }
      this.#members.push({
        file,
        title: author,
        forumId,
        posts: count,
        firstPostedAt: span[0] ?? null,
        lastPostedAt: span[1] ?? null,
      });
    }
    const byForum = Map.groupBy(
      this.#members.sort((a, b) => b.posts - a.posts),
      ({ forumId }) => forumId,
    );
    const tables = [...byForum].map(([forumId, members]) =>
      memberTable(byForum.size > 1 ? this.#home({ forumId }).title : null, members),
    );
    await this.#write('members.html', [
      pageStart({ title: 'Members', language: this.#mainLanguage() }),
      ...tables,
      PAGE_END,
    ]);
  }

  async writeAbout(): Promise<void> {
    const { search, pseudonyms, signal } = this.#source;
    await this.#files.write(this.#folder, signal);
    const forums = [...this.#copied].filter(([, { posts }]) => posts > 0);
    const remarks = [
      'This is a read-only copy, made with Focus Studio. The posts belong to their authors.',
      isSelection(search) && 'It holds a selection of the posts.',
      pseudonyms && 'Members’ names were replaced by pseudonyms, and pictures and attachments were left out.',
      this.#files.count > 0 &&
        `It includes ${countOf(this.#files.count, 'file')}. One that could not be saved is a link to where it was.`,
    ];
    await this.#write('about.html', [
      pageStart({ title: 'About this copy', language: 'en' }),
      `<p>${remarks.filter(Boolean).join(' ')}</p>\n`,
      ...forums.map(([id, forum]) => aboutForum(forum, this.#members.filter(({ forumId }) => forumId === id).length)),
      PAGE_END,
    ]);
  }

  /** The old addresses lead to who wrote what, so a pseudonymised copy has no map of them. */
  async writeRedirects(): Promise<void> {
    if (this.#source.pseudonyms) return;
    for (const [forumId, { url, posts }] of this.#copied) {
      if (posts > 0) this.#redirect(url, 'index.html');
      for (const { id: boardId, url } of listBoards(this.#source.project, forumId))
        if (this.#totals.has(boardFile({ forumId, boardId }))) this.#redirect(url, boardFile({ forumId, boardId }));
    }
    const redirects = this.#redirects;
    function* lines(): Generator<string> {
      yield 'from,to\n';
      for (const row of redirects.entries()) yield stringify([row]);
    }
    await this.#write('redirects.csv', lines());
  }

  close(): void {
    this.#redirects.close();
    this.#memberPosts.close();
  }

  /** A server never sees the fragment. */
  #redirect(url: string | null | undefined, file: string): void {
    if (url?.startsWith('http')) this.#redirects.add(url.replace(/#.*/, ''), file);
  }

  #frame(title: string, forumId: number, ...crumbs: Crumb[]): PageFrame {
    return { title, language: this.#languages.get(forumId) ?? 'en', crumbs: [this.#home({ forumId }), ...crumbs] };
  }

  /** That of the exported forums, if they agree. */
  #mainLanguage(): string {
    const [only, ...others] = new Set(
      [...this.#copied].filter(([, { posts }]) => posts > 0).map(([id]) => this.#languages.get(id)),
    );
    return (others.length === 0 && only) || 'en';
  }

  async writeBoards(): Promise<void> {
    const { project, search, pseudonyms: names } = this.#source;
    for (const [place, threads] of runsOf(matchingThreads(project, search), boardFile)) {
      const total = { threads: 0, posts: 0 };
      const frame = this.#frame(this.#boardTitle(place.boardId), place.forumId);
      for (const page of pagesOf(threads, boardFile(place))) {
        const rows = page.rows.map(({ title, author, ...thread }) => ({
          ...thread,
          file: threadFile(thread.uid),
          title: names?.text(title, true) ?? title,
          author: author && (names?.of(author) ?? author),
        }));
        await this.#write(page.file, [pageStart(frame), threadTable(rows), page.links, PAGE_END]);
        total.threads += rows.length;
        total.posts += sum(rows.map(({ posts }) => posts));
      }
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
    await this.#write('index.html', [
      pageStart({ title: only?.name ?? 'Forums', language: this.#mainLanguage() }),
      content,
      PAGE_END,
    ]);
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

  #home({ forumId }: Pick<Place, 'forumId'>): Crumb {
    return { file: 'index.html', title: this.#forums.find(({ id }) => id === forumId)?.name ?? 'Forums' };
  }

  #boardTitle(boardId: number | null): string {
    return this.#boardTitles.get(boardId) || NO_BOARD;
  }

  #write(file: string, chunks: Iterable<string>): Promise<void> {
    return writeFile(path.join(this.#folder, file), chunks, this.#source.signal);
  }
}

/** A static copy that opens from disk: index.html, pages for each board, thread and member, the files and a search. */
export async function writeHtmlSite(folder: string, source: HtmlSource): Promise<void> {
  for (const name of ['boards', 'threads', 'members', 'search']) fs.mkdirSync(path.join(folder, name));
  await writeFile(path.join(folder, 'style.css'), [fs.readFileSync(resourcePath('export.css'))]);
  const site = new Site(folder, source);
  try {
    // Posts link to the boards that the copy has.
    await site.writeBoards();
    await site.writeThreads();
    await site.writeMembers();
    await site.writeIndex();
    await site.writeAbout();
    await site.writeRedirects();
  } finally {
    site.close();
  }
}
