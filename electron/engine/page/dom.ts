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

export const collapseSpace = (text: string): string => text.replace(/\s+/g, ' ').trim();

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
