import { type AnyNode, type Element, hasChildren, isTag, isText } from 'domhandler';

/** Elements whose content a visitor never reads. */
export const UNREAD_TAGS: ReadonlySet<string> = new Set([
  'script',
  'style',
  'template',
  'svg',
  'iframe',
  'select',
  'textarea',
]);

/** Elements that a browser sets on a line, or in a cell, of their own. */
export const BLOCK_TAGS: ReadonlySet<string> = new Set(
  (
    'address article aside blockquote br caption center dd details div dl dt fieldset figcaption figure footer form ' +
    'h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table tbody td tfoot th thead tr ul'
  ).split(' '),
);

export const collapseSpace = (text: string): string => text.trim().replace(/\s{2,}|[^\S ]/g, ' ');

function rawText(node: AnyNode): string {
  if (isText(node)) return node.data;
  if (!hasChildren(node) || (isTag(node) && UNREAD_TAGS.has(node.name))) return '';
  let text = '';
  for (const child of node.children) text += rawText(child);
  return isTag(node) && BLOCK_TAGS.has(node.name) ? ` ${text} ` : text;
}

/** The readable text under a node, on one line. */
export const textOf = (node: AnyNode): string => collapseSpace(rawText(node));

export const childElements = (element: Element): Element[] => element.children.filter(isTag);

export const parentElement = (node: AnyNode): Element | null =>
  node.parent && isTag(node.parent) ? node.parent : null;

/** True also when both are the same node. */
export function contains(ancestor: AnyNode, node: AnyNode): boolean {
  for (let at: AnyNode | null = node; at; at = at.parent) if (at === ancestor) return true;
  return false;
}

export const classesOf = (element: Element): string[] => element.attribs.class?.match(/\S+/g) ?? [];

/** What an element is, as far as its first class tells. Numbers in it only count rows or posts. */
export const kindOf = (element: Element): string => classesOf(element)[0]?.replace(/\d+/g, '') ?? '';

/** The text that stands directly in an element, without that of its children. */
export const ownTextOf = (element: Element): string =>
  collapseSpace(element.children.map((child) => (isText(child) ? child.data : ' ')).join(''));

export function depthOf(node: AnyNode): number {
  let depth = 0;
  for (let at = node.parent; at; at = at.parent) depth++;
  return depth;
}

/** The lowest element that holds both; either may be the one. */
export function commonAncestor(first: Element, second: Element): Element {
  let [low, high] = [first, second];
  let gap = depthOf(low) - depthOf(high);
  if (gap < 0) [low, high, gap] = [high, low, -gap];
  for (; gap > 0; gap--) low = low.parent as Element;
  while (low !== high) [low, high] = [low.parent as Element, high.parent as Element];
  return low;
}

/** The element itself or its nearest ancestor, at most `levels` up, that passes the test. */
export function closest(element: Element, test: (element: Element) => boolean, levels = Infinity): Element | null {
  let at: Element | null = element;
  for (let level = 0; at && level <= levels; at = parentElement(at), level++) if (test(at)) return at;
  return null;
}

/** The element and those under it that a visitor can read, in document order. */
export function subtreeOf(root: Element, isLeftOut?: (element: Element) => boolean, found: Element[] = []): Element[] {
  found.push(root);
  for (const child of root.children) {
    if (isTag(child) && !UNREAD_TAGS.has(child.name) && !isLeftOut?.(child)) subtreeOf(child, isLeftOut, found);
  }
  return found;
}

/** Indentation makes a text up to this many times longer in the source than on the screen. */
const MAX_PADDING = 20;

/** Whether the readable text under a node is at most this long. It stops counting once the answer is known. */
export function isShorterThan(node: AnyNode, limit: number): boolean {
  let room = limit;
  // Elements count too, so that the answer for a huge tree without text is as quick.
  let visits = 2 * limit + MAX_PADDING;
  const fits = (at: AnyNode): boolean => {
    if (isText(at)) room -= (at.data.length > MAX_PADDING * limit ? at.data.trim() : collapseSpace(at.data)).length;
    if (room < 0 || --visits < 0) return false;
    return !isTag(at) || UNREAD_TAGS.has(at.name) || at.children.every(fits);
  };
  return fits(node);
}

export const isHidden = ({ attribs }: Element): boolean =>
  'hidden' in attribs || /display:\s*none/i.test(attribs.style ?? '');

export const isLink = ({ name, attribs }: Element): boolean => name === 'a' && attribs.href !== undefined;

export const withoutSigns = (text: string | null): string => (text ?? '').replace(/[^\p{L}\p{N}]+/gu, '');
