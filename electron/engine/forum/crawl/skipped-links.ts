import type { SkippedLinks } from '../../../../shared/forum.ts';
import type { Page } from '../../page/parse.ts';
import { loadSkippedLinks } from '../../store/forums.ts';
import { FrontierTable } from '../../store/frontier.ts';
import type { Project } from '../../store/project.ts';
import type { Router } from '../rules/router.ts';

/** Links that never enter the frontier are far too many to keep, so they are counted, with a few examples. */
export type LinkTally = Record<string, SkippedLinks>;

const MAX_EXAMPLES = 12;

const LINK_REASONS = { otherSite: 'On another site', noRule: 'No rule matches' };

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

const shapeOf = (url: string): string => url.replace(/=[^&;]*/g, '').replace(/\/[^/?]*[\d-][^/?]*/g, '/*');

function addTo(tally: LinkTally, reason: string, count: number, urls: string[]): void {
  tally[reason] ??= { reason, count: 0, examples: [] };
  const { examples } = tally[reason];
  tally[reason].count += count;
  if (examples.length >= MAX_EXAMPLES) return;
  const shapes = new Set(examples.map(shapeOf));
  for (const url of urls) {
    if (examples.length < MAX_EXAMPLES && shapes.size < shapes.add(shapeOf(url)).size) examples.push(url);
  }
}

export function tallySkippedLinks(page: Page, router: Router): LinkTally {
  const origin = `${new URL(page.url).origin}/`;
  const skipped = page.links.map(({ url }) => url).filter((url) => !router.route(url));
  const groups = Map.groupBy(skipped, (url) => (url.startsWith(origin) ? LINK_REASONS.noRule : LINK_REASONS.otherSite));
  return Object.fromEntries(
    [...groups].map(([reason, urls]) => [
      reason,
      { reason, count: urls.length, examples: urls.slice(0, MAX_EXAMPLES * 2) },
    ]),
  );
}

export function mergeTally(total: LinkTally, page: LinkTally): void {
  for (const { reason, count, examples } of Object.values(page)) addTo(total, reason, count, examples);
}

/** The links that a forum's crawl has left, grouped by reason, the most first. */
export function skippedLinks(project: Project, forumId: number): SkippedLinks[] {
  const tally = loadSkippedLinks(project, forumId);
  for (const { state, cause, count, url } of new FrontierTable(project, forumId).tally()) {
    if (state === 'skipped') addTo(tally, SKIP_REASONS[cause as keyof typeof SKIP_REASONS] ?? 'Other', count, [url]);
  }
  return Object.values(tally).sort((a, b) => b.count - a.count);
}
