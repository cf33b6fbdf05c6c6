import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import { nextElementSibling } from 'domutils';
import { BLOCK_TAGS, isHidden, isShorterThan, textOf, UNREAD_TAGS } from '../../dom.ts';
import { HINTS } from '../../hints.ts';
import type { Matcher } from '../../select.ts';
import { isEditNote } from './edit-notes.ts';

const CONTROL_TAGS = new Set(['button', 'input', 'object', 'embed', 'meta', 'link', 'base', 'nav']);
const BLOCK_OR_CODE = /^(?:pre|code|div|dd)$/;
const CODE_LABEL =
  /^(?:(?:php|html) )?(?:code|código|codice|kod|код|代码|quellcode) ?[:：] ?(?:\[?(?:select|alles|tout|seleccionar|выделить).*)?$/i;
const MAX_CODE_LABEL_LENGTH = 30;
/** The rule above a signature in plain-text style: a row of underscores, or the "-- " of e-mail. */
const SIGNATURE_RULE = /^\s*(?:_{10,30}|--)\s*$/;
/** A rule with more than this after it divides the author's own text. */
const MAX_SIGNATURE_LENGTH = 400;

/** The "Code: Select all" above a block of code. */
function isCodeLabel(element: Element): boolean {
  const isAboveBlock = BLOCK_TAGS.has(element.name) && BLOCK_OR_CODE.test(nextElementSibling(element)?.name ?? '');
  return isAboveBlock && isShorterThan(element, MAX_CODE_LABEL_LENGTH) && CODE_LABEL.test(textOf(element));
}

/** Whether an element inside a body is the site's and not the author's, by signs that hold on any site. */
export function isFurniture(element: Element, names: string): boolean {
  if (UNREAD_TAGS.has(element.name) || CONTROL_TAGS.has(element.name)) return true;
  if (HINTS.signature.test(names) || HINTS.control.test(names)) return true;
  // A hidden block may be a spoiler; hidden words within a line are there to spoil copies.
  if (!BLOCK_TAGS.has(element.name) && isHidden(element)) return true;
  return element.children.length > 0 && (isEditNote(element, names) || isCodeLabel(element));
}

/** A body's children, up to the rule that starts a signature: a typed one, or an `<hr>` that the template names. */
export function beforeSignature(children: AnyNode[], isSitesOwn: Matcher): AnyNode[] {
  let length = 0;
  for (let i = children.length - 1; i > 0 && length <= MAX_SIGNATURE_LENGTH; i--) {
    const child = children[i] as AnyNode;
    if (!isShorterThan(child, MAX_SIGNATURE_LENGTH)) break;
    if (isTag(child) && child.name === 'hr' && isSitesOwn(child)) return children.slice(0, i);
    const first = isTag(child) && child.name !== 'pre' ? child.children[0] : child;
    const startsLine = first !== child || (!!child.prev && isTag(child.prev) && BLOCK_TAGS.has(child.prev.name));
    if (first && isText(first) && startsLine && SIGNATURE_RULE.test(first.data)) return children.slice(0, i);
    length += textOf(child).length;
  }
  return children;
}
