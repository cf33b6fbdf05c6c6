import type { Page } from '../../page/parse.ts';
import { windowTitleOf } from '../../page/posts/read/title.ts';
import { plainHostOf, withoutParameters } from '../../url/address.ts';
import { isVisitorParameter } from '../../url/url.ts';
import type { Gathering } from './gathering.ts';

/** A session id is on most links; a few are written without it. */
const MIN_SHARE_OF_LINKS = 0.5;
const MIN_LINKS = 4;
/** A parameter whose value is long enough to be hard to guess. */
const TOKEN_PARAMETER = /(?<=[?&;])[\w-]+=(?=[^&;]*\d)[\w,-]{6,}(?=$|[&;])/g;

/** The `name=value` parts that most of a page's own links carry alike, and that are not known to be session ids. */
function carriedParameters(page: Page): string[] {
  const urls = new Set(page.links.map(({ url }) => url).filter((url) => plainHostOf(url) === plainHostOf(page.url)));
  const parts = [...urls].flatMap((url) => url.match(TOKEN_PARAMETER) ?? []);
  const least = Math.max(MIN_LINKS, MIN_SHARE_OF_LINKS * urls.size);
  return [...Map.groupBy(parts, (part) => part)]
    .filter(([part, same]) => same.length >= least && !isVisitorParameter(part))
    .map(([part]) => part);
}

const nameOf = (part: string): string => part.split('=', 1)[0] ?? '';

/**
 * The names of a site's own session parameters. A tenant's or a board's id may be on every link too, so the page is
 * asked for again without the suspects: a session id then changes, or goes once a cookie has taken over.
 */
export async function findSessionParameters(gathering: Gathering, page: Page): Promise<string[]> {
  const suspects = carriedParameters(page);
  if (suspects.length === 0) return [];
  const again = await gathering.readAgain(withoutParameters(page.url, new Set(suspects.map(nameOf))));
  if (!again || windowTitleOf(again) !== windowTitleOf(page)) return [];
  const kept = carriedParameters(again);
  return suspects.filter((part) => !kept.includes(part)).map(nameOf);
}
