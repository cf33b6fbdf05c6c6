import type { Element } from 'domhandler';
import type { Page } from '../parse.ts';
import { sourceOf } from './body-html.ts';
import { HINTS, namesOf } from './hints.ts';
import { lastingUrl } from './lasting-url.ts';
import { subtreeOf } from './tree.ts';

const ATTACHMENT_URL = /attach|\/uploads?\/|download\/|[?&;]action=download/i;
const NOT_AN_ATTACHMENT = /avatar|profile|icon|smil|emoji|\/images\/|\/styles?\//i;

/** The files attached to a post. Sites list them inside its body or below it. */
export function attachmentsOf(record: Element, page: Page): string[] {
  const isOthers = (element: Element): boolean =>
    element.name === 'blockquote' || (element.name === 'div' && HINTS.signature.test(namesOf(element)));
  const urls = new Set<string>();
  for (const element of subtreeOf(record, isOthers)) {
    if (element.name !== 'a' && element.name !== 'img') continue;
    const { href, src, download } = element.attribs;
    const reference = href ?? src ?? '';
    // A linked image is the thumbnail of what it links to, and an uploaded one is already among the post's images.
    const isAttached =
      element.name === 'a'
        ? download !== undefined || ATTACHMENT_URL.test(reference)
        : /attach|download\//i.test(reference) && (element.parent as Element).name !== 'a';
    if (!isAttached || NOT_AN_ATTACHMENT.test(reference)) continue;
    const url = href ? lastingUrl(href, page) : sourceOf(element, page);
    if (url) urls.add(url);
  }
  return [...urls];
}
