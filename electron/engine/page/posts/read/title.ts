import type { Element } from 'domhandler';
import type { TextPart, TitleLocator } from '../../../../../shared/template.ts';
import { childElements, ownTextOf, textOf } from '../../dom.ts';
import type { Page } from '../../parse.ts';
import { select } from '../../select.ts';
import { isWhole, readPart } from './text-part.ts';

export const MAX_TITLE_LENGTH = 300;
export const SEPARATOR = / [-–—|•·»/:]+ | :: /;
/** Letters and digits only: sites set quotes and dashes differently in a heading and in the window's title. */
export const lettersOf = (text: string): string =>
  text.toLowerCase().replace(/[\s!-/:-@[-`{-~\u00a0-\u00bf\u2010-\u206f]+/g, '');

export function windowTitleOf(page: Page): string {
  const [element] = page.named('title');
  return element ? textOf(element).slice(0, 2 * MAX_TITLE_LENGTH) : '';
}

export const declared = (page: Page, property: string): string =>
  page.named('meta').find(({ attribs }) => attribs.property === property)?.attribs.content ?? '';

/** A heading without a state such as "[Pinned]" or a badge beside it, which the window's title shows to be no part. */
function withoutBadges(heading: Element, page: Page): string {
  const whole = textOf(heading);
  const parts = windowTitleOf(page).split(SEPARATOR).map(lettersOf);
  if (parts.join('').includes(lettersOf(whole))) return whole;
  const options = [whole.replace(/^\[[^\]]{1,20}\] ?/, ''), ownTextOf(heading), ...childElements(heading).map(textOf)];
  // The title is most of its heading; a lesser part may be the board's name.
  return options.find((text) => 2 * text.length > whole.length && parts.includes(lettersOf(text))) ?? whole;
}

export function titleIn(element: Element, part: TextPart, page: Page): string | null {
  const title = isWhole(part) ? withoutBadges(element, page) : readPart(element, part);
  // Some sites show the title only as the subject of each post.
  return title?.replace(/^(?:re|aw): /i, '').slice(0, MAX_TITLE_LENGTH) || null;
}

export function readTitle(page: Page, locators: TitleLocator[]): string | null {
  for (const locator of locators) {
    const { selector, ...part } = typeof locator === 'string' ? { selector: locator } : locator;
    const element = select(page, selector)[0]?.element;
    const title = element && titleIn(element, part, page);
    if (title) return title;
  }
  const parts = (declared(page, 'og:title') || windowTitleOf(page)).split(SEPARATOR);
  return (
    parts.reduce((longest, part) => (part.length > longest.length ? part : longest)).slice(0, MAX_TITLE_LENGTH) || null
  );
}
