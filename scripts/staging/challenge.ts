import { randomUUID } from 'node:crypto';
import { html } from '../../electron/demo/html.ts';
import { cookieOf, pageReply, type Reply, redirect, type Visit } from '../../electron/demo/http.ts';

const COOKIE = 'clearance';
const COOKIE_SECONDS = 24 * 3600;

const BODY = html`<form class="panel" method="post"><h1>Checking your browser</h1>
<p>Please verify that you are human to continue.</p><button class="button">I am human</button></form>`;

/** A challenge page in front of the whole forum, which a person answers with one click. */
export class Challenge {
  /** How many times it has been answered. */
  answers = 0;
  #clearance: string | null = null;

  /** Challenges every visitor, also those who answered before. */
  raise(): void {
    this.#clearance = randomUUID();
  }

  lift(): void {
    this.#clearance = null;
  }

  answer({ request, url, context }: Visit): Reply | null {
    if (this.#clearance === null || cookieOf(request, COOKIE) === this.#clearance) return null;
    if (request.method !== 'POST') return pageReply(context, { status: 403, title: 'Just a moment…', body: BODY });
    this.answers += 1;
    const cookie = `${COOKIE}=${this.#clearance}; Path=/; HttpOnly; Max-Age=${COOKIE_SECONDS}`;
    return redirect(url.href, { 'set-cookie': cookie });
  }
}
