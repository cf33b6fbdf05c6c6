import { LRUCache } from 'lru-cache';
import type { FetchedPage } from '../fetched-page.ts';
import { MAX_REMEMBERED_HOSTS } from './limits.ts';

const FLAT_LINK =
  /href=["']([^"'<>]{0,300}?[?&;])((?:mode|view|display|displaymode|layout)=(?:linear|flat))\b([^"'<>]{0,300})/gi;

/** The same for all of a site's thread pages. */
function formOf(url: string): string {
  const { origin, pathname, searchParams } = new URL(url);
  const names = [...searchParams.keys()];
  return `${origin}${pathname.replace(/[^/]*\d[^/]*/g, '*')}?${names[0] ?? ''}`;
}

const withParameter = (url: string, parameter: string): string => `${url}${url.includes('?') ? '&' : '?'}${parameter}`;

/** The parameter of a page's link to its own flat view. */
function flatParameterOf({ html, url }: FetchedPage): string | undefined {
  const { pathname, search } = new URL(url);
  const [id] = /\d+/.exec(pathname + search) ?? [];
  const isOwn = ([, before = '', , after = '']: string[]): boolean =>
    `${before}${after}`.split(/\D+/).includes(id ?? '') && URL.parse(before, url)?.host === new URL(url).host;
  return id && html.matchAll(FLAT_LINK).find(isOwn)?.[2];
}

/** A member may have chosen a threaded view, which shows one post at a time. This asks for the one that shows them all. */
export class FlatViews {
  readonly #parameters = new LRUCache<string, string>({ max: MAX_REMEMBERED_HOSTS });

  async fetch(url: string, fetchPage: (url: string) => Promise<FetchedPage>): Promise<FetchedPage> {
    const plain = url.replace(/#.*/s, '');
    let parameter = this.#parameters.get(formOf(plain));
    if (!parameter) {
      const page = await fetchPage(url);
      parameter = flatParameterOf(page);
      if (!parameter) return page;
      this.#parameters.set(formOf(plain), parameter);
    }
    if (new URL(plain).searchParams.has(parameter.replace(/=.*/, ''))) return fetchPage(url);
    const page = await fetchPage(withParameter(plain, parameter));
    // The pager carries the parameter on, and would then differ from a guest's.
    const carried = new RegExp(`(?:&amp;|[&;?])${parameter}(?=["'#]|$)|(?<=[?&;])${parameter}(?:&amp;|&)`, 'g');
    const without = (text: string): string => text.replace(carried, '');
    const body = Buffer.from(without(Buffer.from(page.body).toString('latin1')), 'latin1');
    return { ...page, requestedUrl: url, url: without(page.url), body, html: without(page.html) };
  }
}
