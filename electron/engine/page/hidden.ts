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
const MAX_BREAKS = 2;
const TARGET_ATTRIBUTES = new Set(['aria-controls', 'data-target', 'data-bs-target', 'for', 'onclick']);
const SAME_PAGE = /^(?:#|javascript:)/;
const ID_IN_SCRIPT = /(?:ById\(\s*['"]|['"]#)([\w-]+)/g;
/** A style that hides more than this share of a page's text only waits for scripts. */
const MAX_HIDDEN_SHARE = 0.5;

/** Whether a click on the element works on the page itself, as against leading to another. */
export function isSwitch({ name, attribs }: Element): boolean {
  if (name === 'button' || name === 'summary' || attribs.role === 'button' || 'aria-expanded' in attribs) return true;
  if (name === 'input') return /^(?:button|checkbox)$/i.test(attribs.type ?? '');
  if (name === 'a' && attribs.href !== undefined)
    return /^(?:#$|javascript:)/i.test(attribs.href) || /return false/.test(attribs.onclick ?? '');
  return name !== 'img' && ('onclick' in attribs || /cursor:\s*pointer/.test(attribs.style ?? ''));
}

/** The ids that the page's links, buttons and scripts point at. */
function targetsOf({ elements }: Page): Set<string> {
  const targets = new Set<string>();
  for (const { name, attribs, children } of elements) {
    const script = name === 'script' ? children[0] : undefined;
    if (script && isText(script)) for (const [, id = ''] of script.data.matchAll(ID_IN_SCRIPT)) targets.add(id);
    for (const attribute in attribs) {
      const value = attribs[attribute] as string;
      if (attribute === 'href' ? SAME_PAGE.test(value) : TARGET_ATTRIBUTES.has(attribute))
        for (const id of value.match(/[\w-]+/g) ?? []) targets.add(id);
    }
  }
  return targets;
}

/** The element on one side of another, past a line break or two. */
function beside(element: Element, step: (element: Element) => Element | null): Element | null {
  let at = step(element);
  for (let breaks = 0; at?.name === 'br' && breaks < MAX_BREAKS; breaks++) at = step(at);
  return at;
}

const isFoldHead = (element: Element | null): boolean =>
  !!element &&
  isShorterThan(element, MAX_SWITCH_LENGTH) &&
  (FOLD_NAMES.test(namesOf(element)) || subtreeOf(element).some(isSwitch));

function canUnfold(element: Element, page: Page): boolean {
  const { id, hidden } = element.attribs;
  if (hidden === 'until-found' || closest(element, (at) => FOLD_NAMES.test(namesOf(at)), FOLD_LEVELS)) return true;
  const parent = parentElement(element);
  if ((parent && isSwitch(parent)) || isFoldHead(beside(element, nextElementSibling))) return true;
  // Its head may stand before the boxes that wrap it.
  const outermost = closest(element, (at) => !!(prevElementSibling(at) ?? nextElementSibling(at)), FOLD_LEVELS);
  if (outermost && isFoldHead(beside(outermost, prevElementSibling))) return true;
  return !!id && page.once(targetsOf).has(id);
}

/** It stops counting once it is past `enough`. */
function lengthOfText(node: AnyNode, enough = Infinity): number {
  if (isText(node)) return node.data.trim().length;
  if (!isTag(node) || UNREAD_TAGS.has(node.name)) return 0;
  let length = 0;
  for (const child of node.children) if (length <= enough) length += lengthOfText(child, enough - length);
  return length;
}

function remembered<Key, Value>(known: Map<Key, Value>, key: Key, find: () => Value): Value {
  if (!known.has(key)) known.set(key, find());
  return known.get(key) as Value;
}

/** The rule that hides an element, or else how its own attributes do. */
type Cause = HidingRule | Hiding;

/** Gives a way to ask what hides an element of the page. */
function causesIn(page: Page): (element: Element) => Cause | undefined {
  const rules = hidingRulesOf(page);
  // A page repeats the same few styles and lists of classes in every post.
  const byStyle = new Map<string, Hiding | 'shown' | null>();
  const byClass = new Map<string | undefined, HidingRule[]>();
  return (element) => {
    const { style, hidden, id, class: classes } = element.attribs;
    const own = style && remembered(byStyle, style, () => hidingOf(style) ?? (shows(style) ? 'shown' : null));
    if (own) return own === 'shown' ? undefined : own;
    if (hidden !== undefined) return 'folded';
    if (rules.size === 0) return undefined;
    const applies = ({ matches }: HidingRule): boolean => matches(element);
    const ofClass = remembered(byClass, classes, () =>
      classesOf(element).flatMap((name) => rules.get(`.${name}`) ?? []),
    );
    return ofClass.find(applies) ?? (id ? rules.get(`#${id}`)?.find(applies) : undefined);
  };
}

interface Concealed {
  hidden: Set<Element>;
  folded: Set<Element>;
}

/** Sorts what styles hide. Boxes that are hidden for one of the `excused` causes count as shown. */
function sortConcealed(root: Element, page: Page, excused: Set<Cause>): Concealed & { boxes: [Cause, Element][] } {
  const causeOf = page.once(causesIn);
  const found = { hidden: new Set<Element>(), folded: new Set<Element>(), boxes: [] as [Cause, Element][] };
  const visit = (element: Element): void => {
    const cause = element === root || element.name === 'body' ? undefined : causeOf(element);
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
  const most = lengths.values().reduce((longest, length) => Math.max(longest, length), 0);
  const limit = MAX_HIDDEN_SHARE * lengthOfText(root, most / MAX_HIDDEN_SHARE);
  const excused = new Set([...lengths].flatMap(([cause, length]) => (length > limit ? cause : [])));
  return excused.size > 0 ? sortConcealed(root, page, excused) : found;
}

/** The outermost elements that a style hides from a reader, with nothing to unfold them. */
export const hiddenElements = (page: Page): Set<Element> => page.once(findConcealed).hidden;

/** The elements that a style hides until a click: spoilers, collapsed posts, further comments. */
export const foldedElements = (page: Page): Set<Element> => page.once(findConcealed).folded;
