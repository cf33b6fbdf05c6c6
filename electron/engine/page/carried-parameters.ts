import { plainHostOf } from '../url/address.ts';
import { isVisitorParameter } from '../url/url.ts';
import type { Page } from './parse.ts';

/** A session id is on most links; a few are written without it. */
const MIN_SHARE_OF_LINKS = 0.5;
const MIN_LINKS = 4;
/** A parameter whose value is long enough to be hard to guess. */
const TOKEN_PARAMETER = /(?<=[?&;])[\w-]+=(?=[^&;]*\d)[\w,-]{6,}(?=$|[&;])/g;

export const nameOf = (part: string): string => part.split('=', 1)[0] ?? '';

export const tokensIn = (url: string): string[] => url.match(TOKEN_PARAMETER) ?? [];

/** What `partsOf` finds in at least a share of a page's own links. */
export function sharedByLinks(page: Page, share: number, partsOf: (url: string) => string[]): string[] {
  const urls = new Set(page.links.map(({ url }) => url).filter((url) => plainHostOf(url) === plainHostOf(page.url)));
  const least = Math.max(MIN_LINKS, share * urls.size);
  return [...Map.groupBy([...urls].flatMap(partsOf), (part) => part)].flatMap(([part, same]) =>
    same.length >= least ? part : [],
  );
}

/** The `name=value` parts that most of a page's own links carry alike, and that are not known to be session ids. */
export const carriedParameters = (page: Page): string[] =>
  sharedByLinks(page, MIN_SHARE_OF_LINKS, tokensIn).filter((part) => !isVisitorParameter(part));
