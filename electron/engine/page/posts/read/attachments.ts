import type { Element } from 'domhandler';
import { closest, parentElement, subtreeOf } from '../../dom.ts';
import { HINTS, namesOf } from '../../hints.ts';
import type { Page } from '../../parse.ts';
import { lastingUrl, sourceOf } from './lasting-url.ts';

const ATTACHED_FILE = /attach|download\/|[?&;]action=download/i;
/** An uploaded picture is already among the post's images; it counts here only where it is linked to. */
const UPLOADED_FILE = /\/uploads?\//i;
const NOT_AN_ATTACHMENT = /avatar|profile|icon|smil|emoji|\/images\/|\/styles?\//i;

function isAttached(element: Element): boolean {
  if (element.name !== 'a' && element.name !== 'img') return false;
  const { href, src, download } = element.attribs;
  const reference = href ?? src ?? '';
  // A linked image is only the thumbnail of what it links to.
  const looksAttached =
    element.name === 'a'
      ? download !== undefined || ATTACHED_FILE.test(reference) || UPLOADED_FILE.test(reference)
      : ATTACHED_FILE.test(reference) && parentElement(element)?.name !== 'a';
  return looksAttached && !NOT_AN_ATTACHMENT.test(reference);
}

/** The files attached to a post, which sites list inside its body or below it. */
export function attachmentsOf(record: Element, body: Element, page: Page): string[] {
  const isNotOwn = (element: Element): boolean =>
    element !== body && (element.name === 'blockquote' || HINTS.signature.test(namesOf(element)));
  const urls = subtreeOf(record).flatMap((element) => {
    if (!isAttached(element) || closest(element, (at) => at === record || isNotOwn(at)) !== record) return [];
    const isLink = element.name === 'a';
    const url = isLink ? lastingUrl(element.attribs.href, page) : sourceOf(element, page);
    // Members also link to the download pages of other sites.
    return url && (url.split('/')[2] === page.url.split('/')[2] || /attach/i.test(url)) ? url : [];
  });
  return [...new Set(urls)];
}
