import { type Element, isTag } from 'domhandler';
import { nextElementSibling } from 'domutils';
import { withoutParameters } from '../../../url/address.ts';
import { withoutRedirector } from '../../../url/redirector.ts';
import { childElements, isShorterThan, parentElement, textOf } from '../../dom.ts';
import type { Page } from '../../parse.ts';

/** A link that stands for a masked e-mail address holds the key to it. */
const MASKED_ADDRESS = /^[^?#]*\/(?:e-?mail-?protection|mailhide)\b/i;
const MAX_SHOWN_URL_LENGTH = 2000;

const withoutSession = (url: string): string =>
  url.includes('?') ? url.replace(/^[^#]*/, (whole) => withoutParameters(whole)) : url;

/** A reference made absolute, less any session id: that would leak into exports, and make each visit look like an edit. */
export function lastingUrl(reference: string | undefined, page: Page): string | null {
  const url = reference && reference !== '#' ? page.resolve(reference) : null;
  return url && !MASKED_ADDRESS.test(url) ? withoutSession(url) : null;
}

function meantUrl(reference: string | undefined, page: Page, shown?: () => string): string | null {
  const url = lastingUrl(reference, page);
  const target = url && withoutRedirector(url, shown);
  return target === url ? url : lastingUrl(target ?? undefined, page);
}

/** Where a member's link leads, past any redirector. */
export const targetOf = (link: Element, page: Page): string | null =>
  meantUrl(link.attribs.href, page, () => (isShorterThan(link, MAX_SHOWN_URL_LENGTH) ? textOf(link) : ''));

/** Lazy loading leaves a placeholder in `src`, so these come first. */
const LAZY_ATTRIBUTES = ['data-src', 'data-lazy-src', 'data-original', 'file'];
const PLACEHOLDER =
  /^(?:data:|about:|#?$)|(?:^|[/_-])(?:blank|spacer|placeholder|lazy(?:load)?|load(?:ing|er)|spinner|pixel|1x1|transparent|clear|none|empty|gr[ae]y)\.(?:gif|png|svg)(?:\?|$)/i;
const PICTURE_FILE = /^[^\s{[]{1,2000}\.(?:jpe?g|png|gif|webp|avif|svg)(?:[?#]\S{0,2000})?$/i;

/** The largest picture of a `srcset`. A comma ends an address only before a space. */
function largestIn(srcset: string | undefined): string | undefined {
  let best: { url: string; size: number } | undefined;
  for (const [, url = '', size = '1'] of srcset?.matchAll(/([^\s,]\S*)(?:(?<!,)\s+([\d.]+)[wx])?/g) ?? [])
    if (!best || Number(size) > best.size) best = { url: url.replace(/,$/, ''), size: Number(size) };
  return best?.url;
}

/** Where else a page keeps the address of a picture whose `src` is a placeholder. */
function standIns(image: Element): (string | undefined)[] {
  const { attribs } = image;
  const parent = parentElement(image);
  const next = nextElementSibling(image);
  const fallback = next?.name === 'noscript' ? next.children.find(isTag)?.attribs.src : undefined;
  const sets = [image, ...(parent?.name === 'picture' ? childElements(parent).slice(0, 1) : [])].flatMap((element) =>
    Object.entries(element.attribs).flatMap(([name, value]) => (name.endsWith('srcset') && largestIn(value)) || []),
  );
  const stated = Object.entries(attribs).flatMap(([name, value]) =>
    name.startsWith('data-') && !name.endsWith('srcset') && (/(?:src|url)$/.test(name) || PICTURE_FILE.test(value))
      ? value
      : [],
  );
  return [fallback, ...stated, ...sets].filter((reference) => reference && !PLACEHOLDER.test(reference));
}

/** The absolute address of an image or other embedded file. */
export function sourceOf(element: Element, page: Page): string | null {
  const { attribs } = element;
  const others = element.name === 'img' && PLACEHOLDER.test(attribs.src ?? '') ? standIns(element) : [];
  for (const reference of [...LAZY_ATTRIBUTES.map((name) => attribs[name]), ...others, attribs.src]) {
    const url = meantUrl(reference, page);
    if (url) return url;
  }
  return null;
}
