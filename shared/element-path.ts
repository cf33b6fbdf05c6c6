/** How to walk one kind of tree: the browser's, or the engine's. */
export interface Tree<Node> {
  parentOf(node: Node): Node | null;
  childrenOf(node: Node): Node[];
  tagOf(node: Node): string;
  /** Null unless the node's id is the page's only one of that name. */
  uniqueIdOf(node: Node): string | null;
}

/** A click reports this much of its element's text: enough to recognise it by. */
export const MAX_PICKED_TEXT = 200;

/** A page reports this many of its links, which is several times what a long board has. */
export const MAX_PAGE_LINKS = 3000;

const PLAIN_NAME = /^[a-z][\w-]*$/i;

/**
 * A CSS selector for exactly one element, the same in the live page and in the engine's tree. It starts at the nearest
 * id and counts siblings by tag, so that what a script adds elsewhere seldom shifts it.
 */
export function pathIn<Node>(tree: Tree<Node>, node: Node): string {
  const id = tree.uniqueIdOf(node);
  if (id !== null && PLAIN_NAME.test(id)) return `#${id}`;
  const parent = tree.parentOf(node);
  if (!parent) return 'html';
  const tag = tree.tagOf(node);
  const siblings = tree.childrenOf(parent);
  const step = PLAIN_NAME.test(tag)
    ? `${tag}:nth-of-type(${siblings.filter((sibling) => tree.tagOf(sibling) === tag).indexOf(node) + 1})`
    : `:nth-child(${siblings.indexOf(node) + 1})`;
  return `${pathIn(tree, parent)} > ${step}`;
}
