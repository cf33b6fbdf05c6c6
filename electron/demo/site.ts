import type { Content } from './content/content.ts';
import { type Board, type DemoThread, postsOf } from './content/types.ts';
import { type Html, html } from './html.ts';
import type { Design } from './kinds.ts';
import * as other from './markup/other-pages.ts';
import type { BoardRow, Context, Markup, ThreadRow } from './markup/views.ts';
import { WORDS } from './markup/words.ts';
import { Links, type Place, placeFinder, type Scheme, slugOf } from './urls.ts';

export type Rendered = { status: number; title: string; body: Html } | { redirect: string };

/** The list of members has one page, which must not grow with a large forum. */
const LISTED_MEMBERS = 50;

const FIXED_PAGES = {
  home: other.homePage,
  help: other.helpPage,
  login: other.loginPage,
  register: other.registerPage,
  search: other.searchPage,
};

/** The pages of one forum. It knows nothing of HTTP. */
export class Site {
  readonly content: Content;
  readonly scheme: Scheme;
  readonly placeOf: (url: URL) => Place | null;
  markup: Markup;

  constructor(content: Content, { scheme, markup }: Design) {
    this.content = content;
    this.scheme = scheme;
    this.markup = markup;
    this.placeOf = placeFinder(scheme);
  }

  context(sessionId: string | null = null): Context {
    const { subject } = this.content.seeded;
    return { subject, words: WORDS[subject.phrases.language], links: new Links(this.scheme, sessionId) };
  }

  /** The page that shows a thread's post, whose `index` counts from 0. */
  pageOfPost(index: number): number {
    return Math.floor(Math.max(0, index - Number(this.markup.repeatsOpening)) / this.scheme.postsPerPage) + 1;
  }

  pagesOfBoard(boardId: number): number {
    return Math.max(1, Math.ceil(this.content.listing(boardId).threadIds.length / this.scheme.threadsPerPage));
  }

  /** `span` is how many pages of a list to show as one, for "load more". */
  render(context: Context, place: Place | null, span = 1): Rendered {
    const { notFound } = context.words;
    return (
      (place && this.#renderPlace(context, place, span)) ??
      this.framed(context, notFound, html`<h1>${notFound}</h1>`, { status: 404 })
    );
  }

  framed(context: Context, title: string | null, body: Html, { status = 200, boardId = 0 } = {}): Rendered {
    const board = this.content.board(boardId);
    const { name } = context.subject;
    const trail = [this.content.board(board?.parentId ?? 0), board].filter((step) => step !== null);
    return {
      status,
      title: title === null ? name : `${title} - ${name}`,
      body: this.markup.frame(context, trail, body),
    };
  }

  #renderPlace(context: Context, place: Place, span: number): Rendered | null {
    const { words, links } = context;
    const { members } = this.content.seeded;
    switch (place.name) {
      case 'entry':
        return this.framed(context, null, this.markup.entry(context, this.#boardRows(null)));
      case 'board':
      case 'boardPage':
      case 'sortedBoard':
        return this.#board(context, place, span);
      case 'thread':
      case 'threadPage': {
        const thread = this.content.thread(place.id);
        if (thread && place.slug && place.slug !== slugOf(thread.title))
          return { redirect: links.thread(thread, place.page) };
        return thread && this.#thread(context, thread, place.page, span);
      }
      case 'permalink': {
        const found = this.content.findPost(place.id);
        if (!found) return null;
        const page = this.pageOfPost(found.index);
        if (this.scheme.permalinksRedirect) return { redirect: `${links.thread(found.thread, page)}#p${place.id}` };
        return this.#thread(context, found.thread, page, span);
      }
      case 'print': {
        const thread = this.content.thread(place.id);
        return thread && { status: 200, title: thread.title, body: other.printPage(context, thread) };
      }
      case 'profile': {
        const member = members[place.id - 1];
        return member ? this.framed(context, member.name, other.profilePage(context, member)) : null;
      }
      case 'members':
        return this.framed(context, words.members, other.membersPage(context, members.slice(0, LISTED_MEMBERS)));
      case 'calendar':
        return this.framed(context, words.calendar, other.calendarPage(context, place.id));
      case 'reply':
        return this.framed(context, words.login, other.loginPage(context, words.mustLogIn));
      default:
        return this.framed(context, words[place.name], FIXED_PAGES[place.name](context));
    }
  }

  #board(context: Context, { name, id, page }: Place, span: number): Rendered | null {
    const board = this.content.board(id);
    const pageCount = this.pagesOfBoard(id);
    if (!board || page < 1 || page > pageCount) return null;
    const { threadIds } = this.content.listing(id);
    const { threadsPerPage } = this.scheme;
    const from = (page - 1) * threadsPerPage;
    const ids = (name === 'sortedBoard' ? threadIds.toReversed() : threadIds).slice(from, from + span * threadsPerPage);
    const body = this.markup.board(context, {
      board,
      children: page === 1 ? this.#boardRows(board) : [],
      rows: ids.flatMap((threadId) => this.#threadRow(threadId) ?? []),
      paging: { page: page + span - 1, pageCount, urlOf: (to) => context.links.to('boardPage', board, to) },
    });
    return this.framed(context, board.title, body, { boardId: id });
  }

  #thread(context: Context, thread: DemoThread, page: number, span: number): Rendered | null {
    const pageCount = this.pageOfPost(thread.postCount - 1);
    if (page < 1 || page > pageCount) return null;
    const { postsPerPage } = this.scheme;
    const from = (page - 1) * postsPerPage + Number(this.markup.repeatsOpening);
    const body = this.markup.thread(context, {
      thread,
      posts: postsOf(thread, from, from + span * postsPerPage).map((post, at) => ({ post, position: from + at + 1 })),
      paging: { page: page + span - 1, pageCount, urlOf: (to) => context.links.thread(thread, to) },
    });
    return this.framed(context, thread.title, body, { boardId: thread.boardId });
  }

  #boardRows(parent: Board | null): BoardRow[] {
    return this.content.boardsIn(parent?.id ?? null).map((board) => {
      const { threadIds, postCount, newestThreadId } = this.content.listing(board.id);
      const newest = this.#threadRow(newestThreadId ?? 0);
      return { board, children: this.content.boardsIn(board.id), threadCount: threadIds.length, postCount, newest };
    });
  }

  #threadRow(id: number): ThreadRow | null {
    const thread = this.content.thread(id);
    if (!thread) return null;
    const lastIndex = thread.postCount - 1;
    const views = thread.postCount * 37 + (id % 61);
    return {
      thread,
      first: thread.postAt(0),
      last: thread.postAt(lastIndex),
      pageCount: this.pageOfPost(lastIndex),
      views,
    };
  }
}
