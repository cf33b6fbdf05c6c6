import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import { nextElementSibling } from 'domutils';
import { closest, isShorterThan, textOf } from '../../dom.ts';
import { namesOf } from '../../hints.ts';

const GUTTER_NAMES = /gutter|line ?n(?:um|o|r)| (?:ln|lnr|lnt|nums|blob num) /;
const CODE_NAMES = /code|highlight|syntax/;
const UNSELECTABLE = /user-select:\s*none/;
/** The numbers of some five thousand lines. */
const MAX_GUTTER_LENGTH = 25_000;
const MAX_NUMBER_LENGTH = 8;
/** From a cell up to the box around its table. */
const CODE_BOX_LEVELS = 4;
/** From a cell down to the first characters in it. */
const MAX_WRAPPERS = 4;

/** The elements that lead to an element's first characters, and those characters. */
function opening(element: Element): { tags: string[]; text: string } {
  const tags: string[] = [];
  let at: AnyNode | undefined = element;
  while (at && isTag(at) && tags.push(at.name) <= MAX_WRAPPERS)
    at = at.children.find((child) => isTag(child) || (isText(child) && child.data.trim() !== ''));
  return { tags, text: at && isText(at) ? at.data : '' };
}

const numbersIn = (element: Element): number[] | null => {
  const text = isShorterThan(element, MAX_GUTTER_LENGTH) ? textOf(element) : '';
  return /^\d[\d .:|]*$/.test(text) ? (text.match(/\d+/g)?.map(Number) ?? null) : null;
};

/** Whether an element holds only the numbers beside lines of code: one line's, or a whole column of them. */
export function isLineNumbers(element: Element, names: string): boolean {
  const { name, attribs } = element;
  const isNamed = GUTTER_NAMES.test(names) || UNSELECTABLE.test(attribs.style ?? '');
  if (!isNamed && name !== 'td' && name !== 'div' && name !== 'pre') return false;
  if (!/^\s*\d/.test(opening(element).text)) return false;
  // A block of code may itself be named for the numbers that a script will add.
  if (isNamed && name !== 'pre' && name !== 'code' && name !== 'ol') return numbersIn(element) !== null;
  const next = nextElementSibling(element);
  if (!next || (name === 'pre' && !isNamed && next.name !== 'pre')) return false;
  const numbers = numbersIn(element);
  if (!numbers?.every((number, i) => number === (numbers[0] ?? 0) + i)) return false;
  const isInCodeBox = !!closest(element, (at) => CODE_NAMES.test(namesOf(at)), CODE_BOX_LEVELS);
  // Two blocks in a row may be a program's input and its output.
  if (name === 'pre' && !isInCodeBox) return false;
  const { tags } = opening(next);
  if (numbers.length > 1) return isInCodeBox || tags.includes('pre') || tags.includes('code');
  return name === 'td' && isShorterThan(element, MAX_NUMBER_LENGTH) && (isInCodeBox || tags.includes('pre'));
}
