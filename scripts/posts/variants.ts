// Real pages, changed as other themes would have them, so that the weights do not lean on what the recorded sites share.

import type { Element } from 'domhandler';
import { append, removeElement } from 'domutils';
import type { Page } from '../../electron/engine/page/parse.ts';

/** Each changes a site's pages in place, given their true bodies. */
export const VARIANTS: Record<string, (pages: Page[], bodies: Element[]) => void> = {
  'without classes'(pages) {
    for (const { attribs } of pages.flatMap(({ elements }) => elements)) {
      for (const name of Object.keys(attribs))
        if (/^(?:class|item\w+|component|rel|role|data-\w+)$/.test(name)) delete attribs[name];
    }
  },
  'with no element for the words'(_, bodies) {
    for (const body of bodies) {
      for (const node of body.children.toReversed()) append(body, node);
      removeElement(body);
    }
  },
  'with words that spill out'(_, bodies) {
    for (const body of bodies.filter((_, at) => at % 4 === 1))
      for (const node of body.children.slice(Math.ceil(body.children.length / 2)).reverse()) append(body, node);
  },
};
