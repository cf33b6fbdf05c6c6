import { type AnyNode, type ChildNode, Element, isTag } from 'domhandler';
import type { Furniture } from '../../../../../shared/template.ts';
import { isShorterThan, textOf } from '../../dom.ts';
import { type Matcher, matcherFor } from '../../select.ts';
import { lettersOf } from './title.ts';

/** After the last post of a page, nothing else would end its run. */
const ENDS_RUN = new Set(['hr', 'form', 'nav', 'footer']);
/** Spacers and comments may stand between a body's edge and its first part. */
const MAX_BLANK_NODES = 12;

/** The siblings that follow the start of a post, up to the next one. */
export function runAfter(head: Element, startsPost: Matcher): ChildNode[] {
  const nodes: ChildNode[] = [];
  let hasWords = false;
  for (
    let node = head.next;
    node && !(isTag(node) && (startsPost(node) || (hasWords && ENDS_RUN.has(node.name))));
    node = node.next
  ) {
    nodes.push(node);
    hasWords ||= !isShorterThan(node, 0);
  }
  return nodes;
}

/** Stands for a body that holds just these nodes, which keep their place in the page. */
export const holding = ({ name, attribs }: Pick<Element, 'name' | 'attribs'>, nodes: ChildNode[]): Element =>
  new Element(name, attribs, nodes);

/** Whether no text of the body lies on one side of a part of it. */
export function isAtEdge(part: Element, body: Element, edge: 'start' | 'end'): boolean {
  const side = edge === 'start' ? 'prev' : 'next';
  const last = body.children.at(edge === 'start' ? 0 : -1);
  let blanks = 0;
  for (let at: AnyNode | null = part; at && at !== last && at !== body; ) {
    const beside: AnyNode | null = at[side];
    if (beside && (++blanks > MAX_BLANK_NODES || !isShorterThan(beside, 0))) return false;
    at = beside ?? at.parent;
  }
  return true;
}

export const leadsWith = (part: Element, lead: string): boolean => lettersOf(textOf(part)).startsWith(lettersOf(lead));

export const furnitureIn =
  (body: Element, furniture: Furniture[] = []): Matcher =>
  (element) =>
    furniture.some(
      ({ selector, edge, lead }) =>
        matcherFor(selector)(element) &&
        (!edge || isAtEdge(element, body, edge)) &&
        (!lead || leadsWith(element, lead)),
    );
