import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import { nextElementSibling, prevElementSibling } from 'domutils';
import { BLOCK_TAGS, classesOf, closest, isShorterThan, parentElement, subtreeOf, UNREAD_TAGS } from './dom.ts';
import { namesOf } from './hints.ts';
import type { Page } from './parse.ts';
import { type Hiding, type HidingRule, hidingOf, hidingRulesOf, shows } from './styles.ts';

/** What pages call the parts that a click, or the end of loading, brings out. */
const FOLD_NAMES = /spoil|collaps|fold|expand|toggl|accordion|cloak|ignored|offtop| (?:more|tab|tabs|full|sp) /;
/** A fold's box, and the box around that, may carry the name. */
const FOLD_LEVELS = 2;
/** "This post is hidden because you ignore its author. Show it" fits. A whole post with its buttons does not. */
const MAX_SWITCH_LENGTH = 120;
const TARGET_ATTRIBUTES = ['aria-controls', 'data-target', 'data-bs-target', 'for', 'onclick'];
const ID_IN_SCRIPT = /(?:ById\(\s*['"]|['"]#)([\w-]+)/g;
/** A style that hides more than this share of a page's text only waits for scripts. */
const MAX_HIDDEN_SHARE = 0.5;

/** Whether a click on the element works on the page itself, as against leading to another. */
export function isSwitch({ name, attribs }: Element): boolean {
  if (name === 'button' || name === 'summary' || attribs.role === 'button' || 'aria-expanded' in attribs) return true;
  if (name === 'input') return /^(?:button|checkbox)$/i.test(attribs.type ?? '');
  if (name === 'a' && attribs.href !== undefined) return /^(?:#$|javascript:)/i.test(attribs.href);
  return name !== 'img' && 'onclick' in attribs;
}

/** The ids that the page's links, buttons and scripts point at. */
function targetsOf({ elements }: Page): Set<string> {
  const targets = new Set<string>();
  for (const { name, attribs, children } of elements) {
    const [script] = children;
    if (name === 'script' && script && isText(script))
      for (const [, id = ''] of script.data.matchAll(ID_IN_SCRIPT)) targets.add(id);
    const pointers = TARGET_ATTRIBUTES.map((attribute) => attribs[attribute]);
    if (/^(?:#|javascript:)/.test(attribs.href ?? '')) pointers.push(attribs.href);
    for (const pointer of pointers) for (const id of pointer?.match(/[\w-]+/g) ?? []) targets.add(id);
  }
  return targets;
}

const holdsSwitch = (element: Element | null): boolean =>
  !!element && isShorterThan(element, MAX_SWITCH_LENGTH) && subtreeOf(element).some(isSwitch);

function canUnfold(element: Element, page: Page): boolean {
  const { id, hidden } = element.attribs;
  if (hidden === 'until-found' || closest(element, (at) => FOLD_NAMES.test(namesOf(at)), FOLD_LEVELS)) return true;
  if (holdsSwitch(prevElementSibling(element)) || holdsSwitch(nextElementSibling(element))) return true;
  const parent = parentElement(element);
  const isWrapped = parent && !prevElementSibling(element) && !nextElementSibling(element);
  if (isWrapped && (isSwitch(parent) || holdsSwitch(prevElementSibling(parent)))) return true;
  return !!id && page.once(targetsOf).has(id);
}

function lengthOfText(node: AnyNode): number {
  if (isText(node)) return node.data.trim().length;
  let length = 0;
  if (isTag(node) && !UNREAD_TAGS.has(node.name)) for (const child of node.children) length += lengthOfText(child);
  return length;
}

/** The rule that hides an element, or else how its own attributes do. */
type Cause = HidingRule | Hiding;

function causeOf(element: Element, rules: Map<string, HidingRule[]>): Cause | undefined {
  const { style, hidden, id } = element.attribs;
  const own = style ? hidingOf(style) : null;
  if (own || (style && shows(style))) return own ?? undefined;
  if (hidden !== undefined) return 'folded';
  if (rules.size === 0) return undefined;
  const names = classesOf(element).map((name) => `.${name}`);
  if (id) names.push(`#${id}`);
  return names.flatMap((name) => rules.get(name) ?? []).find(({ matches }) => matches(element));
}

interface Concealed {
  hidden: Set<Element>;
  folded: Set<Element>;
}

/** Sorts what styles hide. Boxes that are hidden for one of the `excused` causes count as shown. */
function sortConcealed(root: Element, page: Page, excused: Set<Cause>): Concealed & { boxes: [Cause, Element][] } {
  const rules = page.once(hidingRulesOf);
  const found = { hidden: new Set<Element>(), folded: new Set<Element>(), boxes: [] as [Cause, Element][] };
  const visit = (element: Element): void => {
    const cause = element === root || element.name === 'body' ? undefined : causeOf(element, rules);
    if (cause) {
      const hiding = typeof cause === 'object' ? cause.hiding : cause;
      const isBox = BLOCK_TAGS.has(element.name);
      // A box is shrunk to close the gaps between its parts, or to fade in, and its parts are seen all the same.
      const isShown = isBox && (excused.has(cause) || (hiding === 'shrunk' && element.children.some(isTag)));
      if (hiding === 'folded' && canUnfold(element, page)) found.folded.add(element);
      else if (!isShown) {
        found.hidden.add(element);
        if (isBox) found.boxes.push([cause, element]);
        return;
      }
    }
    for (const child of element.children) if (isTag(child) && !UNREAD_TAGS.has(child.name)) visit(child);
  };
  visit(root);
  return found;
}

function findConcealed(page: Page): Concealed {
  const root = page.elements[0] as Element;
  const found = sortConcealed(root, page, new Set());
  const lengths = new Map<Cause, number>();
  for (const [cause, box] of found.boxes) lengths.set(cause, (lengths.get(cause) ?? 0) + lengthOfText(box));
  const limit = lengths.size > 0 ? MAX_HIDDEN_SHARE * lengthOfText(root) : 0;
  const excused = new Set([...lengths].flatMap(([cause, length]) => (length > limit ? cause : [])));
  return excused.size > 0 ? sortConcealed(root, page, excused) : found;
}

/** The outermost elements that a style hides from a reader, with nothing to unfold them. */
export const hiddenElements = (page: Page): Set<Element> => page.once(findConcealed).hidden;

/** The elements that a style hides until a click: spoilers, collapsed posts, further comments. */
export const foldedElements = (page: Page): Set<Element> => page.once(findConcealed).folded;
