import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { messageOf } from '../../shared/errors.ts';
import { assetReply, isAsset } from './assets.ts';
import { cookieOf, type LoopbackServer, pageReply, type Reply, send, type Visit } from './http.ts';
import { DESIGNS, type DemoKind } from './kinds.ts';
import type { Site } from './site.ts';
import { Links } from './urls.ts';

const SESSION_COOKIE = 'visit';

/** One running demo forum. */
export class DemoForum {
  readonly kind: DemoKind;
  readonly name: string;
  readonly description: string;
  readonly origin: string;
  readonly entryUrl: string;
  /** A thread of several pages, where the forum is large enough to have one. */
  readonly sampleThreadUrl: string;
  readonly close: () => Promise<void>;
  readonly site: Site;

  constructor(kind: DemoKind, site: Site, { origin, close }: LoopbackServer) {
    this.site = site;
    this.kind = kind;
    this.name = DESIGNS[kind].subject.name;
    this.description = DESIGNS[kind].description;
    this.origin = origin;
    this.close = close;
    const links = new Links(site.scheme);
    const long = site.content.threads().find(({ postCount }) => site.pageOfPost(postCount - 1) > 1);
    this.entryUrl = origin + links.to('entry', { id: 0 });
    this.sampleThreadUrl = origin + links.thread(long ?? site.content.threads().next().value, 1);
  }

  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      const reply = await this.answer(request, response);
      if (reply !== 'handled') send(response, reply);
    } catch (error) {
      if (response.headersSent) response.destroy();
      else send(response, { status: 500, headers: { 'content-type': 'text/plain' }, body: messageOf(error) });
    }
  }

  protected async answer(request: IncomingMessage, response: ServerResponse): Promise<Reply | 'handled'> {
    const url = new URL(this.origin + request.url);
    if (isAsset(url.pathname)) return assetReply(this.site, url.pathname);
    const context = this.site.context(this.#sessionIdForLinks(request, response, url));
    return this.page({ request, url, place: this.site.placeOf(url), context });
  }

  protected async page({ context, place }: Visit): Promise<Reply> {
    return pageReply(context, this.site.render(context, place));
  }

  /** A visitor who sends no cookie is offered one, and meanwhile carries the session in every link. */
  #sessionIdForLinks(request: IncomingMessage, response: ServerResponse, url: URL): string | null {
    const { sessionParameter } = this.site.scheme;
    if (!sessionParameter || cookieOf(request, SESSION_COOKIE)) return null;
    const id = url.searchParams.get(sessionParameter)?.match(/^[0-9a-f]{32}$/)?.[0] ?? randomBytes(16).toString('hex');
    response.setHeader('set-cookie', `${SESSION_COOKIE}=${id}; Path=/; HttpOnly`);
    return id;
  }
}
