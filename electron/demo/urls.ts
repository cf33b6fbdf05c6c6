import type { Board, DemoThread } from './content/types.ts';

type PlainPage = 'home' | 'entry' | 'members' | 'login' | 'register' | 'search' | 'help';
type ListPage = 'board' | 'boardPage' | 'sortedBoard' | 'thread' | 'threadPage';
export type PlaceName = PlainPage | ListPage | 'permalink' | 'print' | 'reply' | 'profile' | 'calendar';

/** How a forum spells its URLs. The slots are {id}, {slug}, and {page} (from 1) or {offset} (from 0). */
export interface Scheme {
  templates: Record<PlaceName, string>;
  threadsPerPage: number;
  postsPerPage: number;
  /** Links carry a session id in this parameter, for a visitor who has not sent the cookie. */
  sessionParameter?: string;
  /** Whether a permalink redirects to the thread's page, or shows a copy of it. */
  permalinksRedirect: boolean;
}

/** What a URL asks for. */
export interface Place {
  name: PlaceName;
  id: number;
  page: number;
  slug: string | null;
}

export const slugOf = (title: string): string =>
  title
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '') || 'untitled';

const toPattern = (template: string): RegExp =>
  new RegExp(
    `^${template.replaceAll('.', '\\.').replace(/\{(\w+)\}/g, (_, slot) => `(?<${slot}>${slot === 'slug' ? '[a-z0-9-]+' : '\\d{1,12}'})`)}$`,
  );

/** Reads URLs. Like real software, it minds neither the order of parameters nor unknown ones. */
export function placeFinder(scheme: Scheme): (url: URL) => Place | null {
  const routes = Object.entries(scheme.templates)
    .map(([name, template]) => {
      const [path = '', query] = template.split('?');
      const parameters = [...new URLSearchParams(query)].map(([key, value]) => ({ key, pattern: toPattern(value) }));
      return { name: name as PlaceName, path: toPattern(path), parameters };
    })
    .sort((a, b) => b.parameters.length - a.parameters.length);

  return (url) => {
    for (const { name, path, parameters } of routes) {
      const inPath = path.exec(url.pathname);
      if (!inPath) continue;
      const inQuery = parameters.map(({ key, pattern }) => pattern.exec(url.searchParams.get(key) ?? ''));
      if (inQuery.includes(null)) continue;
      const slots = Object.assign({}, inPath.groups, ...inQuery.map((match) => match?.groups));
      const perPage = name === 'boardPage' ? scheme.threadsPerPage : scheme.postsPerPage;
      const page = slots.offset ? Math.floor(slots.offset / perPage) + 1 : Number(slots.page ?? 1);
      return { name, id: Number(slots.id ?? 0), page, slug: slots.slug ?? null };
    }
    return null;
  };
}

/** Writes URLs, from the site's root. */
export class Links {
  readonly #scheme: Scheme;
  readonly #sessionId: string | null;

  constructor(scheme: Scheme, sessionId: string | null = null) {
    this.#scheme = scheme;
    this.#sessionId = sessionId;
  }

  to(name: PlaceName, { id = 0, title = '' }: { id?: number; title?: string } = {}, page = 1): string {
    const { templates, sessionParameter, threadsPerPage, postsPerPage } = this.#scheme;
    const offset = (page - 1) * (name === 'boardPage' ? threadsPerPage : postsPerPage);
    const slots: Record<string, number> = { id, page, offset };
    const url = templates[name].replace(/\{(\w+)\}/g, (_, slot) => String(slots[slot] ?? slugOf(title)));
    return this.#sessionId ? `${url}${url.includes('?') ? '&' : '?'}${sessionParameter}=${this.#sessionId}` : url;
  }

  board(board: Board, page = 1): string {
    return this.to(page > 1 ? 'boardPage' : 'board', board, page);
  }

  thread(thread: DemoThread, page = 1): string {
    return this.to(page > 1 ? 'threadPage' : 'thread', thread, page);
  }

  post(id: number): string {
    return `${this.to('permalink', { id })}#p${id}`;
  }
}
