import { STATUS_CODES } from 'node:http';
import { PageTooDeepError, parsePage } from '../page/parse.ts';
import { type Wall, wallOf } from '../page/walls.ts';
import { decodeHtml } from '../text/charset.ts';
import { challengeStop, FetchError } from './errors.ts';
import type { Answer } from './exchange.ts';

/** Statuses under which challenge and sign-in pages are sent. */
const WALL_STATUSES: ReadonlySet<number> = new Set([400, 401, 403, 405, 406, 412, 418, 429, 503]);

export function wallIn({ bytes, headers }: Answer, url: URL): Wall | null {
  try {
    return wallOf(parsePage(decodeHtml(bytes, headers['content-type']).html, url.href));
  } catch (error) {
    if (error instanceof PageTooDeepError) return null;
    throw error;
  }
}

export function httpError(url: URL, status: number): FetchError {
  const name = STATUS_CODES[status];
  return new FetchError('http', url.href, `${url.href} answered HTTP ${status}${name ? ` (${name})` : ''}.`, {
    status,
  });
}

export const membersOnly = (url: URL, status?: number): FetchError =>
  new FetchError('sign-in', url.href, `${url.href} is only shown to those who sign in.`, status ? { status } : {});

/** Why an answer is not the page that was asked for, if its head or an error page says so. */
export function refusalIn(answer: Answer, url: URL): Error | null {
  const { status, headers } = answer;
  if (/challenge|captcha/i.test(`${headers['cf-mitigated']} ${headers['x-amzn-waf-action']}`)) {
    return challengeStop(url.href);
  }
  if (status >= 200 && status < 300) return null;
  const wall = WALL_STATUSES.has(status) ? wallIn(answer, url) : null;
  if (wall === 'challenge') return challengeStop(url.href);
  if (status === 401 || (status === 403 && (wall === 'sign-in' || wall === 'consent'))) return membersOnly(url, status);
  return httpError(url, status);
}
