import querystring from 'node:querystring';

/** What sites call the page that sends a visitor on, or fetches a picture for them. */
const WORDS =
  'redir(?:ect(?:or|ing|[_-]?to)?)?|away|out(?:go|going|bound|link)?|go(?:to)?|leav(?:e|ing)|exit|jump|de?ref(?:er(?:r?er)?)?|' +
  '(?:ext(?:ernal)?|safe)[_-]?(?:link|url|redirect)s?|external|link(?:s|filter|[_-]confirmation)?|url|click|track|proxy|camo|anonym|[lr]';
/** As the last name in the path, as the first in the host, or as the action in the query. */
const REDIRECTOR = new RegExp(
  `^[^?]*/(?:${WORDS})(?:\\.[a-z]{2,4})?/?(?:\\?|$)|^https?://(?:${WORDS})\\.[^/]*/(?:\\?|$)|[?&;](?:action|do|app|mod|module|act)=(?:${WORDS})(?:[&;]|$)|^https?://[^/]*/\\?$`,
  'i',
);
/** An address after a mark of the outer one: plain, percent-encoded, or in base 64. */
const INNER_ADDRESS = /[?=/](https?:\/\/|https?%3a|aHR0c[HD])/i;
/** A forum's own redirector may lead to an advertiser's, and that to a shop's. */
const MAX_HOPS = 3;

function innerAddress(url: string): { outer: string; target: string } | null {
  const found = INNER_ADDRESS.exec(url);
  if (!found) return null;
  const outer = url.slice(0, found.index + 1);
  const rest = url.slice(found.index + 1);
  const isPlain = found[1]?.endsWith('//');
  // A plain address with a query of its own takes all that follows.
  const value = isPlain && /^[^&]*\?/.test(rest) ? rest : rest.replace(isPlain ? /&.*/ : /[&#].*/, '');
  const decoded = isPlain ? value : querystring.unescape(value);
  const target = URL.parse(/^http/i.test(decoded) ? decoded : Buffer.from(decoded, 'base64').toString());
  return target && /^https?:$/.test(target.protocol) ? { outer, target: target.href } : null;
}

const withoutScheme = (address: string): string => address.replace(/^https?:\/\/|\/$/g, '');

/**
 * The address that a redirector's URL holds. Other URLs hold one too (an archive's, a share button's, a sign-in page's),
 * so it must be named like a redirector, or the link must show that address as its text.
 */
export function withoutRedirector(url: string, shown?: () => string): string {
  let at = url;
  for (let hop = 0; hop < MAX_HOPS; hop++) {
    const inner = innerAddress(at);
    if (!inner || /share/i.test(inner.outer)) break;
    if (!REDIRECTOR.test(inner.outer) && withoutScheme(shown?.() ?? '') !== withoutScheme(inner.target)) break;
    at = inner.target;
  }
  return at;
}
