import type { FieldAgreement } from '../../../../shared/agreement.ts';
import type { FetchedPage } from '../../fetched-page.ts';
import { contains, textOf } from '../../page/dom.ts';
import { parsePage } from '../../page/parse.ts';
import type { LocatedPost } from '../../page/posts/read/locate.ts';
import type { ListedThread, ThreadSample } from '../../page/posts/sample.ts';
import { readSample, sampleAgreement } from '../../page/posts/sample-reading.ts';
import { threadSample } from '../lists/thread-samples.ts';
import type { Router } from '../recipe/router.ts';
import { type Unexplained, unexplainedIn } from './unexplained.ts';

/** A stored thread page, not yet parsed, with its row. */
export interface StoredSample extends Pick<FetchedPage, 'html' | 'url' | 'servedAt' | 'dates'> {
  listed: ListedThread | undefined;
}

/** What one page shows of having been misread. */
export interface PageSigns extends Unexplained {
  posts: number;
  postsMissingYear: number;
  /** Whether its posts stand in a `<noscript>`. */
  isFallback: boolean;
  /** Whether it has a `<time>` that is left for a script to fill. */
  hasEmptyTime: boolean;
}

/** What some stored pages show when they are read again. Plain data, since a worker makes it. */
export interface Glance {
  /** Those that the template does not fit are left out: they were read without it, and have a note of their own. */
  pages: PageSigns[];
  starter: FieldAgreement | undefined;
}

export const parsedSample = (router: Router, { html, url, servedAt, dates, listed }: StoredSample): ThreadSample => ({
  ...threadSample(router, { page: parsePage(html, url), servedAt }, listed),
  dates,
});

/** A time that is read without its year is put in the last twelve months. */
function missesItsYear({ time }: LocatedPost): boolean {
  if (!time?.value.iso) return false;
  const line = textOf(time.element);
  const at = line.indexOf(time.value.text);
  const after = at < 0 ? '' : line.slice(at + time.value.text.length);
  const year = /^[ ,]*(?:[A-Z]{2,5} |[+-]\d{4} )?((?:19|20)\d\d)\b/.exec(after)?.[1];
  return !!year && !time.value.iso.startsWith(year);
}

export function glanceAt(router: Router, samples: StoredSample[]): Glance {
  const { template, dates } = router.recipe;
  const readings = samples
    .flatMap((sample) => (template ? readSample(parsedSample(router, sample), template, dates) : []))
    .filter(({ content }) => content.posts.length > 0);
  const unexplained = unexplainedIn(readings, router);
  return {
    pages: readings.map(({ page, located }, at) => ({
      ...(unexplained[at] as Unexplained),
      posts: located.length,
      postsMissingYear: located.filter(missesItsYear).length,
      isFallback: page.named('noscript').some((element) => located.some(({ body }) => contains(element, body))),
      hasEmptyTime: page.named('time').some((element) => !textOf(element)),
    })),
    starter: sampleAgreement(readings).starter,
  };
}
