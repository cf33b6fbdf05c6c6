import type { LayoutType } from '../../../../shared/model.ts';
import { bareHostOf } from '../../../../shared/url.ts';
import { mayAct } from '../../net/actions.ts';
import { textOf } from '../../page/dom.ts';
import { linkGroups } from '../../page/lists/link-groups.ts';
import type { Page } from '../../page/parse.ts';
import { namesFile } from '../../url/address.ts';
import { urlKey } from '../../url/url.ts';

/** Links whose URLs have one shape, and so probably lead to one type of page. */
interface Kin {
  urls: string[];
  reads: number;
  failures: number;
  /** Whether they were the titles of some page's main list, as boards and threads are. */
  areTitles: boolean;
}

/** After this many of its links failed, a shape is taken to be closed, as profiles often are to guests. */
const MAX_FAILURES = 2;

/** A URL with its numbers and slugs blanked. It need only be right often: it decides what is read first. */
export function shapeOf(url: string): string {
  const { pathname, search } = new URL(urlKey(url));
  return (pathname + search)
    .replace(/(?<=\/\d+\/)[^/?]+(?=\/?(?:\?|$))|(?<=\/)[^/?]+\.\d+(?=[/?]|$)|[\w%]+(?:-[\w%]+){3,}/g, '*')
    .replace(/\d+/g, '0');
}

/** The links of one forum that have been seen and not read. */
export class UnreadLinks {
  readonly #byShape = new Map<string, Kin>();
  readonly #seen = new Set<string>();

  addFrom(page: Page): void {
    const titles = new Set(linkGroups(page)[0]?.links.map(({ url }) => url));
    this.#seen.add(urlKey(page.url));
    for (const { url, element } of page.links) {
      const isWanted = bareHostOf(url) === bareHostOf(page.url) && !namesFile(url) && !mayAct(url, textOf(element));
      if (!isWanted || this.#seen.has(urlKey(url))) continue;
      this.#seen.add(urlKey(url));
      const kin = this.#byShape.get(shapeOf(url)) ?? { urls: [], reads: 0, failures: 0, areTitles: false };
      kin.urls.push(url);
      kin.areTitles ||= titles.has(url);
      this.#byShape.set(shapeOf(url), kin);
    }
  }

  noteFailure(url: string): void {
    const kin = this.#byShape.get(shapeOf(url));
    if (kin) kin.failures += 1;
  }

  /** Takes the link most likely to lead to a `needed` page. `typeOf` tells what a shape has led to so far. */
  take(needed: LayoutType, typeOf: (shape: string) => LayoutType | undefined): string | undefined {
    // Other pages should differ from each other, so there an untried shape comes before a proven one.
    const rank = (shape: string, kin: Kin): number => {
      const isUntried = typeOf(shape) === undefined && kin.reads === 0;
      const isPromising = isUntried && kin.areTitles !== (needed === 'other');
      const isProven = typeOf(shape) === needed;
      const preferences = needed === 'other' ? [isPromising, isProven] : [isProven, isPromising];
      return [...preferences, isUntried, true].indexOf(true);
    };
    const [best] = [...this.#byShape]
      .filter(([, kin]) => kin.urls.length > 0 && kin.failures < MAX_FAILURES)
      .sort((a, b) => rank(...a) - rank(...b) || a[1].reads - b[1].reads)
      .map(([, kin]) => kin);
    if (best) best.reads += 1;
    return best?.urls.shift();
  }
}
