import { randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { html } from '../../electron/demo/html.ts';
import { cookieOf, pageReply, type Reply, redirect, type Visit } from '../../electron/demo/http.ts';
import { loginPage } from '../../electron/demo/markup/other-pages.ts';
import type { Context } from '../../electron/demo/markup/views.ts';
import type { Site } from '../../electron/demo/site.ts';

const COOKIE = 'member';
const COOKIE_SECONDS = 30 * 24 * 3600;
const ACTION_PATH = '/account';

const MEMBER_LINKS: Context['memberLinks'] = {
  account: html`<a href="${ACTION_PATH}?do=markread">Mark all read</a> <a href="${ACTION_PATH}?do=logout">Log out</a>`,
  forPost: (id) =>
    html`<a href="${ACTION_PATH}?do=vote&amp;post=${id}">Vote up</a> <a href="${ACTION_PATH}?do=delete&amp;post=${id}">Delete</a>`,
};

/** Signing in, with a real form. A member is shown links that act, which a crawler must never follow. */
export class Members {
  readonly username = 'demo';
  readonly password = 'demo';
  /** While true, a guest gets the login form in place of any page. */
  isRequired = false;
  /** The acting links that were fetched. */
  readonly actions: string[] = [];
  readonly #sessions = new Set<string>();
  readonly #site: Site;

  constructor(site: Site) {
    this.#site = site;
  }

  /** Starts a session without the form, and returns its cookie. */
  signIn(): { name: string; value: string } {
    const value = randomUUID();
    this.#sessions.add(value);
    return { name: COOKIE, value };
  }

  expireSessions(): void {
    this.#sessions.clear();
  }

  async answer({ request, url, place, context }: Visit): Promise<Reply | null> {
    const entry = context.links.to('entry');
    const session = cookieOf(request, COOKIE) ?? '';
    if (url.pathname === ACTION_PATH) {
      this.actions.push(url.pathname + url.search);
      if (url.searchParams.get('do') === 'logout') this.#sessions.delete(session);
      return redirect(entry);
    }
    if (place?.name === 'login' && request.method === 'POST') {
      const form = new URLSearchParams(await text(request));
      if (form.get('username') !== this.username || form.get('password') !== this.password) return this.#wall(context);
      return redirect(entry, {
        'set-cookie': `${COOKIE}=${this.signIn().value}; Path=/; HttpOnly; Max-Age=${COOKIE_SECONDS}`,
      });
    }
    if (this.#sessions.has(session)) context.memberLinks = MEMBER_LINKS;
    else if (this.isRequired) return this.#wall(context);
    return null;
  }

  #wall(context: Context): Reply {
    const { login, mustLogIn } = context.words;
    return pageReply(context, this.#site.framed(context, login, loginPage(context, mustLogIn)));
  }
}
