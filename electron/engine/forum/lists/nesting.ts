import { type AnyNode, type Element, isComment, isTag, isText } from 'domhandler';
import { closest, contains, ownTextOf, parentElement } from '../../page/dom.ts';

const LIST_TAGS = new Set(['ul', 'ol', 'dl', 'dir', 'blockquote']);
const ITEM_TAGS = new Set(['li', 'dt', 'dd']);
/** Shorter, a comment may start like another by chance. */
const MIN_PATH_LENGTH = 8;

const isItem = ({ name }: Element): boolean => ITEM_TAGS.has(name);

function listAround(element: Element): Element | null {
  const parent = parentElement(element);
  return parent && closest(parent, ({ name }) => LIST_TAGS.has(name));
}

/** Whether a nested list lies in an item of its own that has words but no link: a message that the archive lacks. */
function hangsFromGap(list: Element, before: Element): boolean {
  const item = parentElement(list);
  if (item?.name !== 'li' || contains(item, before)) return false;
  return ownTextOf(item) !== '' || item.children.some((child) => isTag(child) && !LIST_TAGS.has(child.name));
}

function lastNodeBefore(node: AnyNode): AnyNode | null {
  let at = node.prev;
  while (at && (isTag(at) ? at.children.length > 0 : isText(at) && !at.data.trim()))
    at = isTag(at) ? (at.children.at(-1) as AnyNode) : at.prev;
  return at;
}

/** The last word of a comment just before a link's item. */
function pathOf(link: Element): string {
  const item = closest(link, isItem);
  const node = item && lastNodeBefore(item);
  const path = node && isComment(node) ? (node.data.trim().split(/\s/).at(-1) ?? '') : '';
  return path.length >= MIN_PATH_LENGTH ? path : '';
}

/**
 * For the links of a list drawn as a tree, in document order, the one that each hangs under. A list may stop indenting
 * at some depth and still note each item's path in a comment: one that extends its sibling's is a reply to it.
 */
export function parentsOf(links: Element[]): Map<Element, Element> {
  const parents = new Map<Element, Element>();
  const lastIn = new Map<Element, Element>();
  for (const link of links) {
    const list = listAround(link);
    if (!list) continue;
    let parent: Element | undefined;
    for (let inner = list, outer = listAround(list); outer && !parent; inner = outer, outer = listAround(outer)) {
      parent = lastIn.get(outer);
      if (parent && hangsFromGap(inner, parent)) parent = undefined;
    }
    const path = parent ? pathOf(link) : '';
    for (let above = lastIn.get(list); path && above && above !== parent; above = parents.get(above)) {
      const its = pathOf(above);
      if (!its || its === path || !path.startsWith(its)) continue;
      parent = above;
      break;
    }
    if (parent) parents.set(link, parent);
    lastIn.set(list, link);
  }
  return parents;
}
