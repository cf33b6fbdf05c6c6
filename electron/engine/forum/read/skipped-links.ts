import type { SkippedLinks } from '../../../../shared/forum.ts';
import type { Page } from '../../page/parse.ts';
import { loadSkippedLinks } from '../../store/forums.ts';
import { FrontierTable } from '../../store/frontier.ts';
import type { Project } from '../../store/project.ts';
import { addressOf, originOf } from '../../url/address.ts';
import { blanked } from '../../url/fields.ts';
import type { Route, Router } from '../recipe/router.ts';

/** Links that never enter the frontier are far too many to keep, so they are counted, with a few examples. */
export type LinkTally = Record<string, SkippedLinks>;

const MAX_EXAMPLES = 12;

const LINK_REASONS = { otherSite: 'On another site', offPath: 'Not on the way to new posts' };
/** A site's pages repeat the same kinds of link, so examples are taken from one thread page in so many. */
const SAMPLED_PAGES = 20;

/** Why URLs that did enter the frontier were left. */
export const SKIP_REASONS = {
  robots: 'Forbidden by robots.txt',
  acts: 'May act in your name',
  'private-address': 'Leads to a private address',
  'redirect-refused': 'Redirects to a page that is already fetched, or off the path',
  'not-html': 'Not a web page',
  'bad-url': 'Not a usable address',
  repeat: 'Repeats another page',
  dates: 'Outside the chosen dates',
  gone: 'No longer on the site',
} as const;

const shapeOf = (url: string): string => originOf(url) + blanked(addressOf(url));

function addTo(tally: LinkTally, reason: string, count: number, urls: string[]): void {
  tally[reason] ??= { reason, count: 0, examples: [] };
  const { examples } = tally[reason];
  tally[reason].count += count;
  if (examples.length >= MAX_EXAMPLES || urls.length === 0) return;
  const shapes = new Set(examples.map(shapeOf));
  for (const url of urls) {
    if (examples.length < MAX_EXAMPLES && shapes.size < shapes.add(shapeOf(url)).size) examples.push(url);
  }
}

export type LinkCounts = Record<keyof typeof LINK_REASONS, { count: number; examples: string[] }>;

const NOT_A_PAGE = /^\s*(?:#|$|(?!https?:)[a-z]+:)/i;

/** Counts the links that the crawl leaves. From a thread page it follows only `flips`, so most need not even be resolved. */
export function countSkippedLinks(page: Page, router: Router, flips: Route[] | null, pagesBefore: number): LinkCounts {
  const { host } = new URL(page.url);
  const isElsewhere = (href: string): boolean => /^(?:https?:)?\/\//i.test(href) && !href.includes(`//${host}`);
  const hrefs = page
    .named('a')
    .map(({ attribs }) => attribs.href ?? '')
    .filter((href) => !NOT_A_PAGE.test(href));
  const elsewhere = hrefs.filter(isElsewhere).length;

  const isSampled = !flips || pagesBefore % SAMPLED_PAGES === 0;
  const unrouted = isSampled ? page.links.map(({ url }) => url).filter((url) => !router.route(url)) : [];
  const followed = flips?.length ?? page.links.length - unrouted.length;
  return {
    otherSite: { count: elsewhere, examples: unrouted.filter(isElsewhere) },
    offPath: {
      count: Math.max(0, hrefs.length - elsewhere - followed),
      examples: unrouted.filter((url) => !isElsewhere(url)),
    },
  };
}

export function mergeTally(total: LinkTally, counts: LinkCounts): void {
  for (const [name, reason] of Object.entries(LINK_REASONS)) {
    const { count, examples } = counts[name as keyof LinkCounts];
    if (count > 0) addTo(total, reason, count, examples);
  }
}

/** The links that a forum's crawl has left, grouped by reason, the most first. */
export function skippedLinks(project: Project, forumId: number): SkippedLinks[] {
  const tally = loadSkippedLinks(project, forumId);
  for (const { state, cause, count, url } of new FrontierTable(project, forumId).tally()) {
    if (state === 'skipped') addTo(tally, SKIP_REASONS[cause as keyof typeof SKIP_REASONS] ?? 'Other', count, [url]);
  }
  return Object.values(tally).sort((a, b) => b.count - a.count);
}
