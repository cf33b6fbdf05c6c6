import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { messageOf } from '../../shared/errors.ts';
import { assetReply, isAsset } from './assets.ts';
import { Changes } from './content/changes.ts';
import { cookieOf, type LoopbackServer, pageReply, type Reply, send } from './http.ts';
import { DESIGNS, type DemoKind } from './kinds.ts';
import { Challenge } from './modes/challenge.ts';
import { Members } from './modes/members.ts';
import { type ScriptMode, SPAN_PARAMETER, scriptedReply } from './modes/scripts.ts';
import type { Site } from './site.ts';
import { Truth } from './truth.ts';

/**
 * Sees each request first, to stage a fault. It returns a reply of its own, 'handled' if it has seen to `response`,
 * or nothing to let the forum answer. `usual` gives the forum's own reply, to be changed or cut short.
 */
export type Intercept = (
  path: string,
  exchange: { request: IncomingMessage; response: ServerResponse; usual(): Promise<Reply> },
) => Intercepted | Promise<Intercepted>;
type Intercepted = Reply | 'handled' | undefined;

const SESSION_COOKIE = 'visit';

/** One running demo forum, with the handles by which tests watch and change it. */
export class DemoForum {
  readonly kind: DemoKind;
  readonly name: string;
  readonly description: string;
  readonly origin: string;
  readonly entryUrl: string;
  /** A thread of several pages, where the forum is large enough to have one. */
  readonly sampleThreadUrl: string;
  readonly truth: Truth;
  readonly change: Changes;
  readonly members: Members;
  readonly challenge: Challenge = new Challenge();
  readonly close: () => Promise<void>;
  /** The path and query of every request, oldest first. Set its length to 0 to count afresh. */
  readonly requests: string[] = [];
  scripts: ScriptMode | null = null;
  intercept: Intercept | null = null;
  readonly #site: Site;

  constructor(kind: DemoKind, site: Site, { origin, close }: LoopbackServer) {
    this.#site = site;
    this.kind = kind;
    this.name = DESIGNS[kind].subject.name;
    this.description = DESIGNS[kind].description;
    this.origin = origin;
    this.close = close;
    this.truth = new Truth(site, origin);
    this.change = new Changes(site.content);
    this.members = new Members(site);
    this.entryUrl = this.truth.urlOf('entry');
    const sample =
      this.truth.threads().find(({ pageUrls }) => pageUrls.length > 1) ?? this.truth.threads().next().value;
    this.sampleThreadUrl = sample.url;
  }

  /** `requests` without robots.txt, styles, pictures and what scripts fetch. */
  get pageRequests(): string[] {
    return this.requests.filter((path) => !isAsset(path) && !path.includes(SPAN_PARAMETER));
  }

  /** The share of page requests that brought a page of the path for the first time. */
  effectiveness(): number {
    const keys = this.pageRequests.map((path) => this.truth.pageKey(path));
    return new Set(keys.filter((key) => key !== null)).size / keys.length;
  }

  /** Gives the forum other markup, under the same URLs. */
  redesign(): void {
    const { slugs, tables } = DESIGNS;
    this.#site.markup = this.#site.markup === slugs.markup ? tables.markup : slugs.markup;
  }

  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = request.url ?? '/';
    this.requests.push(path);
    try {
      const usual = (): Promise<Reply> => this.#answer(request, response, new URL(this.origin + path));
      const reply = (await this.intercept?.(path, { request, response, usual })) ?? (await usual());
      if (reply !== 'handled') send(response, reply);
    } catch (error) {
      if (response.headersSent) response.destroy();
      else send(response, { status: 500, headers: { 'content-type': 'text/plain' }, body: messageOf(error) });
    }
  }

  async #answer(request: IncomingMessage, response: ServerResponse, url: URL): Promise<Reply> {
    const site = this.#site;
    if (isAsset(url.pathname)) return assetReply(site, url.pathname);
    const context = site.context(this.#sessionIdForLinks(request, response, url));
    const visit = { request, url, place: site.placeOf(url), context };
    const wall = this.challenge.answer(visit) ?? (await this.members.answer(visit));
    if (wall) return wall;
    return this.scripts
      ? scriptedReply(site, this.scripts, visit)
      : pageReply(context, site.render(context, visit.place));
  }

  /** A visitor who sends no cookie is offered one, and meanwhile carries the session in every link. */
  #sessionIdForLinks(request: IncomingMessage, response: ServerResponse, url: URL): string | null {
    const { sessionParameter } = this.#site.scheme;
    if (!sessionParameter || cookieOf(request, SESSION_COOKIE)) return null;
    const id = url.searchParams.get(sessionParameter)?.match(/^[0-9a-f]{32}$/)?.[0] ?? randomBytes(16).toString('hex');
    response.setHeader('set-cookie', `${SESSION_COOKIE}=${id}; Path=/; HttpOnly`);
    return id;
  }
}
