import type { Hue, WholeOverlay } from '../../shared/overlay.ts';
import { withoutFragment } from '../../shared/url.ts';

/** Dark enough for white lettering, and bright enough to show on a dark page. */
const COLORS: Record<Hue, string> = {
  blue: '#2563eb',
  green: '#15803d',
  violet: '#7c3aed',
  orange: '#c2410c',
  teal: '#0f766e',
  red: '#dc2626',
  gray: '#64748b',
};
const LABEL_STYLE = 'color: #fff; font: 600 10px/15px system-ui, sans-serif; padding: 0 4px; white-space: nowrap;';

export const LINK_STYLES = `
a[data-focus-hue] { background: color-mix(in srgb, var(--focus-hue) 16%, transparent) !important; border-radius: 3px; }
a[data-focus-badge]::after {
  all: initial; ${LABEL_STYLE}
  content: attr(data-focus-badge) !important; background: var(--focus-hue);
  display: inline-block; margin-left: 4px; border-radius: 3px; vertical-align: middle; cursor: inherit;
}
${Object.entries(COLORS)
  .map(([hue, color]) => `a[data-focus-hue="${hue}"] { --focus-hue: ${color}; }`)
  .join('\n')}`;

/** Links get attributes only, so that no element's path changes. */
export function tintLinks(links: WholeOverlay['links']): void {
  const byUrl = new Map(links.map((link) => [link.url, link]));
  for (const anchor of document.links) {
    // A jump within the page resolves to the page's own URL, but leads to no page.
    const isJump = anchor.getAttribute('href')?.startsWith('#');
    const mark = isJump ? undefined : byUrl.get(withoutFragment(anchor.href));
    if (mark) anchor.dataset.focusHue = mark.hue;
    else delete anchor.dataset.focusHue;
    if (mark?.badge) anchor.dataset.focusBadge = mark.badge;
    else delete anchor.dataset.focusBadge;
  }
}

export interface Box {
  elements: Element[];
  hue: Hue;
  label?: string | undefined;
}

function boxElement({ elements, hue, label }: Box): HTMLElement[] {
  const rects = elements.map((element) => element.getBoundingClientRect()).filter((rect) => rect.width && rect.height);
  if (rects.length === 0) return [];
  const left = Math.min(...rects.map((rect) => rect.left));
  const top = Math.min(...rects.map((rect) => rect.top));
  const width = Math.max(...rects.map((rect) => rect.right)) - left;
  const height = Math.max(...rects.map((rect) => rect.bottom)) - top;
  const box = document.createElement('div');
  box.style.cssText = `position: absolute; box-sizing: border-box; border-radius: 3px;
    left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px;
    outline: 1.5px solid ${COLORS[hue]}; outline-offset: 1px; background: ${COLORS[hue]}0f;`;
  if (label) {
    const tag = box.appendChild(document.createElement('span'));
    tag.textContent = label;
    tag.style.cssText = `${LABEL_STYLE} position: absolute; z-index: 1; left: -2px; bottom: calc(100% + 1px);
      border-radius: 3px 3px 0 0; background: ${COLORS[hue]};`;
  }
  return [box];
}

let layer: ShadowRoot | undefined;

/** Boxes lie in a layer after the body, where the page's styles do not reach and no click lands. */
export function drawBoxes(boxes: Box[]): void {
  if (!layer && boxes.length === 0) return;
  if (!layer) {
    const host = document.documentElement.appendChild(document.createElement('focus-overlay'));
    host.style.cssText = 'all: initial; position: fixed; inset: 0; z-index: 2147483647; pointer-events: none;';
    layer = host.attachShadow({ mode: 'open' });
  }
  layer.replaceChildren(...boxes.flatMap(boxElement));
}
