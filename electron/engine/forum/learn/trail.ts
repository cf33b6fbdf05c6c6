import type { Box } from '../../page/boxes.ts';
import { textOf } from '../../page/dom.ts';

const TRAIL_NAME = /bread|crumb|pathway|linktree|navbit/i;
const ARROW = /^(?:[»›>→]|->|::)$/;
/** An element with more links than this is not the trail itself, whatever its class says. */
const MAX_TRAIL_LINKS = 10;

/** Whether a link is a step of the trail that leads down to its page (a breadcrumb). */
export function isInTrail(link: Box): boolean {
  for (let at: Box | null = link; at && at.links <= MAX_TRAIL_LINKS && at.prose === 0; at = at.parent) {
    const { class: names, id, itemtype, 'aria-label': label } = at.element.attribs;
    if (TRAIL_NAME.test(`${names} ${id} ${itemtype} ${label}`)) return true;
  }
  const after = link.element.next;
  return after?.type === 'text' && ARROW.test(textOf(after));
}
