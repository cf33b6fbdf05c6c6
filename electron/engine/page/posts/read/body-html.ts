import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import { BLOCK_TAGS } from '../../dom.ts';
import type { Page } from '../../parse.ts';
import { lastingUrl } from './lasting-url.ts';

const INLINE_TAGS = new Set(
  'a abbr audio b bdi big cite code del em font i img ins kbd mark q s samp small source span strike strong sub sup time tt u video'.split(
    ' ',
  ),
);
const VOID_TAGS = new Set(['br', 'hr', 'img', 'source']);
const PLAIN_ATTRIBUTES = ['class', 'title', 'alt', 'lang', 'dir', 'datetime', 'colspan', 'rowspan', 'start'];
/** Lazy loading leaves a placeholder in `src`, so these come first. */
const SOURCE_ATTRIBUTES = ['data-src', 'data-lazy-src', 'data-original', 'file', 'src'];
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

const escaped = (text: string): string => text.replace(/[&<>"]/g, (character) => ESCAPES[character] ?? '');

/** The absolute address of an image or other embedded file. */
export function sourceOf(element: Element, page: Page): string | null {
  const name = SOURCE_ATTRIBUTES.find((attribute) => element.attribs[attribute]);
  return name ? lastingUrl(element.attribs[name], page) : null;
}

function attributesOf(element: Element, page: Page): string {
  let html = '';
  const add = (name: string, value: string | null | undefined): void => {
    if (value) html += ` ${name}="${escaped(value)}"`;
  };
  for (const name of ['href', 'cite']) add(name, lastingUrl(element.attribs[name], page));
  add('src', sourceOf(element, page));
  for (const name of PLAIN_ATTRIBUTES) add(name, element.attribs[name]);
  return html;
}

/** Writes nodes out from a list of harmless tags and attributes, so no script, style, form or handler gets through. */
export function htmlOf(nodes: AnyNode[], page: Page, leftOut: ReadonlySet<AnyNode>): string {
  let html = '';
  for (const node of nodes) {
    if (leftOut.has(node)) continue;
    if (isText(node)) html += escaped(node.data);
    if (!isTag(node)) continue;
    const { name } = node;
    const inner = htmlOf(node.children, page, leftOut);
    if (name === 'form' || !(BLOCK_TAGS.has(name) || INLINE_TAGS.has(name))) html += inner;
    else html += `<${name}${attributesOf(node, page)}>${VOID_TAGS.has(name) ? '' : `${inner}</${name}>`}`;
  }
  return html;
}
