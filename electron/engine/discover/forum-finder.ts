import { FocusError, StoppedError } from '../../../shared/errors.ts';
import type { PageModel } from '../../../shared/model.ts';
import type { MainText } from '../../../shared/topics.ts';
import { classifyPage } from '../classifier/page-classifier.ts';
import type { FetchedPage } from '../fetched-page.ts';
import { forumName } from '../forum/learn/forum-name.ts';
import { findEntry } from '../forum/learn/learn-forum.ts';
import { type Page, parsePage } from '../page/parse.ts';
import type { Project } from '../store/project.ts';
import { type MetForum, settleForum } from '../store/sites.ts';
import { MENTIONS_FORUM } from '../words/forum.ts';

/** What forums count and label. Shops and news sites are laid out in lists too, but do not speak so. */
const FORUM_TALK = [
  MENTIONS_FORUM,
  /\b(threads?|topics?|questions|themen|thema|sujets?|temas?|t[oó]picos?|discussioni)\b|темы?(?!\p{L})|主题|主題|スレッド/iu,
  /\b(repl(y|ies)|answers?|antworten|r[eé]ponses|r[eé]pondre|respuestas|respostas|risposte)\b|ответ|回复|回覆|返信/i,
  /\b(posts|last post|messages|beitr[aä]ge?|mensajes|mensagens|messaggi|berichten)\b|сообщени|帖子|投稿/i,
  /\b(views|votes|joined|aufrufe|zugriffe|registriert|vues|vistas)\b|просмотр|查看/i,
];
const MIN_KINDS_OF_TALK = 2;

/** Whether a page is laid out as a forum's index or thread, and speaks as one. */
export function isForumPage(page: Page, content: MainText, model: PageModel): boolean {
  const words = `${page.url} ${content.title} ${content.text}`;
  const talk = FORUM_TALK.filter((kind) => kind.test(words)).length;
  return talk >= MIN_KINDS_OF_TALK && classifyPage(page, model).type !== 'other';
}

/** A page that the search for a forum's entry is waiting for. */
export interface EntryRequest extends PromiseWithResolvers<FetchedPage> {
  url: string;
  from: string;
}

/** Resolves forums to their entry URL. It hands its requests to the crawl loop, so that they keep to the one budget. */
export class ForumFinder {
  /** Not yet leased. */
  readonly requests = new Set<EntryRequest>();
  readonly #project: Project;
  readonly #model: PageModel;
  readonly #started = new Set<number>();
  readonly #running = new Set<Promise<void>>();
  #onRequest: () => void = () => {};
  #failure: unknown;

  constructor(project: Project, model: PageModel) {
    this.#project = project;
    this.#model = model;
  }

  /** A search that the crawl leaves unfinished never gets its page, and starts again on the next run. */
  start(forum: MetForum): void {
    if (this.#started.has(forum.siteId)) return;
    this.#started.add(forum.siteId);
    const running: Promise<void> = this.#resolve(forum)
      .catch((error: unknown) => {
        this.#failure = error;
      })
      .finally(() => this.#running.delete(running));
    this.#running.add(running);
  }

  /** Waits until a search wants a page or ends. False at once if none is under way. */
  async nextEvent(): Promise<boolean> {
    if (this.#failure) throw this.#failure;
    if (this.#running.size === 0) return false;
    if (this.requests.size > 0) return true;
    await Promise.race([...this.#running, new Promise<void>((resolve) => (this.#onRequest = resolve))]);
    return true;
  }

  async #resolve({ siteId, pageUrl }: MetForum): Promise<void> {
    const pages: Page[] = [];
    const fetchPage = async (url: string): Promise<FetchedPage> => {
      const request = { url, from: pageUrl, ...Promise.withResolvers<FetchedPage>() };
      this.requests.add(request);
      this.#onRequest();
      const page = await request.promise;
      pages.push(parsePage(page.html, page.url));
      return page;
    };
    try {
      const url = await findEntry(pageUrl, { source: { fetchPage }, model: this.#model });
      const entry = pages.find((page) => page.url === url);
      settleForum(this.#project, siteId, { url, title: entry ? forumName(entry, pages) : '' });
    } catch (error) {
      if (!(error instanceof FocusError)) throw error;
      // A site that is down or shut for now keeps its forum pending.
      if (!(error instanceof StoppedError)) settleForum(this.#project, siteId, null);
    }
  }
}
