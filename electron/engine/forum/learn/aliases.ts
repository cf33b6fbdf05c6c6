import { shareOf } from '../../numbers.ts';
import type { Page } from '../../page/parse.ts';
import { Pattern } from '../recipe/pattern.ts';
import type { PlacedLink } from './columns.ts';
import type { Explorer } from './explorer.ts';
import type { Sample } from './gathering.ts';

/** One link of a shape may be a mention of another thread; several of a page's own are its posts' permalinks. */
const MIN_PERMALINKS = 2;
/** Short threads have too few posts to show it. */
const PERMALINKED_SHARE = 0.3;

/** The addresses that a page gives as its own. */
export function ownUrls(page: Page): string[] {
  const canonical = page.elements.find(({ name, attribs }) => name === 'link' && attribs.rel === 'canonical');
  return [page.url, (canonical && page.linkOf(canonical)?.url) || page.url];
}

/**
 * Whether links of a further shape only lead to threads that are known by another, as permalinks and last-post links
 * do. Following them would fetch each thread once for every post.
 */
export function isAliasShape(
  explorer: Explorer,
  shape: { pattern: string; examples: PlacedLink[] },
  known: string[],
): boolean {
  const { sampler } = explorer;
  const pattern = new Pattern(shape.pattern);
  const patterns = known.map((source) => new Pattern(source));
  const isKnown = (url: string): boolean => {
    const address = sampler.addressOf(url);
    return !pattern.match(address) && patterns.some((one) => one.match(address));
  };
  const targets = shape.examples.flatMap(({ url }) => sampler.known(url) ?? []);
  if (targets.some(({ page }) => ownUrls(page).some(isKnown))) return true;

  const hasPermalinks = (sample: Sample): boolean => {
    const elsewhere = new Set(
      sampler.samples.flatMap((other) => (other === sample ? [] : explorer.linksOf(other).map((link) => link.address))),
    );
    const own = explorer
      .linksOf(sample)
      .filter(({ address, box }) => !box.inMargin && pattern.match(address) && !elsewhere.has(address));
    return new Set(own.map((link) => link.address)).size >= MIN_PERMALINKS;
  };
  const threads = [...explorer.kinds].flatMap(([sample, kind]) => (kind === 'thread' ? sample : []));
  return shareOf(threads, hasPermalinks) >= PERMALINKED_SHARE;
}
