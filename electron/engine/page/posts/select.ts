import { compile } from 'css-select';
import type { AnyNode, Element } from 'domhandler';
import { FocusError, messageOf } from '../../../../shared/errors.ts';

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
