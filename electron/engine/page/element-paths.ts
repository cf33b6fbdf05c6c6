import { selectOne } from 'css-select';
import type { AnyNode, Element } from 'domhandler';
import { pathIn, type Tree } from '../../../shared/element-path.ts';
import { childElements, parentElement } from './dom.ts';
import type { Page } from './parse.ts';

/** Makes the paths by which the embedded browser outlines elements of `page`. */
export function pathsOf(page: Page): (element: Element) => string {
  const byId = Map.groupBy(page.elements, (element) => element.attribs.id);
  const tree: Tree<Element> = {
    parentOf: parentElement,
    childrenOf: childElements,
    tagOf: (element) => element.name,
    uniqueIdOf: ({ attribs: { id } }) => (id && byId.get(id)?.length === 1 ? id : null),
  };
  return (element) => pathIn(tree, element);
}

/** The element that a click in the embedded browser meant; null if a script made it. */
export const elementAt = (page: Page, path: string): Element | null => selectOne<AnyNode, Element>(path, page.document);
