import { compile } from 'css-select';
import type { AnyNode, Element } from 'domhandler';
import { FocusError, messageOf } from '../../../shared/errors.ts';
import type { Page } from './parse.ts';

export type Matcher = (element: Element) => boolean;

/** Many times what the templates of a project hold; learning tries more, and must not pile them up. */
const MAX_COMPILED = 2000;
const compiled = new Map<string, Matcher>();

export function matcherFor(selector: string): Matcher {
  let matcher = compiled.get(selector);
  if (matcher) return matcher;
  try {
    // Remembered results would keep growing for as long as the matcher lives.
    matcher = compile<AnyNode, Element>(selector, { cacheResults: false });
  } catch (error) {
    throw new FocusError(`The post template holds "${selector}", which is not a CSS selector: ${messageOf(error)}.`);
  }
  if (compiled.size >= MAX_COMPILED) compiled.clear();
  compiled.set(selector, matcher);
  return matcher;
}

export function matcherForAny(selectors: string[]): Matcher {
  const matchers = selectors.map(matcherFor);
  return (element) => matchers.some((matches) => matches(element));
}

/** The tag that a selector ends in, where it is written plainly enough to be sure. */
const LAST_TAG = /^(?:[^,(\\]* [>+] )?([a-z][a-z\d]*)(?:[.#][\w-]+|\[[\w-]+\^?="[\w/-]*"\]|:first-child)*$/;

/** The matches of a selector, each with its place in `page.elements`. Only elements with the right tag are tried. */
export function select(page: Page, selector: string): { element: Element; index: number }[] {
  const matches = matcherFor(selector);
  const tag = LAST_TAG.exec(selector)?.[1];
  const found: { element: Element; index: number }[] = [];
  for (const index of tag ? page.placesOf(tag) : page.elements.keys()) {
    const element = page.elements[index] as Element;
    if (matches(element)) found.push({ element, index });
  }
  return found;
}
