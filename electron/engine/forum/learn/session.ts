import type { Page } from '../../page/parse.ts';
import { windowTitleOf } from '../../page/posts/read/title.ts';
import { anyNumbered, plainHostOf, withoutParameters } from '../../url/address.ts';
import { isVisitorParameter } from '../../url/url.ts';
import type { Gathering } from './gathering.ts';

/** A session id is on most links; a few are written without it. */
const MIN_SHARE_OF_LINKS = 0.5;
const MIN_LINKS = 4;
/** A parameter whose value is long enough to be hard to guess. */
const TOKEN_PARAMETER = /(?<=[?&;])[\w-]+=(?=[^&;]*\d)[\w,-]{6,}(?=$|[&;])/g;

/** A board's id may be on most links of its page, but only what a site adds by itself is on nearly all. */
const MIN_SHARE_FOR_TRAIL = 0.8;

/** What `partsOf` finds in at least a share of a page's own links. */
function sharedByLinks(page: Page, share: number, partsOf: (url: string) => string[]): string[] {
  const urls = new Set(page.links.map(({ url }) => url).filter((url) => plainHostOf(url) === plainHostOf(page.url)));
  const least = Math.max(MIN_LINKS, share * urls.size);
  return [...Map.groupBy([...urls].flatMap(partsOf), (part) => part)].flatMap(([part, same]) =>
    same.length >= least ? part : [],
  );
}

/** The `name=value` parts that most of a page's own links carry alike, and that are not known to be session ids. */
const carriedParameters = (page: Page): string[] =>
  sharedByLinks(page, MIN_SHARE_OF_LINKS, (url) => url.match(TOKEN_PARAMETER) ?? []).filter(
    (part) => !isVisitorParameter(part),
  );

/** The parts that nearly all links carry, each with its number among its equals, as `name=value#0`. */
const trailOf = (page: Page): string[] =>
  sharedByLinks(page, MIN_SHARE_FOR_TRAIL, (url) => {
    const parts = withoutParameters(url).match(/(?<=[?&])[^&=]+=[^&]*/g) ?? [];
    return [...Map.groupBy(parts, (part) => part)].flatMap(([part, same]) => same.map((_, at) => `${part}#${at}`));
  });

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

/**
 * The names of parameters that pile up, where each link repeats those of its page and adds one more. The page is asked
 * for as a link to it would be written, and its links then carry more than before.
 */
export async function findPilingParameters(gathering: Gathering, page: Page): Promise<string[]> {
  const trail = trailOf(page).filter((part) => !gathering.ignored.has(nameOf(part)));
  if (trail.length === 0) return [];
  const plain = withoutParameters(page.url, new Set(trail.map(nameOf)));
  const query = trail.map((part) => part.split('#')[0]).join('&');
  const again = await gathering.readAgain(`${plain}${plain.includes('?') ? '&' : '?'}${query}`);
  const longer = again && windowTitleOf(again) === windowTitleOf(page) ? trailOf(again) : [];
  if (!trail.every((part) => longer.includes(part))) return [];
  return longer.filter((part) => !trail.includes(part)).map((part) => anyNumbered(nameOf(part)));
}
