import { type AnyNode, type Element, hasChildren, isTag, isText } from 'domhandler';
import { type Box, boxesOf } from './boxes.ts';
import { contains, isLink, isShorterThan, subtreeOf, textOf } from './dom.ts';
import type { Page } from './parse.ts';

const TRAIL_NAME = /bread|crumb|trail|(?:nav|link|location)[-_]?(?:path|tree)|pathway/i;
const ARROW = /^(?:[»›>►→]+|->|::)$/;
/** Between two links these join steps too. Beside one link they mean "previous". */
const BACK_ARROW = /^[‹«←]$/;
/** An element with more links than this is not the trail itself, whatever its class says. */
const MAX_TRAIL_LINKS = 10;
/** Room for that many names and a long title. */
const MAX_TRAIL_TEXT = 600;
/** Space and comments may stand between a step and its arrow. */
const MAX_SKIPPED_NODES = 8;
/** A step may be wrapped this deep in bold type and spans. */
const MAX_WRAPPERS = 2;

const isNamedTrail = ({ attribs }: Element): boolean =>
  [attribs.class, attribs.id, attribs.itemtype, attribs['aria-label']].some((name) => name && TRAIL_NAME.test(name));

function isBesideArrow(element: Element, side: 'prev' | 'next'): boolean {
  let node = element[side];
  for (let skipped = 0; node && skipped < MAX_SKIPPED_NODES && isShorterThan(node, 0); skipped++) node = node[side];
  return !!node && isShorterThan(node, 3) && ARROW.test(textOf(node));
}

/** Whether a link is a step of the trail that leads down to its page (a breadcrumb). */
export function isInTrail(link: Box): boolean {
  for (
    let at: Box | null = link, height = 0;
    at && at.links <= MAX_TRAIL_LINKS && at.prose === 0;
    at = at.parent, height++
  ) {
    const { element } = at;
    if (isNamedTrail(element)) return true;
    if (height > MAX_WRAPPERS || at.links > 1) continue;
    // An arrow before a title may be a bullet, so it must follow another link.
    const followsStep = !!at.parent?.children
      .slice(Math.max(0, at.position - 2), at.position)
      .some((box) => box.links === 1);
    if ((height === 0 && isBesideArrow(element, 'next')) || (followsStep && isBesideArrow(element, 'prev')))
      return true;
  }
  return false;
}

/** The links that are steps of a trail. */
export const trailOf = (page: Page): Set<Element> =>
  new Set(boxesOf(page).flatMap((box) => (box.element.name === 'a' && isInTrail(box) ? box.element : [])));

function nodeAfter(node: AnyNode): AnyNode | null {
  return node.next ?? (node.parent && nodeAfter(node.parent));
}

/** The link that follows another on its line, with only an arrow between them. */
function nextStep(link: Element): Element | null {
  let between = '';
  let node = nodeAfter(link);
  for (let skipped = 0; node && skipped < 2 * MAX_SKIPPED_NODES; skipped++) {
    if (isTag(node) && isLink(node)) return ARROW.test(between) || BACK_ARROW.test(between) ? node : null;
    if (isText(node)) between += node.data.trim();
    if (between.length > 2 || (isTag(node) && (node.name === 'br' || node.name === 'tr'))) return null;
    node = (hasChildren(node) && node.children[0]) || nodeAfter(node);
  }
  return null;
}

export interface Trail {
  steps: Element[];
  /** False if only the arrows between its links speak for it. */
  isNamed: boolean;
}

/** A page's trails with their steps, in document order. It does not measure the page, so a crawl can afford it. */
export function* trailsOf(page: Page): Generator<Trail> {
  let named: Element | undefined;
  const chained = new Set<Element>();
  for (const element of page.elements) {
    if (isLink(element)) {
      const steps: Element[] = [];
      for (let step: Element | null = element; step && !chained.has(step); step = nextStep(step)) {
        chained.add(step);
        steps.push(step);
      }
      if (steps.length > 1 && steps.length <= MAX_TRAIL_LINKS) yield { steps, isNamed: false };
    } else if (isNamedTrail(element) && isShorterThan(element, MAX_TRAIL_TEXT)) {
      const steps = subtreeOf(element).filter(isLink);
      // Each step may have the trail's name too.
      const isOneStep = steps.length === 1 && !!named && contains(named, element);
      if (isOneStep || steps.length === 0 || steps.length > MAX_TRAIL_LINKS) continue;
      if (!named || !contains(named, element)) named = element;
      yield { steps, isNamed: true };
    }
  }
}
