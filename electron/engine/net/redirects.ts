import type { Answer } from './exchange.ts';

const REDIRECT_STATUSES: ReadonlySet<number> = new Set([301, 302, 303, 307, 308]);
/** A page that only forwards is small, and does not linger. Others refresh to time a session out, or to update. */
const MAX_FORWARDING_BYTES = 8192;
const MAX_FORWARDING_SECONDS = 10;

/** Where an HTTP redirect leads, as written. */
export function locationOf({ status, headers }: Pick<Answer, 'status' | 'headers'>): string | null {
  if (!REDIRECT_STATUSES.has(status) || headers.location === undefined) return null;
  // Node reads a header as Latin-1. Escaping its bytes one by one keeps them as the site sent them.
  return headers.location.replace(/[\x80-\xff]/g, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`);
}

function metaRefresh(bytes: Buffer): string | undefined {
  const start = bytes.toString('utf8', 0, MAX_FORWARDING_BYTES);
  if (!/refresh/i.test(start)) return undefined;
  const tags = start.replace(/<!--.*?(?:-->|$)|<(noscript|script)\b.*?(?:<\/\1|$)/gis, '').match(/<meta\s[^<>]*/gi);
  const tag = tags?.find((each) => /http-equiv\s*=\s*["']?refresh/i.test(each));
  const content = /\scontent\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))/i.exec(tag ?? '');
  return (content?.[1] ?? content?.[2] ?? content?.[3])?.replace(/&(?:amp|#0*38);/gi, '&');
}

/** Where a page that only forwards leads, by a Refresh header or its meta tag. */
export function refreshOf({ headers, bytes }: Pick<Answer, 'headers' | 'bytes'>, url: URL): string | null {
  const refresh = headers.refresh ?? metaRefresh(bytes) ?? '';
  const [, seconds, target] = /^\s*([\d.]+)\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i.exec(refresh) ?? [];
  const longestWait = bytes.length > MAX_FORWARDING_BYTES ? 0 : MAX_FORWARDING_SECONDS;
  if (!target || !(Number(seconds) <= longestWait)) return null;
  return URL.parse(target, url.href)?.href.split('#')[0] === url.href ? null : target;
}
