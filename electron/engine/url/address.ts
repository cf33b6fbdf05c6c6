import { isVisitorParameter, urlKey } from './url.ts';

/** Where the path starts in an absolute URL. */
const pathStart = (url: string): number => url.indexOf('/', url.indexOf('//') + 2);

/** The scheme, host and port of an absolute URL, without parsing it. */
export const originOf = (url: string): string => (pathStart(url) < 0 ? url : url.slice(0, pathStart(url)));

/** A forum's host is the same with or without `www.`, and under either scheme. */
export const plainHostOf = (url: string): string =>
  originOf(url)
    .replace(/^https?:\/\/(?:[^@]*@)?(?:www\.)?/i, '')
    .toLowerCase();

/** A parameter's name with `*` for its number, under which all that are so numbered can be ignored. */
export const anyNumbered = (name: string): string => name.replace(/\d+/, '*');

/** Drops session ids, trackers and the parameters named, and leaves the rest as they were spelled. */
export function withoutParameters(url: string, names?: ReadonlySet<string>): string {
  const start = url.indexOf('?');
  if (start < 0) return url;
  const isNamed = (name: string): boolean => !!names?.size && (names.has(name) || names.has(anyNumbered(name)));
  const kept = url
    .slice(start)
    .replace(/[?&;](([^=&;]*)[^&;]*)/g, (whole, part: string, name: string) =>
      isNamed(name) || isVisitorParameter(part) ? '' : whole,
    );
  return url.slice(0, start) + (/^[?&;]*$/.test(kept) ? '' : kept.replace(/^[&;]/, '?'));
}

function decodeLetters(escapes: string): string {
  try {
    return decodeURIComponent(escapes);
  } catch {
    // A legacy charset, which stays escaped.
    return escapes;
  }
}

/** What patterns are matched against: the path and query in one spelling, with letters of any script readable. */
export function addressOf(url: string): string {
  const key = urlKey(url);
  return key.slice(pathStart(key)).replace(/(?:%[89A-F][0-9A-F])+/gi, decodeLetters);
}

const FILE =
  /\.(?:jpe?g|png|gif|webp|svg|pdf|zip|gz|rar|7z|exe|mp[34]|txt|xml|rss|atom|json|css|js)$|=(?:rss\d?|atom)(?:[&;]|$)/i;

export const namesFile = (url: string): boolean => FILE.test(url);
