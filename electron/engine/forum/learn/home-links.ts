import { isSignInUrl, mayAct } from '../../net/actions.ts';
import { boxesOf } from '../../page/boxes.ts';
import { textOf } from '../../page/dom.ts';
import type { Link, Page } from '../../page/parse.ts';
import { trailOf } from '../../page/trail.ts';
import { plainHostOf } from '../../url/address.ts';
import { siteOf } from '../../url/url.ts';
import { COMMUNITY_WORDS, FORUM_WORDS, Q_AND_A_WORDS, wholeWords } from '../../words/forum.ts';

export interface HomeLink {
  url: string;
  /** False if only a word in its text speaks for it, as for "Forum statistics". */
  isLikely: boolean;
}

const HOME_WORDS = [FORUM_WORDS, COMMUNITY_WORDS, Q_AND_A_WORDS].join('|');
export const FORUM_TEXT = wholeWords(HOME_WORDS);
/** The last part of a URL that names a forum, or the host's first label. */
const FORUM_URL = new RegExp(
  `[/=](?:${HOME_WORDS})(?:\\.\\w+|/(?:index\\.\\w+)?)?$|//(?:${HOME_WORDS})\\.[^/]+/$`,
  'iu',
);
/** Where a forum opens on its recent threads, its menu calls the list of boards so. */
const INDEX_TEXT = /^(?:index|[íi]ndice|übersicht)$/i;
const DEFAULT_DOCUMENT = /(?<=\/)(?:index|default|home|main)\.\w+$/i;
/** "Community forums index" fits; a title that mentions a forum mostly does not. */
const MAX_NAME_LENGTH = 30;
/** A trail starts at the site's home, and the forum's home is seldom further down than this. */
const MAX_TRAIL_STEPS = 3;

/** In pixels. Counters, buttons, banners and most videos are smaller one way or the other. */
const MIN_FRAME_SIZE = 400;
/** A page around a frame has a greeting and a menu at most. */
const MAX_SHELL_PROSE = 300;
const MAX_SHELL_LINKS = 20;

/** A URL without its default document: `/forum/` and `/forum/index.php` are one page. */
export const folderForm = (url: string): string => url.replace(DEFAULT_DOCUMENT, '').replace(/\/$/, '');

/** The links that are safe to try, on the page's site, sub-domains included. */
export function siteLinks(page: Page): Link[] {
  const site = siteOf(page.url);
  const isOnSite = (url: string): boolean => plainHostOf(url) === plainHostOf(page.url) || siteOf(url) === site;
  return page.links.filter(
    ({ url, element }) => isOnSite(url) && !mayAct(url, textOf(element)) && !isSignInUrl(new URL(url)),
  );
}

/** The links of a page that may lead to the forum's home, the likeliest first. `clean` drops session ids. */
export function homeLinks(page: Page, clean: (url: string) => string): HomeLink[] {
  const own = clean(page.url).replace(/^https?:\/\/(www\.)?/, '');
  const links = siteLinks(page);
  const inTrail = trailOf(page);
  const trail = links.filter((link) => inTrail.has(link.element)).map((link) => clean(link.url));
  const steps = [...new Set(trail)].slice(0, MAX_TRAIL_STEPS);
  const rated = [...Map.groupBy(links, (link) => clean(link.url))].map(([url, same]) => {
    const folder = folderForm(url).replace(/^https?:\/\/(www\.)?/, '');
    // A folder that ends in a number is an archive, a board or a thread.
    const isAbove = (own.startsWith(`${folder}/`) || own.startsWith(`${folder}?`)) && !/\/\d+$|[?]/.test(folder);
    const texts = same.map(({ element }) => textOf(element));
    const isPlain = !/\d/.test(url.replace(/^.*?\/\/[^/]*/, '').replace(/\/[a-z]+\d\//gi, ''));
    const isNamed =
      FORUM_URL.test(url) || (isPlain && texts.some((text) => text.length <= MAX_NAME_LENGTH && FORUM_TEXT.test(text)));
    const isStep = steps.includes(url) && (isPlain || steps.indexOf(url) === 0);
    const isIndex = isPlain && texts.some((text) => INDEX_TEXT.test(text));
    const signs =
      2 * (Number(isAbove) + Number(isStep) + Number(isIndex)) + Number(isNamed) + Number(FORUM_URL.test(url));
    return { url, signs, merit: signs + Math.min(same.length, 5) / 10 };
  });
  return rated
    .filter(({ signs }) => signs > 0)
    .sort((a, b) => b.merit - a.merit)
    .map(({ url, signs }) => ({ url, isLikely: signs > 1 }));
}

/** What a page shows in frames that may hold a forum. A frame from another site counts only if the page is little else. */
export function framedUrls(page: Page): string[] {
  const isShell = (): boolean => (boxesOf(page)[0]?.prose ?? 0) <= MAX_SHELL_PROSE;
  return page.elements.flatMap(({ name, attribs }) => {
    const url = (name === 'frame' || name === 'iframe') && attribs.src && page.resolve(attribs.src)?.split('#')[0];
    if (!url || mayAct(url) || isSignInUrl(new URL(url))) return [];
    const sizes = [attribs.width, attribs.height, /(?<![-\w])height:\s*(\w+%?)/.exec(attribs.style ?? '')?.[1]];
    const isSmall = sizes.some((size = '') => /^\d+(?:px)?$/.test(size) && Number.parseInt(size, 10) < MIN_FRAME_SIZE);
    const isNamed = FORUM_TEXT.test(`${url} ${attribs.id} ${attribs.name} ${attribs.title}`);
    const isNear = plainHostOf(url) === plainHostOf(page.url) || siteOf(url) === siteOf(page.url);
    return name === 'frame' || (!isSmall && (isNear || isNamed || (isShell() && page.links.length <= MAX_SHELL_LINKS)))
      ? url
      : [];
  });
}

/** The folders above a page, the nearest first, for a site whose pages do not link to its home. */
export function foldersAbove(url: string): string[] {
  const { origin, pathname } = new URL(url);
  const segments = pathname.split('/').slice(0, -1);
  return segments.map((_, at) => `${origin}${segments.slice(0, segments.length - at).join('/')}/`);
}
