import type { Element } from 'domhandler';
import { type Box, boxesOf } from './boxes.ts';
import { isShorterThan, textOf } from './dom.ts';
import type { Page } from './parse.ts';

const TRAIL_NAME = /bread|crumb|trail|(?:nav|link|location)[-_]?(?:path|tree)|pathway/i;
const ARROW = /^(?:[»›>►→]+|->|::)$/;
/** An element with more links than this is not the trail itself, whatever its class says. */
const MAX_TRAIL_LINKS = 10;
/** Space and comments may stand between a step and its arrow. */
const MAX_SKIPPED_NODES = 8;
/** A step may be wrapped this deep in bold type and spans. */
const MAX_WRAPPERS = 2;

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
    const { class: names, id, itemtype, 'aria-label': label } = element.attribs;
    if (TRAIL_NAME.test(`${names} ${id} ${itemtype} ${label}`)) return true;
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
