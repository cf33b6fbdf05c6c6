import { carriedParameters, nameOf, sharedByLinks } from '../../page/carried-parameters.ts';
import type { Page } from '../../page/parse.ts';
import { windowTitleOf } from '../../page/posts/read/title.ts';
import { anyNumbered, withoutParameters } from '../../url/address.ts';
import type { Gathering } from './gathering.ts';

/** A board's id may be on most links of its page, but only what a site adds by itself is on nearly all. */
const NEARLY_ALL = 0.8;

/** The parts that nearly all links carry, each with its number among its equals, as `name=value#0`. */
const partsOnAllLinks = (page: Page): string[] =>
  sharedByLinks(page, NEARLY_ALL, (url) => {
    const parts = withoutParameters(url).match(/(?<=[?&])[^&=]+=[^&]*/g) ?? [];
    return [...Map.groupBy(parts, (part) => part)].flatMap(([part, same]) => same.map((_, at) => `${part}#${at}`));
  });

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
  const carried = partsOnAllLinks(page).filter((part) => !gathering.ignored.has(nameOf(part)));
  if (carried.length === 0) return [];
  const plain = withoutParameters(page.url, new Set(carried.map(nameOf)));
  const query = carried.map((part) => part.split('#')[0]).join('&');
  const again = await gathering.readAgain(`${plain}${plain.includes('?') ? '&' : '?'}${query}`);
  const longer = again && windowTitleOf(again) === windowTitleOf(page) ? partsOnAllLinks(again) : [];
  if (!carried.every((part) => longer.includes(part))) return [];
  return longer.filter((part) => !carried.includes(part)).map((part) => anyNumbered(nameOf(part)));
}
