// Runs in the isolated world of each page of the embedded browser, and exposes nothing to that page.
import { ipcRenderer, webFrame } from 'electron';
import { MAX_PAGE_LINKS, MAX_PICKED_TEXT, pathIn, type Tree } from '../../shared/element-path.ts';
import { KEY_WIRE, LINKS_WIRE, OVERLAY_WIRE, PASSWORD_WIRE, PICKED_WIRE } from '../../shared/ipc/wires.ts';
import type { Picked, WholeOverlay } from '../../shared/overlay.ts';
import { isShortcut } from '../../shared/shortcuts.ts';
import { withoutFragment } from '../../shared/url.ts';
import { type Box, drawBoxes, LINK_STYLES, tintLinks } from './overlay-marks.ts';

/** A page that changes all the time is gone through no more often than this. */
const CHANGE_DELAY_MS = 500;

let overlay: WholeOverlay = { outlines: [], links: [], pick: null, keys: [] };
let outlines: Box[] = [];
let wasTouched = false;
let hovered: Element | null = null;
let lastReport = '';

const liveTree: Tree<Element> = {
  parentOf: (element) => element.parentElement,
  childrenOf: (element) => [...element.children],
  tagOf: (element) => element.localName,
  uniqueIdOf(element) {
    const id = element.getAttribute('id');
    return id && document.querySelectorAll(`#${CSS.escape(id)}`).length === 1 ? id : null;
  },
};

function draw(): void {
  drawBoxes(hovered ? [...outlines, { elements: [hovered], hue: 'blue' }] : outlines);
}

function noteTouch(event: Event): void {
  wasTouched ||= event.isTrusted;
}

/** A field that a page focuses by itself would swallow the keys that the studio listens for. */
function releaseFocus(): void {
  if (overlay.keys.length > 0 && !wasTouched && document.activeElement instanceof HTMLElement)
    document.activeElement.blur();
}

const isOverlaidPage = (): boolean =>
  overlay.url === undefined || withoutFragment(overlay.url) === withoutFragment(location.href);

function apply(): void {
  if (!document.body) return;
  releaseFocus();
  const isThisPage = isOverlaidPage();
  outlines = (isThisPage ? overlay.outlines : []).map(({ paths, hue, label }) => ({
    elements: paths.flatMap((path) => document.querySelector(path) ?? []),
    hue,
    label,
  }));
  if (!overlay.pick) hovered = null;
  tintLinks(isThisPage ? overlay.links : []);
  draw();
}

function pickable({ target }: Event): Element | null {
  if (!overlay.pick || !(target instanceof Element)) return null;
  return overlay.pick === 'link' ? target.closest('a[href]') : target;
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

const shortTextOf = (element: Element): string =>
  (element.textContent ?? '').replace(/\s+/g, ' ').trim().slice(0, MAX_PICKED_TEXT);

function reportLinks(): void {
  const anchors = [...document.links].filter(({ href }) => /^https?:/.test(href)).slice(0, MAX_PAGE_LINKS);
  const links = anchors.map((anchor) => ({ url: withoutFragment(anchor.href), text: shortTextOf(anchor) }));
  const report = JSON.stringify([withoutFragment(location.href), links]);
  if (report !== lastReport) ipcRenderer.send(LINKS_WIRE, links);
  lastReport = report;
}

function reportIfNoPassword(): void {
  const fields = [...document.querySelectorAll('input[type=password]')];
  if (!fields.some((field) => field.checkVisibility())) ipcRenderer.send(PASSWORD_WIRE, false);
}

function reportPassword({ target, isTrusted }: Event): void {
  if (isTrusted && target instanceof HTMLInputElement && target.type === 'password')
    ipcRenderer.send(PASSWORD_WIRE, true);
}

/** Scripts add links, and may swap the whole page without loading another. */
function followChanges(): void {
  let isDue = false;
  const catchUp = (): void => {
    isDue = false;
    reportLinks();
    reportIfNoPassword();
    tintLinks(isOverlaidPage() ? overlay.links : []);
  };
  new MutationObserver(() => {
    if (!isDue) setTimeout(catchUp, CHANGE_DELAY_MS);
    isDue = true;
  }).observe(document.documentElement, { childList: true, subtree: true });
  reportLinks();
  reportIfNoPassword();
}

function onClick(event: MouseEvent): void {
  if (!overlay.pick || !event.isTrusted) return;
  swallow(event);
  const element = pickable(event);
  if (!element) return;
  const anchor = element.closest('a[href]');
  const picked: Picked = {
    pageUrl: withoutFragment(location.href),
    path: pathIn(liveTree, element),
    text: shortTextOf(element),
    linkUrl: anchor instanceof HTMLAnchorElement && /^https?:/.test(anchor.href) ? withoutFragment(anchor.href) : null,
  };
  ipcRenderer.send(PICKED_WIRE, picked);
}

/** New windows are refused, so a link that asks for one opens here instead. */
function keepInThisView({ target, isTrusted }: MouseEvent): void {
  const anchor = isTrusted && target instanceof Element ? target.closest('a[target=_blank]') : null;
  anchor?.setAttribute('target', '_self');
}

ipcRenderer.on(OVERLAY_WIRE, (_event, next: WholeOverlay) => {
  overlay = next;
  apply();
});

// Capturing at the window, and registered before any script of the page, these hear everything first.
for (const name of ['pointerdown', 'keydown']) {
  addEventListener(name, noteTouch, true);
}
addEventListener('input', reportPassword, true);
addEventListener('focusin', releaseFocus, true);
addEventListener('click', onClick, true);
addEventListener('click', keepInThisView, true);
addEventListener('mousedown', (event) => overlay.pick && event.stopImmediatePropagation(), true);
addEventListener(
  'mouseover',
  (event) => {
    if (!overlay.pick) return;
    hovered = pickable(event);
    draw();
  },
  true,
);
addEventListener(
  'keydown',
  (event) => {
    if (!event.isTrusted || !isShortcut(event, overlay.keys)) return;
    swallow(event);
    ipcRenderer.send(KEY_WIRE, event.key);
  },
  true,
);
addEventListener('scroll', draw, { capture: true, passive: true });
addEventListener('resize', draw);
addEventListener('load', apply);
addEventListener('DOMContentLoaded', followChanges);
addEventListener('DOMContentLoaded', () => {
  webFrame.insertCSS(LINK_STYLES);
  // Pictures and fonts that arrive late move what is outlined.
  new ResizeObserver(draw).observe(document.documentElement);
  apply();
});
