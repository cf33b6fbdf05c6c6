import type { Element } from 'domhandler';
import { withoutParameters } from '../../../url/address.ts';
import type { Page } from '../../parse.ts';

/** A reference made absolute, less any session id: that would leak into exports, and make each visit look like an edit. */
export function lastingUrl(reference: string | undefined, page: Page): string | null {
  const url = reference && reference !== '#' ? page.resolve(reference) : null;
  return url?.includes('?') ? url.replace(/^[^#]*/, (whole) => withoutParameters(whole)) : url;
}

/** Lazy loading leaves a placeholder in `src`, so these come first. */
const SOURCE_ATTRIBUTES = ['data-src', 'data-lazy-src', 'data-original', 'file', 'src'];

/** The absolute address of an image or other embedded file. */
export function sourceOf(element: Element, page: Page): string | null {
  const name = SOURCE_ATTRIBUTES.find((attribute) => element.attribs[attribute]);
  return name ? lastingUrl(element.attribs[name], page) : null;
}
