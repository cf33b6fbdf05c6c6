import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import type { TextPart } from '../../../../../shared/template.ts';
import { type DateContext, findDate } from '../../dates/parse-date.ts';
import { closest, collapseSpace, isLink, isShorterThan, subtreeOf, textOf } from '../../dom.ts';
import { HINTS, namesOf } from '../../hints.ts';
import { EDGE_MARKS, isWhole, readPart, textBefore } from './text-part.ts';

export const MAX_NAME_LENGTH = 50;
/** A user box around a name holds no more than this. */
export const MAX_USER_BOX_LENGTH = 300;
export const LEAD_IN =
  /^(?:(?:posted |written |started |submitted )?by|von|par|por|door|przez|author|autor|автор|作者)(?:\s*[:：]\s*|\s+|$)/i;
const LEAD_OUT = /(?:^|\s+)(?:says|said|wrote|sagt|schrieb|dit|dice|on|am|le)\s*[:：…]?$/i;

/** A byline without its wording and date: "by Ann » 3 May 2020" gives "Ann". */
function bareName(line: string, context: DateContext): string {
  const date = /\d/.test(line) && /[ ./:-]/.test(line) ? findDate(line, context) : null;
  const before = date ? textBefore(line, date) : line;
  return before.replace(EDGE_MARKS, '').replace(LEAD_IN, '').replace(LEAD_OUT, '').replace(EDGE_MARKS, '');
}

function firstName(node: AnyNode, context: DateContext): string {
  if (isText(node)) return bareName(collapseSpace(node.data), context);
  if (!isTag(node)) return '';
  const parts = node.children.filter((child) => textOf(child) !== '');
  // A name may be styled letter by letter, but no space then parts the pieces.
  const whole = textOf(node);
  if (node.name === 'a' && !node.children.some((child) => isTag(child) && /avatar/.test(namesOf(child)))) return whole;
  if (parts.length > 1 && !whole.includes(' ') && parts.every((part) => textOf(part).length <= 2)) return whole;
  for (const part of parts) {
    if (isTag(part) && (HINTS.control.test(namesOf(part)) || /avatar/.test(namesOf(part)))) continue;
    const name = firstName(part, context);
    if (name) return name;
  }
  return '';
}

/** The name that an element shows first. It may be the name itself, or a whole byline or user box. */
export function nameOf(element: Element, context: DateContext, part: TextPart = {}): string | null {
  if (!part.line && !isShorterThan(element, MAX_USER_BOX_LENGTH)) return null;
  const shown = isWhole(part) ? firstName(element, context) : (readPart(element, part, context) ?? '');
  const name = (isWhole(part) || part.wording ? shown : bareName(shown, context)).replace(/^@/, '');
  return name && name.length <= MAX_NAME_LENGTH ? name : null;
}

/** The link around a name or inside its element. */
export const linkOfName = (element: Element, name: string): Element | null =>
  closest(element, isLink, 3) ??
  subtreeOf(element).find((inner) => isLink(inner) && textOf(inner).includes(name)) ??
  null;
