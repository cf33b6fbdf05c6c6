import { type Element, isText, type Text } from 'domhandler';
import type { TextPart } from '../../../../../shared/template.ts';
import { type DateContext, type FoundDate, findDate } from '../../dates/parse-date.ts';
import { collapseSpace, textOf } from '../../dom.ts';

/** Arrows, bars and dashes part a value from its neighbours. */
export const EDGE_MARKS = /^[\s»«›>·•|,:：—–]+|[\s»«›·•|,：—–]+$|^-\s|\s-$/g;

const WEEKDAY_AT_END = /\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tue|wed|thu|fri|sat|sun),? $/i;

/** What stands before a date. A weekday that leads the date belongs to it. */
export const textBefore = (text: string, { index }: FoundDate): string =>
  text.slice(0, index).replace(WEEKDAY_AT_END, '');

export const isWhole = ({ line, ofDate, wording }: TextPart): boolean => !line && !ofDate && !wording;

export function lineOf(element: Element, line: 'first' | 'last'): Text | undefined {
  const lines = element.children.filter(isText).filter(({ data }) => /[\p{L}\p{N}]/u.test(data));
  return lines.at(line === 'first' ? 0 : -1);
}

/** How many characters at the start of a text, or at its end, some wording accounts for; -1 if it does not fit. */
function lengthOfWording(text: string, wording: string, edge: 'start' | 'end'): number {
  const inOrder = (whole: string): string => (edge === 'start' ? whole : whole.split('').reverse().join(''));
  const [rest, pieces] = [inOrder(text), wording.split('{number}').map(inOrder)];
  let at = 0;
  for (const [place, piece] of (edge === 'start' ? pieces : pieces.reverse()).entries()) {
    const digits = place === 0 ? '' : /^\d(?:[,.]?\d)*/.exec(rest.slice(at))?.[0];
    if (digits === undefined || !rest.startsWith(piece, at + digits.length)) return -1;
    at += digits.length + piece.length;
  }
  return at;
}

export function withoutWording(text: string, wording: string): string | null {
  const [before = '', after = ''] = wording.split('{value}');
  const [start, end] = [lengthOfWording(text, before, 'start'), lengthOfWording(text, after, 'end')];
  return start < 0 || end < 0 ? null : text.slice(start, text.length - end).trim();
}

/** The part of an element's text that a locator means. Null if the element has no such part. */
export function readPart(element: Element, { line, ofDate, wording }: TextPart, context?: DateContext): string | null {
  let text = line ? collapseSpace(lineOf(element, line)?.data ?? '') : textOf(element);
  if (ofDate) {
    const date = context && findDate(text, context);
    if (!date) return null;
    text = ofDate === 'before' ? textBefore(text, date) : text.slice(date.index + date.text.length);
  }
  if (line || ofDate) text = text.replace(EDGE_MARKS, '');
  return (wording ? withoutWording(text, wording) : text) || null;
}
